// The keys of a Zehntausend turn: a typed total, or the dice helper.
import { forGood } from "../../js/memory.js";
import { bindKeypad } from "../../js/pad/keypad.js";
import { load } from "../../js/request.js";
import { filled, formatNumber, numberFault, wholeOf } from "../../js/text.js";
import { createDiceHelper, leastToBank } from "./dice-helper.js";
import { createRuleKeys } from "./rule-keys.js";
import { situationOf, totalBefore } from "./situation.js";

export default function (root, pad) {
  const field = root.querySelector(".typed");
  const panel = root.querySelector(".dice-helper");
  const words = JSON.parse(panel.dataset.words);
  const oddsKey = `odds:${pad.game}`;
  const switchKeys = { odds: oddsKey, throws: `throws:${pad.game}` };
  const isOn = (name) => Boolean(forGood.get(switchKeys[name]));
  const page = root.closest(".pad");
  let chances = null; // Their script is loaded once the odds are on.
  let editing = null;
  let prefersDice = isOn("throws");
  let correcting = false;
  let situation = null;
  let helperShown = null; // What the helper was last told.

  const ruleKeys = createRuleKeys(root.querySelector(".rule-keys"), { changed: pad.edited });
  const takenOver = () => ruleKeys.start() && { take_over: ruleKeys.start().dice };
  // Where the points depend on the sheet, the server refuses an entry that it would store with others.
  const entryOf = (fields, expected) => ({ ...fields, ...takenOver(), ...((editing.exactTarget || takenOver()) && { expected }) });

  const helper = createDiceHelper(panel, {
    signal: pad.signal,
    changed: pad.edited,
    oddsChanged(on) {
      forGood.set(oddsKey, on || null);
      drawSwitches();
    },
    bank: (kept, points) => pad.save(entryOf({ kept }, points), formatNumber(points), points),
    bust: (kept, label, blank) => pad.saveOnce({ kept, bust: true, ...(blank && { blank }), ...takenOver() }, label, blank ? situation.blankGain : situation.bustGain),
  });

  const hasOpened = (before = pad.overtaken() || editing) => !before.unopened.includes(pad.player()) || (!("points" in before) && pad.hasScored(pad.player()));

  function findSituation() {
    const player = pad.player();
    const earlier = editing.totals || editing.takeOver ? pad.earlierTurns() : [];
    const written = pad.overtaken();
    const total = written || correcting ? totalBefore(written || editing, player, earlier, pad.adjustedBy(player)) : (pad.totals()[player] ?? null);
    return situationOf(written || editing, { player, total, earlier, corrected: !written && pad.correctedTurn(), opened: hasOpened(), diceLeft: helper.diceLeft });
  }

  function carry(key, entry, points) {
    Object.assign(key.dataset, { entry: JSON.stringify({ ...entry, ...takenOver() }), points: JSON.stringify(points) });
  }

  function drawSwitches() {
    for (const key of page.querySelectorAll("[data-switch]")) key.setAttribute("aria-pressed", isOn(key.dataset.switch));
    if (isOn("odds")) chances ??= load("games/zehntausend/chances.js").then((create) => create(page, pad.signal), () => (chances = null));
    chances?.then((show) => show?.(isOn("odds")));
  }

  /** Brings the keys and the helper in line with the sheet and the waiting turns. */
  function refresh(turn = helper.turn()) {
    situation = findSituation();
    drawSwitches();
    const withDice = !panel.hidden;
    const throws = isOn("throws") && !correcting;
    const hasThrown = throws && Boolean(turn?.thrown);
    ruleKeys.draw(editing, situation, { typed: withDice ? 0 : wholeOf(field.value), withDice, throwing: withDice && (hasThrown || turn?.kept.length > 0), hasThrown });
    for (const key of root.querySelectorAll(".keypad .bust, [data-offer][data-entry]")) carry(key, { points: 0 }, situation.bustGain);
    carry(root.querySelector("[data-rule-key=blank]"), { points: 0, blank: true }, situation.blankGain);

    const [start, { toTarget }] = [ruleKeys.start(), situation];
    const standings = pad.isCurrent() && !correcting && page.querySelector("[data-standings]")?.dataset.standings;
    const advice = {
      ...(standings && JSON.parse(standings).query),
      ...(!hasOpened() && { opened: false }),
      ...(editing.need && pad.isCurrent() && { need: editing.need }),
      ...(toTarget !== null && { to_target: toTarget }),
      ...(start && { start_dice: start.dice, start_points: start.points }),
    };
    const given = { rules: editing.rules, least: leastToBank(editing, hasOpened()), advice, start, toTarget, throws, countsBlank: Boolean(situation.blankPenalty) };
    if (helperShown === JSON.stringify(given)) return;
    helperShown = JSON.stringify(given);
    helper.show(turn, given, Boolean(forGood.get(oddsKey)));
  }

  function showKeys(withDice, turn) {
    panel.hidden = !withDice;
    field.hidden = root.querySelector(".keypad").hidden = withDice;
    helperShown = null;
    refresh(turn ?? null);
    if (withDice) forGood.set("uses dice", true);
    else if (forGood.get("uses dice")) helper.fetchAhead();
  }

  function refused() {
    field.toggleAttribute("data-replaces", Boolean(field.value));
    pad.edited();
  }

  function save() {
    if (!field.value.trim()) return;
    const points = wholeOf(field.value);
    // If the turn before was raised past this one, a correction that stays below it stands on its own.
    if (editing.takeOver?.taken && editing.points && points > 0 && Math.max(points, editing.points) <= ruleKeys.start()?.points) ruleKeys.reset();
    const start = ruleKeys.start();
    const { least, code } = leastToBank(editing, hasOpened());
    const fault = points < 0 ? words.negative_points : numberFault(points, editing, pad.words);
    if (!fault && points > 0 && points <= start?.points) {
      refused();
      return pad.refuse(filled(words.not_above_taken_over, { points: formatNumber(start.points) }), pad.player());
    }
    if (!fault && (points === 0 || points > (situation.toTarget ?? Infinity))) {
      return pad.save(entryOf({ points: field.value }, 0), points ? words.bustKey : field.value, situation.bustGain);
    }
    if (!fault && (!(points < least) || points === situation.toTarget)) return pad.save(entryOf({ points: field.value }, points), field.value, points);
    refused();
    pad.refuse(fault ?? filled(words[code], { least: formatNumber(least) }), pad.player(), fault ? undefined : code);
  }

  function saveWin({ currentTarget: key }) {
    const typed = field.value.trim();
    pad.saveOnce({ instant_win: true, ...(typed && { points: typed }), ...takenOver() }, key.textContent, typed ? wholeOf(typed) : 0);
  }

  root.querySelector("[data-rule-key=win]").addEventListener("click", saveWin);
  bindKeypad(root, pad, () => field, { save });
  root.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-mode]");
    if (!key) return;
    prefersDice = key.dataset.mode === "dice";
    showKeys(prefersDice, helper.turn());
    root.querySelector(`[data-mode=${prefersDice ? "keypad" : "dice"}]`).focus({ preventScroll: true });
    pad.edited();
  });
  page.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-switch]")?.dataset.switch;
    if (!name) return;
    forGood.set(switchKeys[name], isOn(name) ? null : true);
    target.closest("dialog").close();
    prefersDice ||= name === "throws" && isOn(name);
    showKeys(correcting ? !panel.hidden : prefersDice, helper.turn());
    if (name === "odds" && isOn(name)) page.querySelector("[data-view=large][aria-pressed=false]")?.click();
  });

  return {
    draft() {
      if (!field.value && !helper.turn() && ruleKeys.taken() === (editing.takeOver?.taken ?? 0)) return null;
      return { typed: field.value, replaces: "replaces" in field.dataset, turn: helper.turn(), withDice: !panel.hidden, taken: ruleKeys.taken() };
    },
    show(data, context, correct) {
      editing = context;
      correcting = Boolean(correct);
      ruleKeys.reset(data ? data.taken : editing.takeOver?.taken);
      field.value = data?.typed ?? (editing.points || "");
      field.classList.toggle("long", field.value.length > 5);
      field.toggleAttribute("data-replaces", Boolean(field.value) && (!data || Boolean(data.replaces)));
      if (data && !correct) prefersDice = data.withDice;
      showKeys(data ? data.withDice : prefersDice && !correct, data?.turn);
    },
    refresh: () => refresh(),
    activate: refused,
    refused,
  };
}
