// Holds the queues of a test's pads. It answers each line of JSON on its input with one on its output.
import { createInterface } from "node:readline";

import { entryItem } from "../../static/js/pad/items.js";
import { createQueue } from "../../static/js/pad/queue.js";

const phones = new Map();
let keysMade = 0;
let writes = 0;

function open(name, state) {
  const phone = { stored: phones.get(name)?.stored ?? "[]", state };
  // As in a browser, the order is that of `place`, which an item gets when it is first stored.
  const storage = {
    get: () => JSON.parse(phone.stored).sort((one, other) => one.place - other.place),
    set: (items) => Boolean((phone.stored = JSON.stringify(items.map((item) => ({ place: writes++, ...item }))))),
  };
  phone.queue = createQueue({ storage, state: () => phone.state, newKey: () => `key-${keysMade++}` });
  phones.set(name, phone);
  phone.queue.confirm(state.keys);
}

function update(name, state) {
  const phone = phones.get(name);
  if (state.version <= phone.state.version) return;
  phone.state = state;
  phone.queue.confirm(state.keys);
}

function save(name, entry, gains, draft) {
  const { queue, state } = phones.get(name);
  const view = queue.view();
  return queue.add(entryItem(entry, "", gains, { draft, turn: draft.turn ?? view.turn, state, view }));
}

function run(name, method, ...values) {
  if (method === "open") return open(name, ...values);
  if (method === "update") return update(name, ...values);
  if (method === "save") return save(name, ...values);
  if (method === "close") return phones.delete(name);
  return phones.get(name).queue[method](...values);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(run(...JSON.parse(line)) ?? null));
}
