// Who plays the round on the keys, while waiting changes or another phone may put players out or bring them back.
import { savedEntry } from "../../js/pad/waiting-cells.js";
import { decimalOf } from "../../js/text.js";

export function createRoster(page, pad) {
  let sent = null; // The server's editing data for the round.
  let correction = null;
  let kept = []; // The ids that the draft names, but that another phone's entry for its round lacks.

  const has = (players, id) => players.some((player) => player.id === id);
  const seated = (ids) => ids.map((id) => ({ id, seat: pad.seats().indexOf(id), name: pad.nameOf(id) })).filter(({ seat }) => seat >= 0);
  const gainsLife = (id) => pad.waiting().some(({ seat, seats, points }) => seats?.[seat] === id && decimalOf(points) > 0);

  /** A correction or an adjustment that waits may have brought the player back. */
  const mayBeBack = (id) => pad.totals()[id] > 0 || gainsLife(id) || pad.waiting().some(({ type }) => type === "correct");

  /** The player was in a saved round that a waiting one may yet replace. */
  const isDisputed = (id) => pad.waiting().some(({ at }) => has(savedEntry(page, null, { at, player: null })?.editing.players ?? [], id));

  function players() {
    const back = sent.out.filter(({ id }) => !kept.includes(id) && (mayBeBack(id) || isDisputed(id)));
    return [...sent.players, ...seated(kept), ...back].sort((one, other) => one.seat - other.seat);
  }

  /** Whoever the other phone put out in this round still played it. A waiting undo may have moved the seats. */
  function asOvertaken(saved, { out }) {
    return {
      ...saved,
      seats: pad.seats().length,
      players: seated(saved.players.map(({ id }) => id)),
      out: out.filter(({ id }) => isDisputed(id) && !has(saved.players, id)),
      written: null,
    };
  }

  /** How many adjustments that add lives come before the round. */
  function gainsBefore() {
    const waiting = pad.waiting();
    // Only a round's first entry has its place among the adjustments. A later correction takes over the count.
    const place = correction ? Math.max(0, waiting.findIndex(({ key }) => key === correction.replaces?.at(-1))) : waiting.length;
    const gains = waiting.slice(0, place).filter(({ type, points }) => type === "adjust" && decimalOf(points) > 0);
    return Math.max(sent.returns + gains.length, correction?.change?.returns ?? 0);
  }

  return {
    players,
    sent: () => sent,

    /** Takes what the editor is shown, and gives its editing data with the players for the keys. */
    editingFor(draft, context, correct) {
      const overtaken = pad.overtaken();
      correction = correct;
      sent = overtaken ? asOvertaken(overtaken, context) : { out: [], ...context }; // A stored correction may come from an older version.
      const isNamed = (id) => draft?.picked?.includes(id) || draft?.texts?.[id] || draft?.knocker === id;
      const isWrittenMeanwhile = overtaken || (correct?.editing && !correct.of);
      kept = isWrittenMeanwhile ? pad.seats().filter((id) => isNamed(id) && !has(sent.players, id)) : [];
      return { ...sent, players: players() };
    },

    /** A waiting round may have put the player out, or a corrected one come before their new life. The server then decides whether they need a value. */
    mayBeOut: ({ id }) => kept.includes(id) || (pad.waiting().length > 0 && ((pad.totals()[id] ?? 0) <= 0 || (correction && gainsLife(id)))),

    /** The entry's fields that tell the server whom this phone took to be out. */
    seenFields: ({ seats, players: shown }) => ({
      absent: [...Array(seats).keys()].filter((seat) => shown.every((player) => player.seat !== seat)),
      returns: gainsBefore(),
    }),
  };
}
