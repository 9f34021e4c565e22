// The changes that wait on this phone. Each names the player and the turn that it is for, so none depends on its
// place in the queue. It needs no browser. The stored form is in docs/formats.md.
import { isPast, project, sameTurn, takesTurn } from "./projection.js";

const GATHER_MS = 1200;

const isUndoOrRedo = ({ change }) => change.type === "undo" || change.type === "redo";

/** `storage` has get() and set(items), and `state()` gives the server's latest state. `current(item)` updates an item's points. */
export function createQueue({ storage, state, newKey, current = (item) => item, now = Date.now }) {
  const refused = new Map(); // By key: the server's answer, and the version at which it was given.
  const ownKeys = new Set();
  const madeHere = new Set();
  const afterRefusal = new Set(); // The keys of items that were made while a refusal stood, perhaps to lift it.
  let othersUntil = state().version; // Every later change came from this phone.

  // Read afresh each time: another tab may be sending the same queue.
  const items = () => storage.get();
  const write = (list) => (queue.stored = storage.set(list));
  const view = () => project(state(), items().map(current), refused);
  const edit = (change) => write(items().map(change));
  const isUndone = ({ key }) => items().findLast(({ base }) => base.of === key)?.change.type === "undo";
  // Only the tab that holds an entry adds to it, so another leaves it alone for longer.
  const holdEnds = ({ key, heldUntil }) => heldUntil + (madeHere.has(key) ? 0 : GATHER_MS);
  // A hold that is longer than any can be comes from a clock that was set back.
  const isHeld = (item) => !item.sent && now() < holdEnds(item) && item.heldUntil <= now() + GATHER_MS;

  /** Undos and redos of an item that never lands go with it. */
  function discard(key) {
    write(items().filter((item) => item.key !== key && item.base.of !== key));
    refused.delete(key);
  }

  /** Drops what was undone and cannot have reached the server, and what was refused and has been replaced. */
  function compact() {
    const standing = new Set(view().standing.map(({ key }) => key));
    const isDead = (item) => !isUndoOrRedo(item) && !standing.has(item.key);
    const first = items().find((item) => !refused.has(item.key));
    // Later changes build on one that was replaced, so it is saved and then corrected.
    const isNeeded = ({ key, sent }) => sent || items().some((each) => standing.has(each.key) && each.base.replaces?.includes(key));
    const dead = items().find((item) => isDead(item) && (refused.has(item.key) || (item.key === first.key && !isNeeded(item))));
    if (!dead) return;
    // The correction of a refused entry takes its place, so that later changes stay behind it.
    const heir = items().find((each) => each.base.replaces?.includes(dead.key) && (standing.has(each.key) || isNeeded(each)));
    if (heir) write(items().flatMap((each) => (each.key === heir.key ? [] : each.key === dead.key ? { ...heir, place: dead.place } : each)));
    discard(dead.key);
    compact();
  }

  /** The first correction that the server can take now. It may call off the game's end or a knock-out. */
  function firstCorrection(stuck) {
    const mayOvertake = ({ base }) => stuck.every(({ code }) => code === "game_over" || (!base.round && code !== "turn_taken"));
    return items().find((item) => (item.change.type === "correct" || (item.base.replaces?.length && mayOvertake(item)))
      && !refused.has(item.key) && !isUndone(item) && !items().some(({ key }) => item.base.replaces?.includes(key)));
  }

  /**
   * An undo or redo waits for the change that it is for. After a refusal or the game's end, a correction goes first.
   * Behind a refusal, entries and adjustments wait for its answer, unless they may be what it lacks.
   */
  function mayPass(item, stuck) {
    if (isUndoOrRedo(item)) return items().find(({ key, base }) => [key, base.of].includes(item.base.of)).key === item.key;
    const { finished, turn, names } = state();
    const correction = (stuck.length || finished) && firstCorrection(stuck);
    if (correction) return correction.key === item.key;
    if (!stuck.length) return true;
    if (isUndone(item) || item.change.type === "end") return false;
    if (item.change.type === "adjust") {
      const name = afterRefusal.has(item.key) && names[item.base.seats[item.change.seat]];
      return [...refused.values()].every(({ code, about }) => code === "game_over" || (code === "not_playing" && about.name === name));
    }
    return !takesTurn(item) || (!finished && sameTurn(item.base.turn, turn) && stuck.every(({ code }) => code === "turn_ahead"));
  }

  /** Where a round has several entries, this phone's own corrections may have moved one to another round. */
  function inOpenRound(item) {
    const { base } = item;
    const { round, turn, finished } = state();
    if (!base.round || base.round === round || base.version < othersUntil || base.turn.at < turn.at || finished) return item;
    const moved = { ...item, base: { ...base, round } };
    edit((each) => (each.key === item.key ? moved : each));
    return moved;
  }

  const queue = {
    stored: true,
    items,
    view,
    discard,
    isHeld,
    isOwn: (key) => ownKeys.has(key),
    refusalOf: (key) => refused.get(key),

    /** A saved or waiting change in a few words, with its player. One who is gone keeps the name that was shown. */
    describe(change) {
      if (!change?.name) return change?.label ?? "";
      const name = refused.get(change.key)?.code === "turn_gone" ? null : state().names[change.base.turn.player];
      return `${change.label} · ${name ?? change.name}`;
    },

    add(item) {
      if (!item.heldUntil) queue.release();
      // A redo cancels an undo that has not been sent, which might be refused by the time that it is.
      const last = items().at(-1);
      if (item.change.type === "redo" && last?.change.type === "undo" && last.base.of === item.base.of && !last.sent) return discard(last.key);
      const key = newKey();
      ownKeys.add(key);
      madeHere.add(key);
      if (refused.size) afterRefusal.add(key);
      write([...items(), { ...item, key, name: state().names[item.base.turn?.player], base: { version: state().version, ...item.base } }]);
      compact();
      return key;
    },

    /**
     * Adds a tap to the player's held entry, or starts one. It is stored at once, and sent when the taps pause.
     * `itemFor(points)` makes the entry. A total above `most` starts another.
     */
    gather(player, amount, itemFor, most) {
      const held = items().findLast((item) => madeHere.has(item.key) && isHeld(item) && player in item.points && Math.abs(item.points[player] + amount) <= most);
      const points = amount + (held?.points[player] ?? 0);
      if (held) discard(held.key);
      if (points) queue.add({ ...itemFor(points), heldUntil: now() + GATHER_MS });
    },

    /** Lets the held entries go. */
    release() {
      edit((item) => (madeHere.has(item.key) && isHeld(item) ? { ...item, heldUntil: undefined } : item));
    },

    /** The milliseconds until the first held entry may be sent, or null if none is held. */
    heldFor() {
      const held = items().find(isHeld);
      return held ? holdEnds(held) - now() : null;
    },

    /** The item to send now, if any. One that was refused is tried again whenever the game has changed. */
    next() {
      compact();
      const stuck = [];
      for (const [key, { version }] of refused) if (version < state().version) refused.delete(key);
      for (const item of items()) {
        if (isHeld(item)) return null;
        if (refused.has(item.key)) {
          stuck.push(refused.get(item.key));
        } else if (mayPass(item, stuck)) {
          const ready = inOpenRound(item);
          if (!item.sent) edit((each) => (each.key === item.key ? { ...each, sent: true } : each));
          return ready;
        }
      }
      return null;
    },

    /** Forgets the items with these keys, which are in the game's log. */
    confirm(keys) {
      if (!keys.every(queue.isOwn)) othersUntil = state().version;
      if (items().some(({ key }) => keys.includes(key))) write(items().filter(({ key }) => !keys.includes(key)));
      for (const key of keys) refused.delete(key);
    },

    /** `answer` is the state that came back, with `code`, `message` and `about` if the item was refused. */
    answered(key, answer) {
      if (!items().some((item) => item.key === key)) return;
      if (answer.code) refused.set(key, answer);
      else queue.confirm([key]);
      compact();
    },

    /** The first refusal that the players have to settle, with the answers that it can have. */
    question() {
      // An entry whose turn is not open comes last: settling another refusal may let it through.
      const all = items().filter(({ key }) => refused.has(key));
      const firstExcept = (...codes) => all.find(({ key }) => !codes.includes(refused.get(key).code));
      const item = firstExcept("turn_ahead", "turn_gone", "game_over") ?? firstExcept("turn_ahead") ?? all[0];
      if (!item) return null;
      const refusal = refused.get(item.key);
      const { turn, finished } = state();
      const isSameRound = (item.base.round ?? state().round) === state().round;
      const mayMove = takesTurn(item) && !finished && item.base.turn.player === turn.player
        && !(sameTurn(item.base.turn, turn) && isSameRound) && (refusal.code !== "turn_taken" || isSameRound);
      const isAboutContent = item.draft && !/^(turn_(?!changed)|entry_gone|game_over)/.test(refusal.code);
      const answers = refusal.code === "turn_taken" ? ["theirs", "mine"] : [...(isAboutContent ? ["change"] : []), "discard"];
      return { item, refusal, answers: mayMove ? [...answers, "move"] : answers };
    },

    /** Settles a conflict in this phone's favour: the item becomes a correction of what the other phone wrote. */
    overwrite(key) {
      const { version, about: { correct } } = refused.get(key);
      refused.delete(key);
      edit((item) => {
        if (item.key !== key) return item;
        const change = { ...item.change, ...(item.change.type === "skip" && { skip: true }), type: "correct", of: correct.of };
        delete change.drop_later; // It was agreed to before the other phone wrote.
        return { ...item, change, base: { ...item.base, version }, correct, replaced: correct };
      });
    },

    /** Gives an item to the same player's open turn. Later entries close the gap, or make room. */
    moveToOpenTurn(key) {
      const list = items();
      const place = list.findIndex((item) => item.key === key);
      const { turn: open, version, round } = state();
      const moved = list[place].base;
      const shiftOf = ({ turn }) => {
        if (moved.turn.at > open.at) return open.at - moved.turn.at;
        return turn.player === open.player && !isPast(turn, state()) ? 1 : 0;
      };
      edit((item, index) => {
        if (index < place || !takesTurn(item)) return item;
        refused.delete(item.key);
        const { base } = item;
        const turn = index === place ? open : { ...base.turn, at: base.turn.at + shiftOf(base) };
        const rounds = moved.round ? { round: base.round + round - moved.round } : {};
        return { ...item, base: { ...base, turn, ...rounds, ...(index === place && open.player !== null && { version }) } };
      });
    },
  };

  for (const { key } of items()) ownKeys.add(key);
  return queue;
}
