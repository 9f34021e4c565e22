// The pad: ties the game's keys to the drafts, the outbox and the sheet.
//
// A game's keys.html names its editor with data-editor. That script's default export takes the element and
// `pad` (below), and returns { show(data, editing, correct), draft() }. A fourth argument to show, { keepsPlace },
// says that only the sheet has changed, so that the active field should stay. Keys that write a fixed entry need
// no script: they carry it as data-entry, and may carry data-points. An editor may add
// refused(code, { name, seats, player, part }), to learn whom a refusal is about, activate(player), to go to
// that player's field, and refresh(), which is called whenever the sheet or the waiting changes may have changed.
import { forTab } from "../memory.js";
import { load } from "../request.js";
import { filled } from "../text.js";
import { createDraftTarget } from "./draft-target.js";
import { createDrafts } from "./drafts.js";
import { follow, followRematch } from "./follow.js";
import { countItem, entryItem } from "./items.js";
import { createMessages } from "./messages.js";
import { createOutbox } from "./outbox.js";
import { isAdjustment, isBeingRestored, isPast, rewrites, sameTurn } from "./projection.js";
import { createQuestion } from "./question.js";
import { createSheet } from "./sheet.js";
import { createTapGuard } from "./tap-guard.js";
import { createWaitingCells, savedEntry } from "./waiting-cells.js";

const NO_EDITOR = { show() {}, draft: () => null };

