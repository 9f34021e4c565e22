// A turn tapped in die by die. It knows no rule: the server sends every position of a turn once, and this
// looks the dice up in them. Only the odds are asked for throw by throw.
import { load, messageOf, parse, request } from "../../js/request.js";
import { element, filled, formatNumber } from "../../js/text.js";
import { lookUp as lookUpIn } from "./turn-table.js";

const RETRY_MS = 2000;

export function createDiceHelper(root, { signal, changed, oddsChanged, bank, bust }) {
  const part = (selector) => root.querySelector(selector);
  const words = JSON.parse(root.dataset.words);
  const tables = new Map(); // By address: the positions under those rules, or null while they are on their way.
  let turn = { kept: [], hand: "" };
  let context = { rules: {} };
  let odds = false;
  let adviceShown = null;
  let adviceRetry = null;
  let wanted = null; // An action that was tapped before the positions had arrived.
  let thrower = null; // Its script is loaded once the phone is to throw.
  let loading = null;

  const address = (more) => `${root.dataset.url}?${new URLSearchParams({ ...context.rules, ...more })}`;
  const tableAddress = () => address({ positions: true });
  const lookUp = (shown = turn) => tables.get(tableAddress()) && lookUpIn(tables.get(tableAddress()), shown, context.start);
  /** The dice that the phone threw, unless the rules have changed their number since. */
  const thrown = () => (context.throws && turn.thrown?.length === lookUp()?.left && turn.thrown) || "";

  async function loadThrower() {
    const create = await load("games/zehntausend/thrower.js").catch(() => null);
    if (!create) {
      part(".verdict").textContent = words.noSignal;
      return setTimeout(() => {
        loading = null;
        if (!signal.aborted) draw();
      }, RETRY_MS);
    }
    thrower = create(root, { signal, words, drawnDie, lookUp, change, thrown, toTarget: () => context.toTarget ?? Infinity });
    draw();
  }

  async function fetchTable() {
    const url = tableAddress();
    if (tables.has(url)) return;
    tables.set(url, null);
    const answer = await request("GET", url, { signal });
    const table = answer?.status === 200 && parse(answer.responseText).firstElementChild?.dataset.positions;
    if (table) tables.set(url, JSON.parse(table));
    else tables.delete(url);
    if (url !== tableAddress() || signal.aborted) return;
    if (table) return draw();
    wanted = null;
    part(".verdict").textContent = messageOf(answer) ?? words.noSignal;
    setTimeout(() => !signal.aborted && draw(), RETRY_MS);
  }

  async function drawAdvice() {
    const asks = odds && !lookUp()?.broken;
    const url = asks ? address({ ...context.advice, kept: turn.kept.join("/"), hand: turn.hand, ...(thrown() && { roll: thrown() }), odds: true }) : null;
    part("[data-dice=odds]").setAttribute("aria-pressed", odds);
    part(".advice").hidden = !asks;
    if (url === adviceShown) return;
    adviceShown = url;
    part(".advice").classList.add("outdated");
    const answer = url && (await request("GET", url, { signal }));
    if (!url || url !== adviceShown) return;
    part(".advice").classList.remove("outdated");
    if ([200, 422].includes(answer?.status)) return part(".advice").replaceChildren(parse(answer.responseText));
    const trouble = messageOf(answer) ?? words.noSignal;
    if (part(".advice").textContent !== trouble) part(".advice").textContent = trouble; // A screen reader says it once.
    adviceShown = null;
    clearTimeout(adviceRetry);
    adviceRetry = setTimeout(() => !signal.aborted && !root.hidden && drawAdvice(), RETRY_MS);
  }

  /** Why the points may not be banked yet, if there is a reason. */
  function obstacle({ total, throwDue, wins }) {
    const { least, code } = context.least;
    if (wins) return null;
    if (total > (context.toTarget ?? Infinity)) return words.past_target;
    return throwDue ?? (total < least && total !== context.toTarget ? filled(words[code], { least: formatNumber(least) }) : null);
  }

  const mayBank = (found) => Boolean(found) && !found.broken && !found.idle && found.begun && !obstacle(found) && (!thrown() || Boolean(found.scoring));
  const mayBust = () => !(context.throws && thrower) || thrown() || turn.kept.length;
  const isBlank = () => Boolean(context.countsBlank && lookUp({ ...turn, hand: thrown() || turn.hand })?.bust) && !turn.kept.length;
  const drawnDie = (face) => part(`[data-face="${face}"] .die`).cloneNode(true);

  function dieButton(face, index, idle) {
    const button = element("button", { type: "button", className: idle ? "face idle" : "face" }, drawnDie(face));
    button.dataset.index = index;
    button.setAttribute("aria-label", filled(words.remove, { face }) + (idle ? `, ${words.idle}` : ""));
    return button;
  }

  function keptChip(dice, index, played) {
    const drawn = element("span", { className: "dice" }, ...[...dice].map(drawnDie));
    drawn.setAttribute("role", "img");
    drawn.setAttribute("aria-label", [...dice].join(" "));
    const className = index === played.length ? "chip danger" : "chip";
    const chip = element("button", { type: "button", className, disabled: Boolean(thrown()) && index < played.length }, element("span", { className: "unseen" }, words.backTo), " ", drawn);
    chip.append(" ", played[index] ? formatNumber(played[index].total) : "?");
    chip.dataset.backTo = index;
    return chip;
  }

  function verdict(found) {
    const sum = element("strong", { className: "sum" }, formatNumber(found.bust ? 0 : found.total));
    const urgent = (tag, text) => (text ? [element(tag, { className: "urgent" }, text)] : []);
    if (found.broken) {
      const clear = element("button", { type: "button", className: "chip" }, words.newTurn);
      clear.dataset.dice = "clear";
      return [...urgent("p", words.broken), ...(part(".dice-actions [data-dice=clear]") ? [] : [clear])];
    }
    if (found.idle) return [element("p", {}, sum, " ", found.bust ? found.bustText : words.notYet), ...urgent("p", !found.bust && found.throwDue)];
    const parts = found.parts.flatMap((text, index) => [" ", element("span", { className: "part" }, index < found.parts.length - 1 ? `${text},` : text)]);
    const prompt = context.throws && !thrown() ? "" : words.start;
    const isChosen = thrown() ? found.scoring : found.begun;
    const next = found.wins ? urgent("span", words.wins) : isChosen ? [found.leftText, " ", ...urgent("span", obstacle(found))] : [prompt];
    return [element("p", {}, sum, ...parts), element("p", { className: "muted" }, ...next)];
  }

  function draw() {
    if (root.hidden) return (wanted = null);
    fetchTable();
    if (context.throws) loading ??= loadThrower();
    root.classList.toggle("throws", Boolean(context.throws && thrower));
    const found = lookUp();
    let unmatched = found ? found.scoring : turn.hand;
    const dice = [...turn.hand].map((face, index) => {
      const idle = !unmatched.includes(face);
      unmatched = unmatched.replace(face, "");
      return dieButton(face, index, idle);
    });
    const places = Array.from({ length: (found?.left ?? 0) - dice.length }, () => element("i"));
    part(".throw").replaceChildren(...dice, ...places);
    part(".verdict").classList.toggle("outdated", !found);
    for (const key of root.querySelectorAll("[data-face]")) key.setAttribute("aria-disabled", !hasRoom(found));
    part(".dice-actions [data-dice=throw]").setAttribute("aria-disabled", !found?.scoring || found.wins);
    const bustKey = part("[data-dice=bust]");
    if (bustKey) bustKey.textContent = isBlank() ? words.blank : words.bustKey;
    bustKey?.setAttribute("aria-disabled", !mayBust());
    part("[data-dice=bank]")?.setAttribute("aria-disabled", !mayBank(found));
    part(".kept").replaceChildren(...turn.kept.map((each, index) => keptChip(each, index, found?.played ?? [])));
    part(".kept").scrollLeft = part(".kept").scrollWidth;
    if (!found) return;
    part(".verdict").replaceChildren(...verdict(found));
    if (context.throws) thrower?.draw({ ...turn, thrown: thrown() });
    drawAdvice();
    const action = wanted;
    wanted = null;
    if (action) actions[action]();
  }

  function change(fields) {
    turn = { ...turn, ...fields };
    wanted = null;
    draw();
    changed(turn);
  }

  const actions = {
    throw() {
      const found = lookUp();
      // Until the positions arrive, a throw is set aside as it was tapped, or the next dice would join it.
      if (!found) return turn.hand && !(context.throws && turn.thrown) && change({ kept: [...turn.kept, turn.hand], hand: "", thrown: undefined });
      if (found.wins || found.broken || (!found.scoring && (thrown() || !context.throws))) return;
      if (context.throws && thrower) change(thrower.throwAfter([...turn.kept, found.scoring].filter(Boolean)));
      else if (found.scoring) change({ kept: [...turn.kept, found.scoring], hand: "", thrown: undefined });
    },
    bank() {
      const found = lookUp();
      if (!found) wanted = turn.hand || turn.kept.length ? "bank" : null;
      else if (mayBank(found)) bank([...turn.kept, found.scoring].filter(Boolean), found.total);
    },
    // A bust needs no dice, so it is saved with those that the rules allow. Only the positions tell a blank throw.
    bust() {
      const found = lookUp();
      if (!found && context.countsBlank && !turn.kept.length && turn.hand.length >= (context.start?.dice ?? context.rules.dice ?? 6)) wanted = "bust";
      else if (mayBust()) bust((found?.played ?? []).filter(({ wins }) => !wins).map(({ dice }) => dice), part("[data-dice=bust]").textContent, isBlank());
    },
    clear: () => change({ kept: [], hand: "", thrown: undefined }),
    odds() {
      odds = !odds;
      drawAdvice();
      oddsChanged(odds);
    },
  };

  const hasRoom = (found) => !found?.broken && turn.hand.length < (found?.left ?? 6);

  function add(face) {
    if (context.throws && thrower && !thrower.offers({ ...turn, thrown: thrown() }, face)) return;
    if (hasRoom(lookUp())) change({ hand: turn.hand + face });
  }

  root.addEventListener("click", ({ target }) => {
    const key = target.closest("button");
    if (!key) return;
    const { face, takes, index, backTo, keep, dice } = key.dataset;
    if (face || takes) add(face ?? takes);
    else if (index) change({ hand: turn.hand.slice(0, index) + turn.hand.slice(Number(index) + 1) });
    else if (backTo) change({ kept: turn.kept.slice(0, backTo), hand: turn.kept[backTo], thrown: undefined });
    else if (keep) change({ hand: keep });
    else if (dice) actions[dice]();
    if (!key.isConnected || takes) (part(".throws .tray button:not(.taken)") ?? part(context.throws ? ".dice-actions [data-dice=throw]" : "[data-face]")).focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    if (!root.offsetParent || event.target.closest("dialog, input, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-6]$/.test(event.key)) add(event.key);
    if (event.key === "Backspace") change({ hand: turn.hand.slice(0, -1) });
  }, { signal });

  return {
    /** Null while no die is tapped in. */
    turn: () => (turn.hand || turn.kept.length || turn.thrown ? turn : null),
    /** The dice that a waiting entry leaves, or null if it was typed or the positions have not arrived. */
    diceLeft({ kept, take_over: dice }) {
      const positions = tables.get(tableAddress());
      return kept && positions ? lookUpIn(positions, { kept, hand: "" }, dice && { dice }).left : null;
    },
    /**
     * `given` has the `rules` as a query, the `least` that may be banked with its code, and more for the `advice`.
     * It may have the `start` that is taken over, the points `toTarget`, and `countsBlank`. With `throws`, the phone throws.
     */
    show(shown, given, withOdds) {
      if (shown !== turn) wanted = null;
      [turn, context, odds] = [shown ?? { kept: [], hand: "" }, given, withOdds];
      draw();
    },
    fetchAhead: fetchTable,
  };
}

/** The least that a player may bank, and the code of the sentence that says so. */
export function leastToBank({ least, opening }, opened) {
  return opened || opening === least ? { least, code: "below_minimum" } : { least: opening, code: "below_opening" };
}
