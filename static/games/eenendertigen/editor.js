// The keys of a round: pick players on the board, or type each hand's value.
import { bySeat, createFields } from "../../js/pad/fields.js";
import { bindKeypad } from "../../js/pad/keypad.js";
import { savedEntry } from "../../js/pad/waiting-cells.js";
import { decimalOf, filled } from "../../js/text.js";
import { createKnocker } from "./knocker.js";
import { createSeats } from "./seats.js";

export default function (root, pad) {
  const fields = createFields(root.querySelector(".fields"), moved);
  const seats = createSeats(root.closest(".pad").querySelector(".paper"), pad.signal, pick);
  const knocker = createKnocker(root.querySelector(".ee-knocker"), pad.edited);
  const format = new Intl.NumberFormat(document.documentElement.lang);
  let sent = null; // `editing` as the server sent it.
  let editing = null;
  let correction = null;
  let way = "losers";
  let picked = [];
  let kept = []; // The ids that the draft names, but that another phone's entry for its round lacks.
  let justLeft = null; // The player whose field was left without a tap on Next.

  const gainsLife = (id) => pad.waiting().some(({ seat, seats, points }) => seats?.[seat] === id && decimalOf(points) > 0);
  /** A round that waits may have put the player out, or a corrected one come before their new life. The server then decides whether they need a value. */
  const mayBeOut = ({ id }) => kept.includes(id) || (pad.waiting().length > 0 && ((pad.totals()[id] ?? 0) <= 0 || (correction && gainsLife(id))));
  /** A correction or an adjustment that waits may have brought a player back. */
  const mayBeBack = ({ id }) => pad.totals()[id] > 0 || gainsLife(id) || pad.waiting().some(({ type }) => type === "correct");
  /** The player was in a saved round that a waiting one may yet replace. */
  const isDisputed = ({ id }) => pad.waiting().some(({ at }) => savedEntry(root.closest(".pad"), null, { at, player: null })?.editing.players.some((each) => each.id === id));
  const seated = (ids) => ids.map((id) => ({ id, seat: pad.seats().indexOf(id), name: pad.nameOf(id) })).filter(({ seat }) => seat >= 0);
  const playersOnKeys = () => [...sent.players, ...seated(kept), ...sent.out.filter((each) => !kept.includes(each.id) && (mayBeBack(each) || isDisputed(each)))].sort((one, other) => one.seat - other.seat);
  const firstBlank = () => editing.players.find((player) => !fields.textOf(player.id));
  const keyFor = (name) => root.querySelector(`[data-way=${name}]`);

  function draw() {
    root.querySelector(".ee-ways").hidden = way === "values";
    root.querySelector(".hand-values").hidden = way !== "values";
    for (const question of root.querySelectorAll("[data-asks]")) question.hidden = question.dataset.asks !== way;
    for (const key of root.querySelectorAll("[aria-pressed]")) {
      key.hidden = !editing[key.dataset.way];
      key.setAttribute("aria-pressed", key.dataset.way === way);
    }
    seats.show(editing.players, picked, way);
  }

  function change(newWay, ids) {
    [way, picked] = [newWay, newWay === "three_aces" ? ids.slice(-1) : ids];
    draw();
    pad.edited();
  }

  function pick(id) {
    change(way, picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id]);
  }

  function chooseWay(key) {
    const hadFocus = document.activeElement === key;
    change(key.dataset.way === way ? "losers" : key.dataset.way, picked);
    if (hadFocus && !key.offsetParent) (way === "values" ? fields.active() : keyFor("values")).focus();
  }

  function savePicked() {
    const players = editing.players.filter((player) => picked.includes(player.id));
    if (!players.length) return;
    const entry = { [way]: players.map((player) => player.seat), ...knocker.fields() };
    const namesOf = (some) => some.map((player) => player.name).join(", ");
    const absent = [...Array(editing.seats).keys()].filter((seat) => editing.players.every((player) => player.seat !== seat));
    const waiting = pad.waiting();
    // Only a round's first entry has its place among the adjustments. A later correction takes over the count.
    const place = correction ? Math.max(0, waiting.findIndex(({ key }) => key === correction.replaces?.at(-1))) : waiting.length;
    const gains = waiting.slice(0, place).filter(({ type, points }) => type === "adjust" && decimalOf(points) > 0);
    const returns = Math.max(editing.returns + gains.length, correction?.change?.returns ?? 0);
    // A player who is back unseen would lose to a hand that beats all, or win by a round that puts all the others out.
    if (way !== "losers" || editing.players.every((player) => players.includes(player) || mayBeOut(player))) Object.assign(entry, { absent, returns });
    if (way !== "losers") return pad.save(entry, `${keyFor(way).textContent}: ${namesOf(players)}`);
    const lost = ({ id }) => (id === knocker.id() ? editing.knocker[players.length > 1 ? "tied" : "alone"] : 1);
    const losers = players.filter(lost);
    pad.save(entry, `${namesOf(losers)} −${lost(losers[0])}`, Object.fromEntries(losers.map((player) => [player.id, -lost(player)])));
  }

  function saveValues(said) {
    if (!fields.texts()) return;
    const textOf = (player) => fields.textOf(player.id);
    const given = editing.players.filter(textOf);
    const blank = editing.players.find((player) => !textOf(player) && (given.length < 2 || !mayBeOut(player)));
    const valueOf = (player) => decimalOf(textOf(player));
    const faulty = blank ?? given.find((player) => valueOf(player) >= 0 && !editing.possible_values.includes(valueOf(player)));
    const label = given.map((player) => `${player.name} ${textOf(player)}`).join(", ");
    if (!faulty) return pad.save({ values: bySeat(editing, (player) => textOf(player) || null), ...said, ...knocker.fields() }, label);
    activate(faulty.id);
    const impossible = filled(root.dataset.impossible, { deck: editing.deck, points: textOf(faulty) });
    pad.refuse(blank ? root.dataset.missing.replace("#", () => blank.name) : impossible, faulty.id);
  }

  function moved() {
    justLeft = null;
    pad.edited();
  }

  function activate(player) {
    fields.activate(player);
    moved();
  }

  // Whoever taps Next out of habit, after the pad has moved on by itself, skips nobody.
  function next() {
    if (justLeft === null) fields.next();
    justLeft = null;
    pad.edited();
  }

  // From the last field, Enter also saves when only those who may be out are blank.
  function enter() {
    const isLast = justLeft === null && fields.place().active === String(editing.players.at(-1).id);
    if (editing.players.every((player) => fields.textOf(player.id) || (isLast && mayBeOut(player)))) saveValues();
    else next();
  }

  /** Moves on once no further digit could belong to this value. */
  function moveOnIfWhole() {
    const { value, dataset } = fields.active();
    const values = editing.possible_values;
    const mayGrow = values.some((each) => Number.isInteger(each) && String(each).slice(0, -1) === value);
    if (mayGrow || !values.some((each) => format.format(each) === value)) return;
    const later = editing.players.slice(editing.players.findIndex(({ id }) => String(id) === dataset.player) + 1);
    const following = later.find(({ id }) => !fields.textOf(id)) ?? firstBlank() ?? later[0];
    if (!following) return;
    fields.activate(following.id);
    justLeft = dataset.player;
    pad.edited();
  }

  function typeWhole(key) {
    fields.active().value = key.textContent;
    fields.active().dispatchEvent(new Event("input", { bubbles: true }));
    moveOnIfWhole();
  }

  // Before the keypad's own listener, so that Backspace takes the digit that was typed last.
  root.addEventListener("click", ({ target }) => {
    if (justLeft !== null && target.closest("[data-key=backspace]")) fields.activate(justLeft);
    if (!target.closest("[data-key=next]")) justLeft = null;
  });
  root.addEventListener("input", () => (justLeft = null));
  bindKeypad(root, pad, fields.active, {
    next,
    way: chooseWay,
    whole: typeWhole,
    lowest: (key) => saveValues({ losers: editing.players.filter(({ id }) => String(id) === key.dataset.player).map(({ seat }) => seat) }),
    save: () => (way === "values" ? saveValues() : savePicked()),
    enter,
  });
  root.addEventListener("click", ({ target }) => target.closest("[data-type]") && moveOnIfWhole());

  function offerLowest(seats) {
    const tied = editing.players.filter(({ seat }) => seats.includes(seat));
    root.querySelector("[data-offer=which_triple_lowest]").replaceChildren(...tied.map(({ name, id }) => {
      const key = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: name });
      Object.assign(key.dataset, { key: "lowest", player: id });
      return key;
    }));
  }

  /** A stored entry, which counts in seats, as a draft. */
  function asDraft(written) {
    const [[name, given]] = Object.entries(written ?? { losers: [] });
    if (name === "values") {
      return { way: name, texts: Object.fromEntries(editing.players.map(({ id, seat }) => [id, format.format(given[seat])])) };
    }
    return { way: name, picked: editing.players.filter(({ seat }) => [given].flat().includes(seat)).map(({ id }) => id) };
  }

  function currentDraft() {
    const texts = fields.texts();
    const isEmpty = way === "losers" && !picked.length && !texts && !editing.written && knocker.id() === undefined;
    return isEmpty ? null : { way, picked, texts, knocker: knocker.id(), ...fields.place() };
  }

  function show(data, context, correct, { keepsPlace }) {
    correction = correct;
    const overtaken = pad.overtaken(); // Whoever the other phone put out still played this round.
    const isMissing = (player) => isDisputed(player) && overtaken.players.every(({ id }) => id !== player.id);
    sent = { out: [], ...context }; // A stored correction may come from an older version.
    // A waiting undo may have moved the seats that the sheet counts in.
    if (overtaken) sent = { ...overtaken, seats: pad.seats().length, players: seated(overtaken.players.map(({ id }) => id)), out: context.out.filter(isMissing), written: null };
    const isNamed = (id) => data?.picked?.includes(id) || data?.texts?.[id] || data?.knocker === id;
    const isWrittenMeanwhile = overtaken || (correct?.editing && !correct.of);
    kept = isWrittenMeanwhile ? pad.seats().filter((id) => isNamed(id) && sent.players.every((player) => player.id !== id)) : [];
    editing = { ...sent, players: playersOnKeys() };
    const draft = data ?? asDraft(context.written);
    way = editing[draft.way] === false ? "losers" : draft.way;
    picked = way === draft.way ? (draft.picked ?? []).filter((id) => editing.players.some((player) => player.id === id)) : [];
    justLeft = null;
    knocker.show(editing, data ? data.knocker : editing.players.find(({ seat }) => seat === context.written?.knocker)?.id);
    draw();
    const start = draft.active ?? (keepsPlace ? fields.place().active : undefined);
    fields.show(editing.players, draft.texts ?? {}, { replaces: !data || data.replaces, start });
  }

  return {
    draft: currentDraft,
    show,
    refused(code, { player, seats }) {
      if (code === "which_triple_lowest") offerLowest(seats);
      if (way === "values") activate(player);
    },
    activate,
    refresh() {
      seats.showLives(pad.totals());
      if (sent && playersOnKeys().length !== editing.players.length) show(currentDraft(), sent, correction, { keepsPlace: true });
    },
  };
}
