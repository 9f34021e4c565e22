// Where the player on the keys stands once the waiting turns are saved. It looks up the server's data and adds.

const gainOf = ({ player, points }) => points?.[player] ?? null;

/** What a bust adds to the total, or null where only the server can tell. */
function bustGain({ counted, inARow, blank, floor }, { player, ownTurns, total }, isBlank) {
  const count = ownTurns.reduce((sum, turn) => (gainOf(turn) > 0 ? 0 : sum + 1), counted[player] ?? 0);
  const cost = inARow[count % inARow.length] + (isBlank ? blank : 0);
  if (floor === null || !cost) return -cost;
  return total === null ? null : -Math.min(cost, Math.max(0, total - floor));
}

function leftoverAfter(turn, player, diceLeft) {
  const points = gainOf(turn);
  return points > 0 && turn.player !== player ? { points, dice: diceLeft(turn.change) } : null;
}

/**
 * `earlier` has the waiting turns before this one, and `corrected` a waiting correction of the saved turn before those.
 * `diceLeft(entry)` gives the dice that one of them left, or null.
 * A field of the result is null if its rule is off.
 */
export function situationOf(editing, { player, total, opened, earlier, corrected, diceLeft }) {
  const ownTurns = earlier.filter((turn) => turn.player === player && turn.change.type === "entry");
  const gain = (isBlank) => (editing.penalties ? bustGain(editing.penalties, { player, ownTurns, total }, isBlank) : 0);
  const mayTakeOver = editing.takeOver && opened;
  const previous = earlier.at(-1) ?? corrected;
  const leftover = () => (previous ? leftoverAfter(previous, player, diceLeft) : editing.takeOver.leftover);
  return {
    bustGain: gain(false),
    blankGain: gain(true),
    isKnown: total !== null,
    blankPenalty: editing.penalties?.blank || null,
    toTarget: editing.exactTarget && total !== null ? editing.exactTarget - total : null,
    leftover: mayTakeOver ? leftover() : null,
  };
}

/** The player's total before this turn, from the saved totals and the waiting turns and adjustments. */
export function totalBefore(editing, player, earlier, adjusted) {
  const gains = earlier.filter((turn) => turn.player === player).map(gainOf);
  const saved = editing.totals?.[player] ?? null;
  return saved === null || gains.includes(null) ? null : gains.reduce((sum, gain) => sum + gain, saved + adjusted);
}
