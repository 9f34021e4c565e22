// What the game will be once the waiting changes are saved. It knows no rule: it follows the order of turns
// and adds up points, both of which it is given. It needs no browser.
//
// A waiting item is { key, change, base, label, points }. `base` is scorekeeper.record.rebasing.Base, and
// `points` is by player id, or null where only the server can tell.

/** An entry of a game that takes them in any order. It names a player and no turn. */
export const isCount = ({ change, base }) => change.type === "entry" && !base.turn;

export const takesTurn = (item) => ["entry", "skip"].includes(item.change.type) && !isCount(item);

export const sameTurn = (one, other) => one.at === other.at && one.player === other.player;

export const isAdjustment = ({ draft }) => Boolean(draft?.adjustment);

/** Whether a saved or waiting change is a correction of the cell that `correct` is for, or its entry. */
export function rewrites({ key, version, of, change }, correct) {
  return Boolean(correct?.replaces?.includes(key) || (correct?.of && correct.of === (of ?? change?.of ?? version)));
}

/** Whether a waiting undo or redo of a correction decides what the saved entry with that version will hold. */
export function isBeingRestored(version, { takenBack, redone, shown }) {
  const isGone = takenBack.some((change) => change.version === version) || shown.some(({ change }) => change.of === version);
  return !isGone && [...takenBack, redone].some((change) => change?.of === version);
}

// After new seats, the present round keeps its order.
const orderAt = (at, position) => (at > position.turn.at && position.laterOrder) || position.order;

/** Whether a turn comes before the one that is open in a position. */
export function isPast({ at, player }, { turn, order }) {
  return at === turn.at ? order.indexOf(player) < order.indexOf(turn.player) : at < turn.at;
}

function turnAfter({ at, player }, position) {
  if (player === null) return { at: at + 1, player };
  const order = orderAt(at, position);
  const place = order.indexOf(player) + 1;
  return place < order.length ? { at, player: order[place] } : { at: at + 1, player: orderAt(at + 1, position)[0] };
}

/** Plays the waiting undos and redos. Those in `refused` have no effect. */
function inForce(state, items, refused) {
  const labelled = (change) => ({ ...change, label: state.labels[change.key], saved: true });
  const saved = state.undoable.map(labelled);
  const done = [...saved];
  let undone = state.redoable.map(labelled);
  for (const item of items) {
    const { type } = item.change;
    if (type !== "undo" && type !== "redo") {
      done.push(item);
      undone = [];
      continue;
    }
    const [from, to] = type === "undo" ? [done, undone] : [undone, done];
    const place = from.findIndex(({ key }) => key === item.base.of);
    if (place >= 0 && !refused.has(item.key)) to.push(...from.splice(place, 1));
  }
  return { done, undone, takenBack: saved.filter((change) => !done.includes(change)), redone: done.find(({ after }) => after) };
}

// Where a round has several entries, only the one that ends it has points.
const roundsEnded = (items) => items.filter(({ points }) => Object.keys(points ?? {}).length).length;

// Only the server knows what follows once a player is out, and whether a round counts that puts everyone out.
function provisionalTotals(scores, moves, { order, editing }) {
  const totals = {};
  const after = new Map();
  const totalOf = (player) => (player in totals ? totals[player] : (scores[player] ?? null));
  const mayBeOut = (player) => (totalOf(player) ?? -1) < editing?.outBelow;
  for (const { change, points, sign, players } of moves) {
    for (const player of points ? Object.keys(points) : players) {
      const total = player in totals && mayBeOut(player) ? null : totalOf(player);
      totals[player] = points && points[player] !== null && total !== null ? Math.round((total + sign * points[player]) * 100) / 100 : null;
    }
    if (order.every(mayBeOut)) for (const player of order) totals[player] = null;
    after.set(change, { ...totals });
  }
  return { totals, after };
}

