// The store's documents and the cookies, in IndexedDB.
// The tab that read them last is their only writer. A lock alone would not do: a tab that has lost it
// may be frozen, and wake up with a save under way.
import { nameOf } from "./root.js";

export class TakenOver extends Error {}

const writer = crypto.randomUUID();
let connection = null;

function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(nameOf("games"), 1);
    opening.onupgradeneeded = () => ["documents", "browser"].forEach((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => resolve(Object.assign(opening.result, { onversionchange: disconnect, onclose: disconnect }));
    opening.onerror = () => reject(opening.error);
  });
}

function disconnect() {
  connection?.close();
  connection = null;
}

/** Resolves to what `work` returns, once all that it asked for is on the disk. */
async function transact(work, durability) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction(["documents", "browser"], "readwrite", { durability });
    return await new Promise((resolve, reject) => {
      const result = work(transaction.objectStore("documents"), transaction.objectStore("browser"));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted"));
    });
  } catch (error) {
    disconnect(); // Safari drops the connections of a tab in the background.
    throw error;
  }
}

/** Everything that is stored. From now on, no other tab can write. */
export async function claim() {
  const { names, texts, cookies } = await transact((documents, browser) => {
    browser.put(writer, "writer");
    return { names: documents.getAllKeys(), texts: documents.getAll(), cookies: browser.get("cookies") };
  }, "relaxed");
  const pairs = names.result.map((name, index) => [name, texts.result[index]]);
  return { documents: Object.fromEntries(pairs), cookies: cookies.result ?? {} };
}

/** Stores all of it or none. A document whose text is null is removed. */
export async function commit(writes, cookies) {
  const current = await transact((documents, browser) => {
    const asking = browser.get("writer");
    asking.onsuccess = () => {
      if (asking.result !== writer) return;
      browser.put(cookies, "cookies");
      for (const [name, text] of Object.entries(writes)) {
        if (text === null) documents.delete(name);
        else documents.put(text, name);
      }
    };
    return asking;
  }, "strict");
  if (current.result !== writer) throw new TakenOver();
}
