// Changes wait on the phone until the server confirms them, and go out one by one.
// Each has a key, so sending it twice is harmless, and names the version that it must follow,
// so it cannot land after another phone's entry. The stored form is in docs/formats.md.
import { forGood } from "../memory.js";
import { messageOf, request } from "../request.js";

const RESEND_MS = 1800;

// crypto.randomUUID is missing under plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/** `changed()` runs whenever there is something new to show, and `refused(item, state)` at a refusal. */
export function createOutbox(root, sheet, signal, { changed, refused }) {
  const memoryKey = `outbox:${root.dataset.game}`;
  const ownKeys = new Set();
  let token = null;
  let timer = null;

  // Read afresh each time: another tab may be sending the same queue.
  const read = () => forGood.get(memoryKey) ?? { format: 1, queue: [], held: [] };

  function edit(change) {
    const box = read();
    change(box);
    outbox.stored = forGood.set(memoryKey, box.queue.length + box.held.length ? box : null);
    changed();
  }

  function enqueue(box, item) {
    const version = box.queue.length ? box.queue.at(-1).version + 1 : sheet.state.version;
    box.queue.push({ ...item, key: newKey(), version });
    ownKeys.add(box.queue.at(-1).key);
  }

  function confirm(keys) {
    if (!read().queue.some((item) => keys.includes(item.key))) return;
    outbox.trouble = null;
    edit((box) => (box.queue = box.queue.filter((item) => !keys.includes(item.key))));
    send();
  }

  function stop(item, state) {
    outbox.trouble = null;
    edit((box) => {
      // Only entries are worth keeping: a later Undo or Skip would now mean something else.
      box.held.unshift(...box.queue.slice(1).filter((later) => later.draft));
      box.queue = [];
    });
    refused(item, state);
  }

  async function send() {
    clearTimeout(timer);
    const [item] = read().queue;
    if (!item || signal.aborted) return;
    // The earlier attempt stays open: on a slow link it may be the one that arrives.
    timer = setTimeout(() => {
      outbox.trouble ??= "";
      changed();
      send();
    }, RESEND_MS);
    const sentToken = token ?? sheet.state.csrf;
    const answer = await request("POST", `${root.dataset.url}/changes`, {
      values: { change: JSON.stringify(item.change), key: item.key, version: item.version, since: sheet.state.version },
      headers: { "X-CSRFToken": sentToken },
    });
    if (signal.aborted) return;
    const state = answer && sheet.apply(answer.responseText);
    if (read().queue[0]?.key !== item.key) return changed();
    if (state) return state.code ? stop(item, state) : confirm([item.key]);
    if (answer?.status === 413) return stop(item, { message: messageOf(answer) });
    const freshToken = answer?.getResponseHeader("X-CSRFToken");
    const firstTry = token === null;
    token = freshToken ?? token;
    if (freshToken && firstTry) return send();
    outbox.trouble = messageOf(answer) ?? "";
    changed();
  }

  const outbox = {
    stored: true,
    /** Null while all is well, "" with no signal, or else the server's sentence. */
    trouble: null,
    read,
    isEmpty: () => !read().queue.length && !read().held.length,
    isOwn: (key) => ownKeys.has(key),
    add(item) {
      edit((box) => enqueue(box, item));
      if (read().queue.length === 1) send();
    },
    sendHeld() {
      edit((box) => box.held.splice(0).forEach((item) => enqueue(box, item)));
      send();
    },
    discardHeld: () => edit((box) => (box.held = [])),
    send,
  };

  for (const item of read().queue) ownKeys.add(item.key);
  sheet.onUpdate((state) => {
    token = null;
    confirm(state.keys);
  });
  window.addEventListener("online", send, { signal });
  return outbox;
}
