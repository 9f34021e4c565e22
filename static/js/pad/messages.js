// What the pad says beside the keys: whom they write for, a refusal with its offers, and the changes that are waiting.
import { filled } from "../text.js";
import { savedEntry } from "./waiting-cells.js";

const WAITING_SHOWS_AFTER_MS = 400;

export function createMessages(root, sheet) {
  const words = JSON.parse(root.querySelector("#words").dataset.words);
  const notice = root.querySelector("#notice");
  const strip = root.querySelector("#outbox");
  let timer = null;
  let late = false;
  let warned = null; // The last warning, and the version of its entry.

  const nameOf = (player) => sheet.state.names[player] ?? "?";

  function say(text, code) {
    notice.hidden = !text;
    notice.dataset.code = (text && code) || "";
    notice.classList.toggle("warning", code === "warning");
    notice.querySelector("p").textContent = text ?? "";
    for (const offer of notice.querySelectorAll("[data-offer]")) {
      offer.hidden = !offer.dataset.offer.split(" ").includes(code);
    }
  }

  const sayMustWait = () => say(words.mustWait, "must_wait");

  /** A warning names its entry. It outlasts the saving of this phone's other changes, unless they correct or undo that. */
  function warn({ undoable, version, warning }, isOwn) {
    const latest = undoable.at(-1);
    if (warning) warned = { warning, of: latest?.of ?? version };
    const stands = warning || (isOwn && latest?.version === version && latest.of !== warned.of);
    const saved = stands && savedEntry(root, warned.of);
    say(saved ? `${saved.label}: ${warned.warning}` : warning, "warning");
  }

  /** What is on the keys was typed for `turn`, while the game stands at `view`. */
  function sayOvertaken(turn, view) {
    if (view.finished || view.ended) return say(words.over, "over");
    const due = view.turn.player === null ? null : nameOf(view.turn.player);
    const name = turn.player === view.turn.player ? `${due} (${filled(words.round, { round: turn.at })})` : nameOf(turn.player);
    say(due ? filled(words.typedFor, { name, due }) : words.typedForRound, "overtaken");
    notice.querySelector("[data-move-draft]").textContent = due ? filled(words.useFor, { name: due }) : words.useForRound;
  }

  /** The server's prompt is for its own open turn. This takes its place for any other. */
  function showTurn(turn, differs) {
    const ahead = root.querySelector("#ahead");
    const byName = turn.player !== null;
    ahead.hidden = !differs || !(byName || late);
    ahead.querySelector("bdi").textContent = byName ? nameOf(turn.player) : words.nextEntry;
    ahead.querySelector("span").textContent = byName ? filled(words.round, { round: turn.at }) : "";
  }

  // A save that is confirmed at once shows no waiting line, which would only flicker.
  function showOutbox(outbox, view, redraw) {
    const items = [...outbox.old.waiting(), ...outbox.queue.items().filter((item) => !outbox.queue.isHeld(item))];
    if (!items.length) timer = clearTimeout(timer);
    else timer ??= setTimeout(() => (late = true) && redraw(), WAITING_SHOWS_AFTER_MS);
    late = items.length > 0 && (late || outbox.trouble !== null || !outbox.busy);
    root.classList.toggle("behind", late);
    root.classList.toggle("sending", outbox.busy);
    const asking = !strip.querySelector("#question").hidden;
    strip.hidden = !late && !asking;
    const line = strip.querySelector("[data-list]");
    line.hidden = !late || (asking && outbox.trouble === null && outbox.queue.stored);
    line.querySelector("b").textContent = items.filter(({ key }) => !items.some(({ base }) => base?.replaces?.includes(key))).map((item) => item.label).join(" · ");
    const trouble = outbox.trouble === "" ? words.noSignal : outbox.trouble;
    strip.querySelector("[data-trouble]").textContent = outbox.queue.stored ? trouble : words.noRoom;
    if (!items.length && notice.dataset.code === "must_wait") say(null);
    // A tap says why Undo goes no further, except on a counter, where the waiting line would cover that.
    root.querySelector("#undo").disabled = !view.toUndo && (!sheet.state.moreToUndo || sheet.state.anyOrder);
    root.querySelector("#undo-what").textContent = outbox.queue.describe(view.toUndo);
    root.querySelector("#redo").hidden = !view.toRedo;
    root.querySelector("#redo-what").textContent = outbox.queue.describe(view.toRedo);
  }

  /** A refusal's sentence, after the name of the player whose number is at fault. */
  function named({ message, about }) {
    const isNamed = (about?.player ?? null) === null || message.includes(nameOf(about.player));
    return isNamed ? message : `${nameOf(about.player)}: ${message}`;
  }

  return { say, warn, named, sayMustWait, sayOvertaken, showTurn, showOutbox, nameOf, words, code: () => notice.dataset.code };
}
