// The keys of a round: pick players on the board, or type each hand's value.
import { bySeat, createFields } from "../../js/pad/fields.js";
import { bindKeypad } from "../../js/pad/keypad.js";
import { decimalOf, filled } from "../../js/text.js";
import { createKnocker } from "./knocker.js";
import { createRoster } from "./roster.js";
import { createSeats } from "./seats.js";

export default function (root, pad) {
  const fields = createFields(root.querySelector(".fields"), moved);
  const seats = createSeats(root.closest(".pad").querySelector(".paper"), pad.signal, pick);
  const knocker = createKnocker(root.querySelector(".ee-knocker"), pad.edited);
  const roster = createRoster(root.closest(".pad"), pad);
  const format = new Intl.NumberFormat(document.documentElement.lang);
  let editing = null;
  let correction = null;
  let way = "losers";
  let picked = [];
  let justLeft = null; // The player whose field was left without a tap on Next.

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
    // A player who is back unseen would lose to a hand that beats all, or win by a round that puts all the others out.
    if (way !== "losers" || editing.players.every((player) => players.includes(player) || roster.mayBeOut(player))) Object.assign(entry, roster.seenFields(editing));
    if (way !== "losers") return pad.save(entry, `${keyFor(way).textContent}: ${namesOf(players)}`);
    const lost = ({ id }) => (id === knocker.id() ? editing.knocker[players.length > 1 ? "tied" : "alone"] : 1);
    const losers = players.filter(lost);
    pad.save(entry, `${namesOf(losers)} −${lost(losers[0])}`, Object.fromEntries(losers.map((player) => [player.id, -lost(player)])));
  }

  function saveValues(said) {
    if (!fields.texts()) return;
    const textOf = (player) => fields.textOf(player.id);
    const given = editing.players.filter(textOf);
    const blank = editing.players.find((player) => !textOf(player) && (given.length < 2 || !roster.mayBeOut(player)));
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
    if (editing.players.every((player) => fields.textOf(player.id) || (isLast && roster.mayBeOut(player)))) saveValues();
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
    editing = roster.editingFor(data, context, correct);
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
      if (editing && roster.players().length !== editing.players.length) show(currentDraft(), roster.sent(), correction, { keepsPlace: true });
    },
  };
}
