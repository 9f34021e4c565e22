// Follows a turn through the positions that the server has sent. It knows no rule: it looks up and adds.

const sorted = (dice) => [...dice].sort().join("");

/** `start` has the dice and points that are taken over, if any. The first position with so many dice is theirs. */
const startOf = (positions, start) => ({ to: Math.max(0, positions.findIndex(({ left }) => left === start?.dice)), total: start?.points ?? 0 });

/** The throws that the rules allow, each with the points so far, up to the first that they do not. */
export function playKept(positions, kept, start) {
  const played = [];
  for (const dice of kept) {
    const before = played.at(-1) ?? startOf(positions, start);
    const step = positions[before.to].steps[sorted(dice)];
    if (!step) break;
    played.push({ ...step, dice, total: before.total + step.points, wins: step.wins || before.wins });
  }
  return played;
}

/** Where the turn stands with the dice in `hand` tapped in. `scoring` has those of them that score. */
export function lookUp(positions, { kept, hand }, start) {
  const played = playKept(positions, kept, start);
  const before = played.at(-1) ?? startOf(positions, start);
  const { left, scoring: table, steps, bustText } = positions[before.to];
  const broken = played.length < kept.length || hand.length > left;
  const scoring = (!broken && table[sorted(hand)]) || "";
  const step = scoring ? steps[scoring] : { ...before, points: 0, parts: [] };
  return {
    played,
    broken,
    left,
    scoring,
    idle: Boolean(hand) && !scoring,
    bust: !broken && !scoring && hand.length >= left,
    total: before.total + step.points,
    parts: step.parts,
    throwDue: step.throwDue,
    wins: Boolean(step.wins || before.wins),
    begun: Boolean(scoring) || played.length > 0,
    bustText,
    leftText: positions[step.to].leftText,
  };
}
