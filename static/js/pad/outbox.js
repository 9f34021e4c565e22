// Sends the waiting changes one by one until the server answers. Each has a key, so sending it twice is harmless.
import { forGood } from "../memory.js";
import { messageOf, request } from "../request.js";
import { createQueue } from "./queue.js";
import { againstSheet } from "./waiting-cells.js";

const RESEND_MS = 1800;

// crypto.randomUUID is missing under plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/** What waits in format 1, where an item names a version and no turn. The players must say whom a `held` one is for. */
function createOldOutbox(game) {
  const memoryKey = `outbox:${game}`;
  const read = () => forGood.get(memoryKey) ?? { format: 1, queue: [], held: [] };
  const write = (queue, held) => forGood.set(memoryKey, queue.length + held.length ? { format: 1, queue, held } : null);
  const without = (items, key) => items.filter((item) => item.key !== key);

  return {
    waiting: () => read().queue,
    held: () => read().held,
    remove: (key) => write(without(read().queue, key), without(read().held, key)),
    /** After a refusal, the versions of all that follows are wrong. */
    holdAll: () => write([], [...read().queue, ...read().held]),
  };
}

/** Each item has a key of its own, and only those that changed are written, so that two tabs lose none of each other's. */
function createItemStorage(prefix) {
  let read = [];
  return {
    get() {
      read = forGood.keys(prefix).map(forGood.get).filter(Boolean).sort((one, other) => one.place - other.place || (one.key < other.key ? -1 : 1));
      return read;
    },
    set(items) {
      const place = Math.max(Date.now(), (read.at(-1)?.place ?? 0) + 1);
      const stored = items.filter((item) => !read.includes(item)).map((item) => forGood.set(prefix + item.key, { format: 2, place, ...item }));
      for (const { key } of read) if (!items.some((item) => item.key === key)) forGood.set(prefix + key, null);
      return stored.every(Boolean);
    },
  };
}

/** `changed()` runs whenever there is something new to show, and `refused(item)` at a refusal. */
export function createOutbox(root, sheet, signal, { changed, refused }) {
  const prefix = `queue:${root.dataset.game}:`;
  const storage = createItemStorage(prefix);
  const current = (item) => (sheet.state.severalEntries ? item : againstSheet(root, item));
  const queue = createQueue({ storage, state: () => sheet.state, newKey, current });
  const old = createOldOutbox(root.dataset.game);
  let token = null;
  let timer = null;
  let holdTimer = null;
  let sending = null; // The key and base of the item that is on its way.
  let leave = null; // Follows the link that was tapped meanwhile.

  const stampOf = (item) => JSON.stringify([item.key, item.base]);

  // A refusal must be seen, so the link is not followed.
  function stay() {
    leave = null;
    root.querySelector("dialog[open]")?.close();
  }

  function settle(item, answer) {
    if (item.base) queue.answered(item.key, answer);
    else if (answer.code) old.holdAll();
    else old.remove(item.key);
    if (answer.code && leave) stay();
    if (item.base && answer.code) refused(item);
    outbox.trouble = sending = null;
    send();
  }

  async function send({ again = false } = {}) {
    if (signal.aborted) return;
    const heldFor = queue.heldFor();
    const item = old.waiting()[0] ?? queue.next();
    clearTimeout(holdTimer);
    if (heldFor !== null) holdTimer = setTimeout(send, heldFor);
    if (!item) outbox.trouble = sending = null;
    outbox.busy = Boolean(item) || heldFor !== null;
    report();
    if (item && stampOf(item) === sending && !again) return;
    clearTimeout(timer);
    if (!item) return;
    const stamp = (sending = stampOf(item));
    // The earlier attempt stays open: on a slow link it may be the one that arrives.
    timer = setTimeout(() => {
      outbox.trouble ??= "";
      send({ again: true });
    }, RESEND_MS);
    const sentToken = token ?? sheet.state.csrf;
    const aim = item.base ? { base: JSON.stringify(item.base) } : { version: item.version };
    const answer = await request("POST", `${root.dataset.url}/changes`, {
      values: { change: JSON.stringify(item.change), key: item.key, ...aim, since: sheet.state.version },
      headers: { "X-CSRFToken": sentToken },
    });
    if (signal.aborted) return;
    const state = answer && sheet.apply(answer.responseText);
    if (sending !== stamp) return;
    if (state) return settle(item, state);
    if (answer?.status === 413) return settle(item, { code: "too_large", message: messageOf(answer), about: {}, version: Infinity });
    const freshToken = answer?.getResponseHeader("X-CSRFToken");
    const firstTry = token === null;
    token = freshToken ?? token;
    if (freshToken && firstTry) return send({ again: true });
    outbox.trouble = messageOf(answer) ?? "";
    report();
  }

  const isAboutToSave = () => outbox.busy && outbox.trouble === null;

  function report() {
    changed();
    if (!leave || isAboutToSave()) return;
    leave();
    leave = null;
  }

  // A page that overtook a change would show the totals from before it.
  function holdLink(event) {
    if (!event.detail.elt.href || !isAboutToSave()) return;
    event.preventDefault();
    leave = event.detail.issueRequest;
    queue.release();
    send();
  }

  const outbox = {
    queue,
    old,
    /** Whether an answer is awaited. */
    busy: false,
    /** Null while all is well, "" with no signal, or else the server's sentence. */
    trouble: null,
    isEmpty: () => !queue.items().length && !old.waiting().length && !old.held().length,
    send,
    /** Call it first at each update of the sheet. */
    confirm(keys) {
      token = null;
      if (queue.items().some((item) => keys.includes(item.key))) outbox.trouble = null;
      queue.confirm(keys);
    },
  };

  queue.confirm(sheet.state.keys);
  root.addEventListener("htmx:confirm", holdLink);
  window.addEventListener("online", () => send({ again: true }), { signal });
  window.addEventListener("storage", ({ key }) => key?.includes(prefix) && send(), { signal });
  return outbox;
}
