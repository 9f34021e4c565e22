// One tab at a time runs the app.
import { nameOf } from "./root.js";

const RELEASE_MS = 700; // After a reload, the page before this one may hold the lock a moment longer.

/** Resolves to whether this tab has the turn. If so, `lost()` runs when another tab takes over. */
export function takeTurn(lost) {
  const steal = sessionStorage.getItem(nameOf("take over")) !== null;
  sessionStorage.removeItem(nameOf("take over"));
  let held = false;
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve((held = true)));
    navigator.locks
      .request(nameOf("turn"), steal ? { steal } : { signal: AbortSignal.timeout(RELEASE_MS) }, hold)
      .catch(() => (held ? lost() : resolve(false)));
  });
}

/** By a reload, because the other tab may have brought in a newer build meanwhile. */
export function takeOver() {
  sessionStorage.setItem(nameOf("take over"), "");
  location.reload();
}
