// The keys that only some rules have: taking over, a blank throw, an instant win and the line for an exact target.
import { filled, formatNumber } from "../../js/text.js";

export function createRuleKeys(root, { changed }) {
  const part = (name) => root.querySelector(`[data-rule-key="${name}"]`);
  const words = JSON.parse(root.dataset.words);
  let leftover = null;
  let taken = 0; // The dice taken over.
  let asking = false; // For their number, because the turn before was typed.

  /** The turn that is taken over, or null. */
  const start = () => (leftover && taken ? { points: leftover.points, dice: leftover.dice ?? taken } : null);

  function drawTakeOver(mostDice) {
    const key = part("take-over");
    key.hidden = !leftover || asking;
    part("dice").hidden = !asking;
    for (const count of part("dice").querySelectorAll("[data-count]")) count.hidden = Number(count.dataset.count) > mostDice;
    if (!leftover) return;
    const dice = start()?.dice ?? leftover.dice;
    key.setAttribute("aria-pressed", Boolean(start()));
    key.querySelector("small").textContent = filled(dice ? words.withDice : "{points}", { points: formatNumber(leftover.points), dice });
  }

  function drawTarget(toTarget, typed) {
    const line = part("target");
    const isPast = toTarget !== null && typed > Math.max(toTarget, 0);
    line.hidden = toTarget === null || (toTarget <= 0 && !isPast);
    line.classList.toggle("urgent", isPast);
    const text = isPast ? words.pastTarget : filled(words.toTarget, { points: formatNumber(toTarget) });
    if (line.textContent !== text) line.textContent = text;
  }

  root.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-rule-key=take-over], [data-count]");
    if (!key) return;
    if (key.dataset.count) [taken, asking] = [Number(key.dataset.count), false];
    else if (start()) taken = 0;
    else [taken, asking] = [leftover.dice ?? 0, !leftover.dice];
    changed();
    if (key.closest("[hidden]")) (asking ? part("dice").querySelector("button") : part("take-over")).focus({ preventScroll: true });
  });

  return {
    start,
    taken: () => taken,
    reset(dice) {
      [taken, asking] = [dice ?? 0, false];
    },
    /** `typed` is the total on the keypad. `throwing` says that dice have been set aside in the helper. Once the phone `hasThrown`, taking over is settled. */
    draw(editing, situation, { typed, withDice, throwing, hasThrown }) {
      leftover = situation.leftover;
      asking &&= Boolean(leftover) && !hasThrown;
      part("take-over").disabled = hasThrown;
      drawTakeOver(editing.takeOver?.mostDice);
      drawTarget(situation.toTarget, typed);
      part("blank").hidden = !situation.blankPenalty || asking || throwing;
      part("blank").querySelector("small").textContent = situation.isKnown && situation.blankGain ? formatNumber(situation.blankGain) : "";
      part("win").hidden = !editing.instantWin || asking || withDice;
      root.hidden = !root.querySelector(":scope > [data-rule-key]:not([hidden])");
    },
  };
}
