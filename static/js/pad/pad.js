// The pad: ties the game's keys to the drafts, the outbox and the sheet.
//
// A game's keys.html names its editor with data-editor. That script's default export takes the element and
// `pad` (below), and returns { show(data, editing, correct), draft() }. Keys that write a fixed entry need
// no script: they carry it as data-entry. An editor may add refused(code, { name, seats }), to learn whom
// a refusal is about.
import { forTab } from "../memory.js";
import { load } from "../request.js";
import { keepAwake } from "./awake.js";
import { createDrafts } from "./drafts.js";
import { follow, followRematch } from "./follow.js";
import { createMessages } from "./messages.js";
import { createOutbox } from "./outbox.js";
import { createSheet } from "./sheet.js";

const DOUBLE_TAP_MS = 500;
const NO_EDITOR = { show() {}, draft: () => null };

export default async function (root, signal) {
  const sheet = createSheet(root, signal);
  const drafts = createDrafts(root.dataset.game);
  const messages = createMessages(root);
  const menu = root.querySelector("#menu");
  const pausedUntil = {};
  let editor = NO_EDITOR;
  let lastRefused = null;

  const pause = (...kinds) => kinds.forEach((kind) => (pausedUntil[kind] = performance.now() + DOUBLE_TAP_MS));
  const isPaused = (kind) => performance.now() < pausedUntil[kind];
  const isOvertaken = ({ data, correct, slot } = drafts.top) => data && !correct && slot !== sheet.state.slot;

  const outbox = createOutbox(root, sheet, signal, {
    changed: () => messages.showOutbox(outbox),
    refused(item, state) {
      lastRefused = item;
      pausedUntil.save = 0;
      if (item.draft && drafts.top.data) holdKeys();
      if (item.draft) drafts.push({ ...item.draft, slot: sheet.state.slot });
      if (state.code === "stale_version") pause("save", "undo");
      showDraft();
      if (item.draft && state.about) editor.refused?.(state.code, JSON.parse(state.about));
      messages.say(state.message, state.code);
    },
  });

  const pad = {
    signal,
    game: root.dataset.game,
    say: messages.say,
    /** The changes that the server has not yet confirmed, oldest first. */
    waiting: () => outbox.read().queue.map((item) => item.change),
    /** Call after every tap that changes the draft. */
    edited() {
      drafts.update({ slot: drafts.top.data ? drafts.top.slot : sheet.state.slot, data: editor.draft() });
      holdBack();
      pausedUntil.entry = pausedUntil.save = 0;
      messages.say(isOvertaken() ? messages.words.overtaken : null);
    },
    /** `label` stands for the entry while it waits. */
    save(entry, label) {
      if (isPaused("save")) return;
      if (isOvertaken()) {
        drafts.update({ slot: sheet.state.slot });
        pause("save");
        return messages.say(messages.words.overtaken);
      }
      const { correct } = drafts.top;
      const change = correct ? { ...entry, type: "correct", of: correct.of } : { ...entry, type: "entry" };
      outbox.add({ change, label: correct ? `${correct.label}: ${label}` : label, draft: drafts.top });
      closeDraft();
      if (drafts.top.data) pause("save"); // Or a double tap would also save what was behind a correction.
    },
    /** Like `save`, for a key that needs nothing typed first and so could be tapped twice. */
    saveOnce(entry, label) {
      if (isPaused("entry")) return;
      pad.save(entry, label);
      pause("entry");
    },
  };

  function showDraft() {
    const { data, correct } = drafts.top;
    root.classList.toggle("correcting", Boolean(correct));
    root.querySelector("#correcting").hidden = root.querySelector("[data-cancel]").hidden = !correct;
    root.querySelector("#correcting strong").textContent = correct?.label ?? "";
    editor.show(data ?? null, correct?.editing ?? sheet.state.editing, correct);
    markCell();
    holdBack();
  }

  // A refused entry comes back under fingers that are typing the next one.
  function holdKeys() {
    root.classList.add("interrupted");
    setTimeout(() => root.classList.remove("interrupted"), 2 * DOUBLE_TAP_MS);
  }

  // Entries that were held came after the one on the keys. Sent first, they would land on the wrong players.
  function holdBack() {
    root.querySelector("[data-held=send]").disabled = Boolean(drafts.top.data);
  }

  // A correction counts in seats, which shift when someone joins.
  function reseatCorrection() {
    const { correct } = drafts.top;
    const carrier = correct && document.getElementById(correct.cell)?.closest("[data-correct]");
    if (carrier) drafts.update({ correct: { ...correct, editing: JSON.parse(carrier.dataset.correct).editing } });
  }

  function markCell() {
    for (const cell of root.querySelectorAll(".being-corrected")) cell.classList.remove("being-corrected");
    document.getElementById(drafts.top.correct?.cell)?.classList.add("being-corrected");
  }

  function closeDraft() {
    drafts.pop();
    messages.say(null);
    showDraft();
    sheet.followLatest();
  }

  function startCorrection(cell) {
    const correct = JSON.parse(cell.closest("[data-correct]").dataset.correct);
    if (drafts.top.correct) drafts.pop();
    drafts.push({ correct: { ...correct, cell: cell.id, player: Number(cell.dataset.player) } });
    pausedUntil.entry = pausedUntil.save = 0;
    messages.say(null);
    showDraft();
    sheet.holdOn(cell);
  }

  function makeChange(button) {
    const type = button.dataset.change;
    const behindAnUndo = ["undo", "redo"].includes(outbox.read().queue.at(-1)?.change.type);
    if (isPaused(type) || (behindAnUndo && ["undo", "redo"].includes(type))) return;
    pause(type);
    pausedUntil.entry = 0;
    menu.close();
    messages.say(null);
    if (drafts.top.data) drafts.update({ slot: null }); // What is typed was meant for the turn before this change.
    const label = button.getAttribute("aria-label") ?? (button.querySelector("#undo-label") ?? button).textContent;
    outbox.add({ change: { type }, label: label.trim() });
    sheet.followLatest();
  }

  const taps = {
    "[data-entry]": (key) => pad.saveOnce(JSON.parse(key.dataset.entry), key.dataset.label ?? key.textContent.trim()),
    "[data-correct] button": startCorrection,
    "[data-change]": makeChange,
    "[data-cancel]": closeDraft,
    "[data-drop-later]": () => pad.save({ ...lastRefused.change, drop_later: true }, "…"),
    "[data-held=send]": outbox.sendHeld,
    "[data-held=discard]": outbox.discardHeld,
    "[data-opens-menu]": () => menu.showModal(),
  };
  root.addEventListener("click", ({ target }) => {
    if (target === menu) return menu.close();
    const selector = Object.keys(taps).find((each) => target.closest(each));
    if (selector) taps[selector](target.closest(selector));
  });
  // The winner's screen appears under the finger that saved the last entry.
  root.addEventListener("click", (event) => {
    if (!event.isTrusted || !event.target.closest("#result") || !isPaused("result")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !menu.open && drafts.top.correct && closeDraft(), { signal });

  sheet.onUpdate((state, before) => {
    const newKeys = state.keys.slice(state.keys.length - (state.version - before.version));
    if (newKeys.every(outbox.isOwn)) drafts.moveSlot(before.slot, state.slot);
    else pause("undo", "redo", "entry");
    if (state.finished && !before.finished) {
      pause("result");
      if (!drafts.top.correct && !menu.open) root.querySelector("#result h2").focus({ preventScroll: true });
    }
    reseatCorrection();
    if (JSON.stringify(state.editing) !== JSON.stringify(before.editing)) showDraft();
    markCell();
    messages.showOutbox(outbox);
    if (isOvertaken()) messages.say(messages.words.overtaken);
    else if (state.warning || before.warning) messages.say(state.warning, "warning");
  });

  const keys = root.querySelector("[data-editor]");
  if (keys) editor = (await load(keys.dataset.editor))(keys, pad);
  if (signal.aborted) return;
  forTab.set("pad", root.dataset.url);
  reseatCorrection();
  showDraft();
  messages.say(sheet.state.warning, "warning");
  messages.showOutbox(outbox);
  root.querySelector("#keys").disabled = false;
  outbox.send();
  follow(root, sheet, signal, (message) => message && messages.say(message));
  followRematch(root, sheet, () => drafts.top.data || drafts.top.correct || !outbox.isEmpty());
  keepAwake(sheet, signal);
}
