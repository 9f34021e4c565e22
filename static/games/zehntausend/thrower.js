// The phone throws the dice of the helper. A throw is part of the turn, as `thrown`, and is kept with it.
import { element, filled } from "../../js/text.js";

const BUST_SHOWN_MS = 2000;
const FAIR_BYTES = 252; // The largest multiple of 6 among a byte's 256 values.

export function throwDie() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < FAIR_BYTES ? (byte % 6) + 1 : throwDie();
}

const selections = (dice) => [...dice].reduce((found, face) => [...found, ...found.map((each) => each + face)], [""]);

/** `lookUp(turn)` says where a turn stands, and `toTarget()` what it may reach. `thrown()` gives the helper's throw, and `change(fields)` edits its turn. */
export default function (root, { signal, words, drawnDie, lookUp, toTarget, thrown: currentThrow, change }) {
  const page = root.closest(".pad"); // Without a pad, a bust is only shown.
  const tray = element("div", { className: "tray" });
  const said = element("p", { className: "unseen" });
  let drawn = null; // The throw in the tray.
  let called = null; // A bust is called once, even if its entry is refused and comes back.
  let due = null; // The dice of the bust in the tray, until it is called.
  let timer = null;
  said.setAttribute("aria-live", "polite");
  root.querySelector(".faces").after(tray, said);

  function isBust({ kept, thrown }) {
    const counts = ({ scoring, wins, total }) => scoring && (wins || total <= toTarget());
    return !selections(thrown).some((hand) => counts(lookUp({ kept, hand })));
  }

  function awaitBust() {
    clearTimeout(timer);
    if (page && due && !signal.aborted) timer = setTimeout(callBust, BUST_SHOWN_MS);
  }

  // A bust waits while the keys are used for something else, or its turn is not the open one.
  // It also waits for the answer to a question, which may change the distance to an exact target.
  function callBust() {
    const isInView = root.offsetParent && root.matches(".throws") && !page.querySelector("dialog[open], #question:not([hidden])");
    if (!isInView || page.matches(".overtaken") || currentThrow() !== due) return awaitBust();
    const hand = due;
    [called, due] = [drawn, null];
    change({ hand });
    root.querySelector("[data-dice=bust]").click();
  }

  function dieButton(face) {
    const button = element("button", { type: "button", className: "face" }, drawnDie(face));
    button.dataset.takes = face;
    button.setAttribute("aria-label", filled(words.setAside, { face }));
    return button;
  }

  function throwKey() {
    const key = element("button", { type: "button", className: "key word primary" }, words.throwKey);
    key.dataset.dice = "throw";
    return key;
  }

  // Of equal dice, those that were tapped leave the tray first.
  function markTaken(hand) {
    const byTaken = (one, other) => other.classList.contains("taken") - one.classList.contains("taken");
    for (const button of [...tray.querySelectorAll("[data-takes]")].sort(byTaken)) {
      button.classList.toggle("taken", hand.includes(button.dataset.takes));
      hand = hand.replace(button.dataset.takes, "");
    }
  }

  tray.addEventListener("click", ({ target }) => target.closest("[data-takes]")?.classList.add("taken"));
  for (const type of ["click", "keydown"]) document.addEventListener(type, awaitBust, { signal });
  signal.addEventListener("abort", awaitBust);

  return {
    /** The turn with a new throw after the dice `kept`. A bust is laid out whole. */
    throwAfter(kept) {
      called = null;
      const thrown = Array.from({ length: lookUp({ kept, hand: "" }).left }, throwDie).join("");
      return { kept, thrown, hand: isBust({ kept, thrown }) ? thrown : "" };
    },
    /** Whether a die with this face is still in the tray. */
    offers: ({ thrown = "", hand }, face) => thrown.split(face).length > hand.split(face).length,
    /** `turn.thrown` is empty until the phone has thrown. */
    draw(turn) {
      const { kept, thrown = "", hand } = turn;
      if (drawn !== JSON.stringify([kept, thrown])) {
        drawn = JSON.stringify([kept, thrown]);
        tray.replaceChildren(...(thrown ? [...thrown].map(dieButton) : [throwKey()]));
        said.textContent = thrown && filled(words.thrown, { dice: [...thrown].join(", ") });
      }
      const bust = thrown && called !== drawn && isBust(turn) ? thrown : null;
      if (bust !== due) {
        due = bust;
        awaitBust();
      }
      markTaken(hand);
    },
  };
}
