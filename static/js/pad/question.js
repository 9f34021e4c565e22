// Asks what to do with a waiting change that the server would not take. The keys stay usable meanwhile.
import { filled } from "../text.js";

/** `actions` has revise(item), to bring an item back to the keys, and adopt(item), to give an old one the open turn. */
export function createQuestion(root, sheet, outbox, messages, actions) {
  const box = root.querySelector("#question");
  const { words, nameOf } = messages;
  const { queue, old } = outbox;
  let asked = null;

  function oldQuestion() {
    const [item] = old.held();
    if (!item) return null;
    const mayMove = item.change.type === "entry" && !queue.view().finished;
    return { item, refusal: { message: "" }, answers: mayMove ? ["move", "discard"] : ["discard"] };
  }

  function heading({ item, refusal }) {
    if (refusal.code === "turn_taken") return `${refusal.about.heading}:`;
    const entry = item.base?.of ? `${item.label} (${item.about})` : queue.describe(item);
    return filled(words.notSaved, { entry });
  }

  function labelOf(answer, { item, refusal }) {
    if (answer !== "move") return { theirs: refusal.about?.saved, mine: refusal.about?.wanted }[answer];
    if (refusal.code === "turn_taken") return words.both;
    const { player } = item.base ? sheet.state.turn : queue.view().turn;
    return player === null ? words.useForRound : filled(words.useFor, { name: nameOf(player) });
  }

  const discard = (item) => (item.base ? queue.discard(item.key) : old.remove(item.key));
  const answers = {
    theirs: discard,
    discard,
    mine: (item) => queue.overwrite(item.key),
    change: actions.revise,
    move: (item) => (item.base ? queue.moveToOpenTurn(item.key) : actions.adopt(item)),
  };

  return {
    /** Returns whether the question is another than before. */
    show(keysOnKeys) {
      const before = asked;
      asked = queue.question() ?? oldQuestion();
      if (asked && keysOnKeys.includes(asked.item.key)) asked = null;
      box.hidden = !asked;
      if (!asked) return false;
      const texts = [heading(asked), messages.named(asked.refusal)];
      box.querySelectorAll("p > *").forEach((part, index) => part.textContent === texts[index] || (part.textContent = texts[index]));
      for (const button of box.querySelectorAll("[data-answer]")) {
        button.hidden = !asked.answers.includes(button.dataset.answer);
        const label = button.querySelector("b") ?? button;
        label.textContent = labelOf(button.dataset.answer, asked) ?? label.textContent;
      }
      return asked.item.key !== before?.item.key;
    },
    answer(name) {
      if (asked?.answers.includes(name)) answers[name](asked.item);
      outbox.send();
    },
  };
}
