// How safe the games are in this browser. The home page's note shows what the marks on <html> allow.
let asked = false;

const mark = (persisted) => document.documentElement.toggleAttribute("data-evictable", !persisted);

export async function markHowSafe() {
  // Only Safari has `standalone`, which is true on the home screen.
  document.documentElement.toggleAttribute("data-safari", navigator.standalone === false);
  mark(await navigator.storage?.persisted?.());
}

/** Firefox asks the user, so this waits until there is something to keep. */
export async function askToKeep() {
  if (asked) return;
  asked = true;
  mark(await navigator.storage?.persist?.());
}
