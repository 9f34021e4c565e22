// What has been tapped and not yet saved. It is a stack, because a correction or a refused entry
// comes in front of a turn that is half entered. The stored form is in docs/formats.md.
import { forGood } from "../memory.js";

const isEmpty = (draft) => !draft.data && !draft.correct;

export function createDrafts(game) {
  const memoryKey = `drafts:${game}`;
  let stack = forGood.get(memoryKey)?.stack ?? [{}];

  function keep(drafts) {
    stack = drafts.length ? drafts : [{}];
    forGood.set(memoryKey, stack.every(isEmpty) ? null : { format: 1, stack });
  }

  return {
    /** `data` is the editor's own, `slot` where the entry was meant to land, `correct` the cell to correct. */
    get top() {
      return stack.at(-1);
    },
    update: (fields) => keep([...stack.slice(0, -1), { ...stack.at(-1), ...fields }]),
    push: (draft) => keep([...stack.filter((each) => !isEmpty(each)), draft]),
    pop: () => keep(stack.slice(0, -1)),
    moveSlot: (from, to) => keep(stack.map((draft) => (draft.slot === from ? { ...draft, slot: to } : draft))),
  };
}
