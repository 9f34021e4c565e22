// One tab at a time runs the app.
import { nameOf } from "./root.js";

// After a reload, the page before this one may hold the lock a moment longer.
const TRIES = 4;
const PAUSE_MS = 200;

function tryLock(options, lost) {
  return new Promise((resolve) => {
    const hold = (lock) => (lock ? new Promise(() => resolve(true)) : resolve(false));
    navigator.locks.request(nameOf("turn"), options, hold).catch(lost);
  });
}

/** Resolves to whether this tab has the turn. If so, `lost()` runs when another tab takes over. */
export async function takeTurn(lost) {
  const steal = sessionStorage.getItem(nameOf("take over")) !== null;
  sessionStorage.removeItem(nameOf("take over"));
  // Not a request with a timeout: a slow phone may take longer than that to grant a lock that is free.
  for (let tries = 0; tries < TRIES; tries++) {
    if (await tryLock(steal ? { steal } : { ifAvailable: true }, lost)) return true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  return false;
}

/** Starts afresh when the player comes back to this tab and the other one has gone. */
export function resumeWhenFree() {
  document.addEventListener("visibilitychange", async () => {
    const { held } = await navigator.locks.query();
    if (!document.hidden && !held.some((lock) => lock.name === nameOf("turn"))) location.reload();
  });
}

/** By a reload, because the other tab may have brought in a newer build meanwhile. */
export function takeOver() {
  sessionStorage.setItem(nameOf("take over"), "");
  location.reload();
}
