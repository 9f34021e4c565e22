// The keys of a Zehntausend turn: a typed total, or the dice helper.
import { forGood } from "../../js/memory.js";
import { bindKeypad } from "../../js/pad/keypad.js";
import { createDiceHelper } from "./dice-helper.js";

export default function (root, pad) {
  const field = root.querySelector(".typed");
  const panel = root.querySelector(".dice-helper");
  const oddsKey = `odds:${pad.game}`;
  let query = {};
  let prefersDice = false;

  const helper = createDiceHelper(panel, {
    signal: pad.signal,
    changed: pad.edited,
    oddsChanged: (on) => forGood.set(oddsKey, on || null),
    bank: (kept, label) => pad.save({ kept }, label),
    bust: (kept, label) => pad.saveOnce({ kept, bust: true }, label),
  });

  function showKeys(withDice, turn) {
    panel.hidden = !withDice;
    field.hidden = root.querySelector(".keypad").hidden = withDice;
    helper.show(turn, query, Boolean(forGood.get(oddsKey)));
  }

  bindKeypad(root, pad, () => field, {
    save: () => field.value.trim() && pad.save({ points: field.value }, field.value),
  });
  root.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-mode]");
    if (!key) return;
    prefersDice = key.dataset.mode === "dice";
    showKeys(prefersDice, helper.turn());
    root.querySelector(`[data-mode=${prefersDice ? "keypad" : "dice"}]`).focus({ preventScroll: true });
    pad.edited();
  });

  return {
    draft: () => (field.value || helper.turn() ? { typed: field.value, turn: helper.turn(), withDice: !panel.hidden } : null),
    show(data, editing, correct) {
      query = editing.helper;
      field.value = data?.typed ?? "";
      field.classList.toggle("long", field.value.length > 5);
      field.placeholder = editing.points ?? "";
      if (data && !correct) prefersDice = data.withDice;
      showKeys(data ? data.withDice : prefersDice && !correct, data?.turn);
    },
  };
}
