// The turn or cell that the top draft is for. It stays the same while the game moves on.
import { sameTurn } from "./projection.js";
import { carrierOf, savedEntry } from "./waiting-cells.js";

/** `view()` gives the position that the pad shows. */
export function createDraftTarget(root, sheet, drafts, queue, view) {
  /** The turn that the keys write into: the one that they were first tapped for, or else the next. */
  const turnOnKeys = ({ data, correct, turn } = drafts.top) => ((data || correct) && turn) || view().turn;
  const isOver = () => !sheet.state.anyOrder && (view().finished || view().ended);
  const isOvertaken = () => drafts.top.data && !drafts.top.correct && (isOver() || !sameTurn(turnOnKeys(), view().turn));

  // When the rules change between turns and whole rounds, each typed number stays with its player.
  function followWayOfEntering() {
    const { data, correct, turn } = drafts.top;
    if (!data?.texts || correct || !turn || isOver() || (turn.player === null) === (view().turn.player === null)) return;
    const { version } = sheet.state;
    if (view().turn.player === null) return drafts.update({ turn: view().turn, version });
    drafts.pop();
    for (const player of view().order.filter((each) => data.texts[each]).reverse()) {
      drafts.push({ data: { texts: { [player]: data.texts[player] } }, turn: { at: view().turn.at, player }, version });
    }
  }

  /** The sheet's data for what the keys correct. A waiting entry may have been saved since it was tapped. */
  function savedOnKeys({ correct, turn } = drafts.top) {
    if (correct?.of) return savedEntry(root, correct.of);
    if (!correct || !turn || sheet.state.severalEntries) return null;
    const saved = savedEntry(root, null, turn);
    return queue.view().takenBack.some(({ version }) => version === saved?.of) ? null : saved;
  }

  // A correction counts in seats, which shift when someone joins.
  function reseatCorrection() {
    const [saved, { correct }] = [savedOnKeys(), drafts.top];
    // An entry that was saved and then undone is for the open turn again.
    if (!saved && (!correct || correct.of)) return;
    drafts.update({ correct: { ...correct, editing: saved?.editing, player: saved?.player ?? correct.player, seats: saved ? sheet.state.seats : undefined } });
  }

  function cellOnKeys() {
    const { correct } = drafts.top;
    const waiting = correct?.replaces?.map((key) => root.querySelector(`[data-waiting="${key}"]`)).find(Boolean);
    return waiting ?? (correct?.of && carrierOf(root, correct.of) ? document.getElementById(correct.cell) : null);
  }

  function markCell() {
    for (const cell of root.querySelectorAll(".being-corrected")) cell.classList.remove("being-corrected");
    cellOnKeys()?.classList.add("being-corrected");
  }

  return { turnOnKeys, isOver, isOvertaken, followWayOfEntering, savedOnKeys, reseatCorrection, cellOnKeys, markCell };
}
