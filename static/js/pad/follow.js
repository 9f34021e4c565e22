// Follows the changes that other phones make, by long polling.
import { messageOf, request } from "../request.js";

const LONGEST_WAIT_MS = 35000;
const RETRY_MS = 1500;

/** `report` hears of each answer: null when all is well, "" for no signal, or the server's sentence. */
export function follow(root, sheet, signal, report) {
  let current = null;

  async function poll(stop) {
    while (!stop.aborted) {
      const values = { since: sheet.state.version, rematch: sheet.state.rematch };
      const answer = await request("GET", `${root.dataset.url}/updates`, { values, timeout: LONGEST_WAIT_MS, signal: stop });
      if (stop.aborted) return;
      const shown = sheet.state;
      const fine = answer?.status === 204 || (answer?.status === 200 && sheet.apply(answer.responseText));
      report(fine ? null : (messageOf(answer) ?? ""));
      if (answer?.status === 404 || answer?.status === 410) return;
      // A server restored from a backup is behind this page.
      if (fine?.version < values.since) return location.reload();
      const stuck = !fine || (answer.status === 200 && sheet.state === shown && shown.version === values.since);
      const pause = Number(answer?.getResponseHeader("Retry-After")) * 1000 || (stuck ? RETRY_MS : 0);
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  // A browser has six connections for a host, so a hidden tab must not hold one.
  function restart() {
    current?.abort();
    if (document.hidden || signal.aborted) return;
    current = new AbortController();
    poll(current.signal);
  }

  document.addEventListener("visibilitychange", restart, { signal });
  window.addEventListener("online", restart, { signal });
  signal.addEventListener("abort", restart);
  restart();
}

/** Moves on when someone starts the rematch, unless `isBusy()` says that something would be left behind. */
export function followRematch(root, sheet, isBusy = () => false) {
  sheet.onUpdate((state, before) => {
    if (state.rematch && !before.rematch && !isBusy()) root.querySelector("#to-rematch")?.click();
  });
}
