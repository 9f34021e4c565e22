// The watching page.
import { keepAwake } from "./awake.js";
import { follow, followRematch } from "./follow.js";
import { createSheet } from "./sheet.js";

export default function (root, signal) {
  const sheet = createSheet(root, signal);
  const trouble = root.querySelector("#trouble");
  follow(root, sheet, signal, (message) => {
    trouble.hidden = message === null;
    trouble.textContent = message || trouble.dataset.noSignal;
  });
  followRematch(root, sheet);
  keepAwake(sheet, signal);
}
