// What the pad says beside the keys: a refusal with its offers, and the changes that are waiting.
const WAITING_SHOWS_AFTER_MS = 400;

export function createMessages(root) {
  const words = root.querySelector("#words").dataset;
  const notice = root.querySelector("#notice");
  const strip = root.querySelector("#outbox");
  let timer = null;

  function say(text, code) {
    notice.hidden = !text;
    notice.classList.toggle("warning", code === "warning");
    notice.querySelector("p").textContent = text ?? "";
    for (const offer of notice.querySelectorAll("[data-offer]")) {
      offer.hidden = !offer.dataset.offer.split(" ").includes(code);
    }
  }

  // A save that is confirmed at once shows no waiting line, which would only flicker.
  function showOutbox(outbox, late = false) {
    const box = outbox.read();
    if (!box.queue.length) timer = clearTimeout(timer);
    else timer ??= setTimeout(() => showOutbox(outbox, true), WAITING_SHOWS_AFTER_MS);
    const ahead = root.querySelector("#ahead");
    const waiting = box.queue.length > 0 && (late || !ahead.hidden || outbox.trouble !== null);
    ahead.hidden = !waiting;
    root.classList.toggle("behind", waiting);
    root.classList.toggle("sending", box.queue.length > 0);
    strip.hidden = !waiting && !box.held.length;
    for (const line of strip.querySelectorAll("[data-list]")) {
      const items = box[line.dataset.list];
      line.hidden = !items.length;
      line.querySelector("b").textContent = items.map((item) => item.label).join(" · ");
    }
    const trouble = outbox.trouble === "" ? words.noSignal : outbox.trouble;
    strip.querySelector("[data-trouble]").textContent = outbox.stored ? trouble : words.noRoom;
    showUndo(box.queue.at(-1));
  }

  // Undo takes back the last change that is waiting. Behind a waiting Undo, nobody knows what comes next.
  function showUndo(last) {
    const [undo, what] = [root.querySelector("#undo"), root.querySelector("#undo-what")];
    if (!last && !("own" in what.dataset)) return;
    what.dataset.own ??= what.textContent.trim();
    what.textContent = last ? (last.change.type === "undo" ? "…" : last.label) : what.dataset.own;
    undo.disabled = !what.textContent;
  }

  return { say, showOutbox, words };
}
