// A new build is fetched in the background and then waits. It comes in here, before the app starts.
const SWITCH_MS = 15_000;

/** Call it with the turn in hand, so that no pad is open. `switched()` must load the page again. */
export async function switchToWaitingBuild(switched) {
  navigator.serviceWorker.addEventListener("controllerchange", switched);
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.waiting) return;
  registration.waiting.postMessage("take over");
  await new Promise((resolve) => setTimeout(resolve, SWITCH_MS)); // Should it not come in, this build goes on.
}

/** Browsers look by themselves too, but each when it sees fit. */
export async function lookForNewBuild() {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration?.update().catch(() => {}); // With no signal, the next start tries again.
}