export default async function (root, signal) {
  const sheet = createSheet(root, signal);
  const drafts = createDrafts(root.dataset.game);
  const messages = createMessages(root, sheet);
  const cells = createWaitingCells(root, sheet, messages.words);
  const menu = root.querySelector("#menu");
  const outbox = createOutbox(root, sheet, signal, { changed: draw, refused });
  const { queue } = outbox;
  const question = createQuestion(root, sheet, outbox, messages, { revise, adopt });
  const target = createDraftTarget(root, sheet, drafts, queue, () => view);
  const { turnOnKeys, isOver, isOvertaken } = target;
  const guard = createTapGuard(root);
  const { pause, resume, isPaused } = guard;
  let editor = NO_EDITOR;
  let largeView = null;
  let playerDialog = null;
  let view = queue.view();
  let shownFor = null; // What the editor was last shown.
  let justSaved = null; // The key of the entry that was saved last, until the next tap.
  let lastRefused = null;

  const pad = {
    signal,
    game: root.dataset.game,
    say: messages.say,
    words: messages.words,
    /** The changes that the server has not yet confirmed, oldest first, less those that were undone. `at` is the place of its turn, and `seats` has the ids that it counts in. */
    waiting: () => view.standing.map(({ key, change, base }) => ({ ...change, key, at: base.turn?.at, seats: base.seats })),
    /** Where a round has several entries, what waiting undos and redos bring back, in the same form. */
    restored: () => [view.redone, ...view.takenBack].flatMap((each) => each?.restores ?? []).reverse().filter(({ of }) => !view.takenBack.some(({ version }) => version === of)),
    /** By player id, the totals once those are saved. Null where only the server can tell. */
    totals: () => ({ ...sheet.state.scores, ...view.totals }),
    nameOf: messages.nameOf,
    /** Whether a waiting entry gives the player points. */
    hasScored: (player) => view.standing.some(({ key, points, base, correct, draft }) => !isAdjustment({ draft }) && !drafts.top.correct?.replaces?.includes(key)
      && (points ? points[player] > 0 : (base.turn ?? correct)?.player === player)),
    /** Where players take turns, the waiting entries and skips before the turn on the keys, oldest first. */
    earlierTurns: () => (drafts.top.correct?.of ? [] : view.shown)
      .filter(({ open, base }) => open && isPast(base.turn, { ...view, turn: turnOnKeys() }))
      .sort((one, other) => (isPast(one.base.turn, { ...view, turn: other.base.turn }) ? -1 : 1))
      .map(({ change, points, base }) => ({ change, points, player: base.turn.player })),
    /** The waiting correction of the latest saved turn, in the same form, unless the keys correct a saved one. */
    correctedTurn() {
      const latest = sheet.state.undoable.findLast(({ key, type }) => ["entry", "skip"].includes(type) && !view.takenBack.some((each) => each.key === key));
      const item = !drafts.top.correct?.editing && view.shown.find(({ correct }) => correct && correct.of === latest?.version);
      return item ? { ...item, player: item.correct.player } : null;
    },
    /** What waiting adjustments give a player before the waiting turn that the keys correct. */
    adjustedBy(player) {
      const { correct } = drafts.top;
      const keys = queue.items().map(({ key }) => key);
      const place = keys.findIndex((key) => !correct?.editing && correct?.replaces?.includes(key));
      return view.standing.filter((item) => keys.indexOf(item.key) < place && isAdjustment(item)).reduce((sum, { points }) => sum + (points[player] ?? 0), 0);
    },
    /** Where players take turns, the id of the one whom the keys write for. */
    player: () => (drafts.top.correct?.of ? drafts.top.correct.player : turnOnKeys().player) ?? null,
    /** The editing data of the turn on the keys, if another phone has written it meanwhile. */
    overtaken: () => isOvertaken() && savedEntry(root, null, turnOnKeys())?.editing,
    /** The players' ids, in the seats that the entry on the keys counts in. */
    seats: () => drafts.top.correct?.seats ?? view.seats,
    /** Whether the keys write into the server's open turn, or into a saved one. */
    isCurrent: () => Boolean(drafts.top.correct?.of) || (!queue.items().length && sameTurn(turnOnKeys(), sheet.state.turn)),
    /** Call after every tap that changes the draft. */
    edited() {
      const { data, correct } = drafts.top;
      const aim = data || correct ? {} : { turn: view.turn, version: sheet.state.version };
      drafts.update({ ...aim, data: editor.draft() });
      justSaved = null;
      resume("entry", "save");
      messages.say(null);
      draw();
    },
    /** Refuses what is typed for a player, before it is sent. */
    refuse(message, player, code) {
      messages.say(messages.named({ message, about: { player } }), code);
    },
    /**
     * `label` stands for the entry while it waits. `points`, for the provisional totals, is a number where players
     * take turns, or else an object by player id. Leave it out where only the server can tell.
     */
    save: (entry, label, points) => save(itemFor(entry, label, points)),
    /** Like `save`, for a key that needs nothing typed first and so could be tapped twice. */
    saveOnce(entry, label, points) {
      if (isPaused("entry") || isPaused(guard.lastTapped)) return;
      pad.save(entry, label, points);
      pause(guard.lastTapped);
    },
    /**
     * Where entries come in any order: every tap counts, and taps in quick succession become one entry.
     * `describe(points)` gives its { entry, label }.
     */
    count(player, amount, describe, most) {
      queue.gather(player, amount, (points) => {
        const { entry, label } = describe(points);
        return countItem(entry, label, { [player]: points }, view);
      }, most);
      messages.say(null);
      outbox.send();
    },
    /** By player id, what the taps that are still being gathered add up to. */
    gathered: () => Object.assign({}, ...queue.items().filter(queue.isHeld).map(({ points }) => points)),
    /** Sends those taps now. */
    release() {
      if (queue.heldFor() === null) return;
      queue.release();
      outbox.send();
    },
  };

  function itemFor(entry, text, points) {
    const draft = guard.lastTapped?.dataset.entry === JSON.stringify(entry) ? { ...drafts.top, data: null } : drafts.top;
    const gains = typeof points === "number" ? { [pad.player()]: points } : points;
    return entryItem(entry, text, gains, { draft, turn: turnOnKeys(), state: sheet.state, view });
  }

  function save(item) {
    if (isPaused("save")) return;
    if (!drafts.top.correct && isOver()) return messages.say(messages.words.over, "over");
    justSaved = queue.add(item);
    closeDraft();
    if (drafts.top.data) pause("save"); // Or a double tap would also save what was behind a correction.
    outbox.send();
  }

  function draw() {
    const before = view;
    view = queue.view();
    target.followWayOfEntering();
    followWaiting();
    root.classList.toggle("finished", view.finished);
    if (question.show(drafts.top.correct?.replaces ?? [])) pause("answer");
    messages.showOutbox(outbox, view, draw);
    // The server's prompt may say what a turn needs, which a waiting adjustment or correction can make untrue.
    const isOutdated = view.turn.player !== null && Object.keys(view.totals).length > 0;
    messages.showTurn(turnOnKeys(), !view.finished && (sheet.state.finished || isOutdated || !sameTurn(turnOnKeys(), sheet.state.turn)));
    root.querySelector("[data-cancel]").hidden = !drafts.top.correct && !isOvertaken();
    root.classList.toggle("overtaken", Boolean(isOvertaken()));
    cells.show(view);
    largeView?.showWaiting({ totals: view.totals, next: root.matches(".ahead") && !view.finished ? view.turn.player : null, label: messages.words.waiting });
    target.markCell();
    if (view.shown.length || before.shown.length) sheet.keepLatestInView();
    if (shownFor !== editorContext()) showEditor();
    editor.refresh?.();
    playerDialog?.refresh();
    if (isOvertaken() && ["", "overtaken", "over", "warning"].includes(messages.code() ?? "")) messages.sayOvertaken(turnOnKeys(), view);
    else if (!isOvertaken() && ["overtaken", "over"].includes(messages.code())) messages.say(null);
  }

  const editing = () => drafts.top.correct?.editing ?? (sameTurn(turnOnKeys(), view.firstTurn) ? view.firstEditing : view.editing);
  const editorContext = () => JSON.stringify([editing(), turnOnKeys(), pad.player() !== null && [pad.isCurrent(), pad.hasScored(pad.player())]]);

  function showEditor() {
    const { data, correct } = drafts.top;
    const keepsPlace = shownFor !== null && sameTurn(JSON.parse(shownFor)[1], turnOnKeys());
    shownFor = editorContext();
    root.classList.toggle("correcting", Boolean(correct));
    root.querySelector("#correcting").hidden = !correct;
    root.querySelector("#correcting strong").textContent = correct?.label ?? "";
    editor.show(data ?? null, editing(), correct, { keepsPlace });
  }

  function showDraft() {
    shownFor = null;
    draw();
  }

  function closeDraft() {
    drafts.pop();
    messages.say(null);
    target.reseatCorrection();
    showDraft();
    sheet.followLatest();
  }

  function openDraft(draft) {
    if (drafts.top.correct && !draft.data) drafts.pop();
    drafts.push(draft);
    target.reseatCorrection();
    justSaved = null;
    resume("entry", "save");
    messages.say(null);
    showDraft();
    if (draft.correct) sheet.holdOn(target.cellOnKeys());
  }

  // A struck cell no longer holds its entry. Only some games are told what an undo or a redo brings back.
  function mayCorrect(cell, version) {
    if (!cell.closest(".taken-back")) return true;
    if (!isBeingRestored(version, view)) return false;
    const isKnown = pad.restored().some(({ of }) => of === version);
    if (!isKnown) messages.sayMustWait();
    return isKnown;
  }

  function startCorrection(cell) {
    const correct = JSON.parse(cell.closest("[data-correct]").dataset.correct);
    if (!mayCorrect(cell, correct.of)) return;
    const player = correct.player ?? Number(cell.dataset.player);
    if (drafts.top.data && target.savedOnKeys()?.of === correct.of) return editor.activate?.(player);
    const { points } = pad.restored().findLast(({ of }) => of === correct.of) ?? correct;
    openDraft({ version: sheet.state.version, correct: { ...correct, cell: cell.id, player, points } });
  }

  function labelOf({ label, base: { turn } }) {
    return turn && turn.player !== null ? `${messages.nameOf(turn.player)}, ${filled(messages.words.round, { round: turn.at })}` : label;
  }

  // An answer about an earlier entry can move the one that the keys correct.
  function followWaiting() {
    const { correct, turn } = drafts.top;
    const item = turn && queue.items().find(({ key }) => key === correct?.replaces?.[0]);
    if (!item?.base.turn || sameTurn(item.base.turn, turn)) return;
    drafts.update({ turn: item.base.turn, correct: { ...correct, label: labelOf(item), round: item.base.round } });
  }

  /** Brings a waiting item back to the keys. It waits on until it is saved anew. */
  function revise(item, tappedPlayer) {
    if (item.draft?.adjustment) return reopenAdjustment(item, item);
    if (drafts.top.correct?.replaces?.[0] === item.key) return editor.activate?.(tappedPlayer);
    const { turn, version, replaces = [] } = item.base;
    const label = labelOf(item);
    const correct = item.correct
      ? { ...item.correct, label: item.correct.label || label }
      : { label, points: item.points, round: item.base.round };
    if (drafts.top.correct) drafts.pop();
    openDraft({ data: item.draft?.data, turn, version, correct: { ...correct, change: item.change, replaces: [item.key, ...replaces] } });
    editor.activate?.(tappedPlayer);
    const refusal = queue.refusalOf(item.key);
    if (refusal) showRefusal(item, refusal);
  }

  // `refused` is the item, if it is to wait on until it is saved anew.
  function reopenAdjustment(item, refused) {
    if (!playerDialog) return;
    const { message } = queue.refusalOf(item.key);
    if (!refused) queue.discard(item.key);
    view = queue.view();
    playerDialog.open({ ...item.draft.adjustment, message, refused });
  }

  function adopt(item) {
    outbox.old.remove(item.key);
    const base = { turn: view.turn, seats: view.seats };
    // An entry for a round counts in seats that may have moved, so it is checked on the keys first.
    if (view.turn.player === null && item.draft?.data) openDraft({ data: item.draft.data, turn: view.turn });
    else queue.add({ change: item.change, label: item.label, text: item.label, points: null, draft: item.draft, base });
  }

  // While nothing else has been tapped, a refused entry simply comes back to the keys.
  function refused(item) {
    const refusal = queue.refusalOf(item.key);
    const asked = queue.question();
    const wasJustSaved = item.key === justSaved;
    justSaved = null;
    if (!wasJustSaved || asked?.item.key !== item.key || !asked.answers.includes("change")) return;
    if (outbox.trouble !== null || queue.items().length > 1) return;
    if (item.draft.adjustment) return reopenAdjustment(item);
    // The correction of a waiting change may be all that is left of it, so it waits on.
    if (item.base.replaces?.length) return revise(item);
    queue.discard(item.key);
    view = queue.view();
    openDraft({ ...item.draft, turn: item.base.turn });
    showRefusal(item, refusal);
  }

  function showRefusal(item, refusal) {
    lastRefused = { ...item, version: refusal.version };
    // The refusal counts in the seats of its entry, which may have moved while that waited.
    const seats = refusal.about.seats?.map((seat) => pad.seats().indexOf(item.base.seats[seat]));
    const about = { ...refusal.about, seats, player: refusal.about.player ?? item.base.turn?.player };
    editor.refused?.(refusal.code, about);
    messages.say(messages.named({ ...refusal, about }), refusal.code);
  }

  function add(item) {
    justSaved = queue.add(item);
    if (messages.code() === "warning") messages.say(null);
    pause("entry", "save");
    outbox.send();
    sheet.followLatest();
  }

  function makeChange(button, type = button.dataset.change) {
    const target = { undo: view.toUndo, redo: view.toRedo }[type];
    if (type === "undo" && !target) return messages.sayMustWait();
    if (isPaused(type) || (["undo", "redo"].includes(type) ? !target : isOver())) return;
    if (target && rewrites(target, drafts.top.correct)) closeDraft(); // The keys would keep the values that it takes away.
    pause(type);
    resume("entry");
    justSaved = null;
    menu.close();
    messages.say(null);
    const label = (button.getAttribute("aria-label") ?? (button.querySelector("#undo-label") ?? button).textContent).trim();
    const base = target ? { of: target.key } : type === "skip" ? { turn: view.turn } : {};
    const points = type === "skip" ? { [view.turn.player]: 0 } : {};
    queue.add({ change: { type }, base, label, about: queue.describe(target), points });
    outbox.send();
    sheet.followLatest();
  }

  const taps = {
    "[data-entry]"({ dataset, textContent }) {
      pad.saveOnce(JSON.parse(dataset.entry), dataset.label ?? textContent.trim(), dataset.points && JSON.parse(dataset.points));
    },
    "[data-waiting]": ({ dataset }) => revise(view.shown.find(({ key }) => key === dataset.waiting), Number(dataset.player || NaN)),
    "[data-correct] button": startCorrection,
    "[data-change]": (button) => makeChange(button),
    "[data-adjustment]"(cell) {
      const adjustment = JSON.parse(cell.dataset.adjustment);
      if (mayCorrect(cell, adjustment.of)) playerDialog?.open(adjustment);
    },
    "#sheet thead th:not(.round)": ({ cellIndex }) => playerDialog?.open({ player: sheet.state.columns[cellIndex - 1] }),
    "[data-opens-player]"({ dataset }) {
      menu.close();
      playerDialog?.open({ player: dataset.player ? Number(dataset.player) : view.turn.player });
    },
    "[data-cancel]": closeDraft,
    "[data-drop-later]"() {
      const { change, text, points, version, base: { seats } } = lastRefused;
      const item = itemFor({ ...change, drop_later: true }, text, points);
      save({ ...item, base: { ...item.base, seats, version } }); // The game may have moved on since the refusal.
    },
    "[data-move-draft]"() {
      drafts.update({ turn: view.turn, version: sheet.state.version });
      draw();
    },
    "[data-answer]": ({ dataset }) => isPaused("answer") || question.answer(dataset.answer),
    "a[href]": () => (justSaved = null), // A refusal that comes as the page goes must stay in the queue.
    "[data-opens-menu]": () => menu.showModal(),
    "[data-opens-values]": () => root.querySelector("#values-dialog").showModal(),
  };
  root.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("#menu, #values-dialog")) return target.close();
    const selector = Object.keys(taps).find((each) => target.closest(each));
    if (!guard.isStray(event) && selector) taps[selector](target.closest(selector));
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !root.querySelector("dialog[open]") && drafts.top.correct && closeDraft(), { signal });

  sheet.onUpdate((state, before) => {
    const isOwn = state.keys.slice(state.keys.length - (state.version - before.version)).every(queue.isOwn);
    const shown = view;
    outbox.confirm(state.keys);
    target.reseatCorrection();
    if ((state.warning && state.version > before.version) || messages.code() === "warning") messages.warn(state, isOwn);
    outbox.send();
    // A key must not act on what another phone has put under the finger.
    if (!isOwn && !sameTurn(shown.turn, view.turn)) pause("entry", "skip");
    if (!isOwn && shown.toUndo?.key !== view.toUndo?.key) pause("undo", "redo");
    if (state.finished && !before.finished) {
      pause("result");
      if (!drafts.top.correct && !menu.open) root.querySelector("#result h2").focus({ preventScroll: true });
    }
  });

  const keys = root.querySelector("[data-editor]");
  if (keys) editor = (await load(keys.dataset.editor))(keys, pad);
  if (signal.aborted) return;
  forTab.set("pad", root.dataset.url);
  if (drafts.top.data && !drafts.top.correct && !drafts.top.turn) drafts.update({ turn: view.turn });
  target.reseatCorrection();
  messages.warn(sheet.state);
  showDraft();
  root.querySelector("#keys").disabled = false;
  outbox.send();
  follow(root, sheet, signal, (message) => message && messages.say(message));
  followRematch(root, sheet, () => drafts.top.data || drafts.top.correct || !outbox.isEmpty());
  if (navigator.wakeLock) import("./awake.js").then(({ keepAwake }) => keepAwake(sheet, signal), () => {});
  // The keys do not wait for these. They are fetched now so that they also work with no signal.
  const later = async (name, ...more) => {
    const start = await load(`js/pad/${name}.js`).catch(() => null);
    return signal.aborted ? null : start?.(root, sheet, signal, ...more);
  };
  await Promise.all([
    later("columns"),
    later("player-dialog", messages.words, { view: () => view, add, skip: (key) => makeChange(key, "skip") }).then((started) => (playerDialog = started)),
    later("large-view").then((started) => (largeView = started) && draw()),
    later("older-rounds", () => {
      target.reseatCorrection();
      draw();
    }),
    root.querySelector("#pad-values") && later("values"),
  ]);
}