/**
 * The position after the waiting changes, which has the fields of the server's state, and also:
 * `standing`, the waiting items that are neither undone nor replaced; `shown`, those with a place on the sheet;
 * `takenBack`, the saved changes that a waiting undo is for; and `totals`, for the players whom any of this concerns.
 */
export function project(state, items, refused = new Map()) {
  const { done, undone, takenBack, redone } = inForce(state, items, refused);
  const waiting = done.filter((change) => !change.saved);
  const standing = waiting.filter(({ key }) => !waiting.some(({ base }) => base.replaces?.includes(key)));

  const position = { ...state, ...redone?.after, ...takenBack.find(({ before }) => before)?.before };
  const isOpen = ({ base: { turn } }) => !position.finished && !isPast(turn, position);
  const open = standing.filter((item) => takesTurn(item) && isOpen(item) && refused.get(item.key)?.code !== "turn_gone");
  let turn = position.turn;
  while (open.some(({ base }) => sameTurn(base.turn, turn))) turn = turnAfter(turn, position);

  const shown = standing.filter((item) => open.includes(item) || ((item.replaced || isAdjustment(item) || isCount(item)) && !refused.has(item.key)));
  const moves = takenBack.map((change) => ({ change, points: change.points, sign: -1 }));
  if (redone) moves.push({ points: redone.points, sign: 1 });
  const playerOf = (item) => item.base.turn?.player ?? item.correct?.player ?? item.draft?.adjustment?.player ?? null;
  const isRewrite = (item) => item.change.type === "correct" || (item.replaced && !open.includes(item));
  // For the running totals, an item counts in the place of what it corrects. Saved ones come first.
  const placeOf = (item) => (isRewrite(item) ? -2 : items.findIndex(({ key }) => key === (item.base.replaces?.at(-1) ?? item.key)));
  // Its points were worked out from a sheet that has changed since.
  function isStale(item) {
    if (isRewrite(item) && [...takenBack, redone].some((change) => change?.type === "correct")) return true;
    if (!(position.editing?.dependsOnEarlier || item.correct?.editing?.dependsOnEarlier)) return false;
    const isChangedBy = (later) => playerOf(later) === playerOf(item) && placeOf(later) < placeOf(item);
    return isRewrite(item) || shown.slice(shown.indexOf(item)).some(isChangedBy);
  }
  const everyone = [...position.order, ...shown.filter(isAdjustment).map(playerOf)]; // An adjustment may bring a player back.
  for (const item of [...shown].sort((one, other) => placeOf(one) - placeOf(other))) {
    // The correction of a round names the player whose cell was tapped, but concerns all who played it.
    const players = item.correct?.editing?.players?.map(({ id }) => id) ?? (playerOf(item) === null ? everyone : [playerOf(item)]);
    if (isRewrite(item)) moves.push({ points: null, players: state.latecomers ?? [] });
    if (!open.includes(item) && item.replaced) moves.push({ points: item.replaced.points, sign: -1, players });
    if (!refused.has(item.key) || refused.get(item.key).code === "turn_ahead") {
      moves.push({ change: item, points: isStale(item) ? null : item.points, sign: 1, players });
    }
  }
  const { totals, after } = provisionalTotals(state.scores, moves, position);
  const corrections = shown.filter((item) => item.replaced && !open.includes(item));
  return {
    ...position,
    firstTurn: position.turn,
    firstEditing: position.editing,
    turn,
    ended: standing.some(({ change }) => change.type === "end"),
    editing: (open.length && position.laterEditing) || position.editing,
    /** Where a round has several entries, the round that the next is for. */
    openRound: state.severalEntries ? position.round + roundsEnded([...open, ...corrections]) - roundsEnded(corrections.map(({ replaced }) => replaced)) : null,
    redone,
    standing,
    shown: shown.map((item) => ({ ...item, open: open.includes(item), totals: after.get(item) ?? {} })),
    takenBack,
    totals,
    toUndo: done.at(-1),
    toRedo: undone.at(-1),
  };
}
