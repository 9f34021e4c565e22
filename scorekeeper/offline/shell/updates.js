// A new build is fetched in the background and then waits. It comes in here, before the app starts.
const SWITCH_MS = 5000;

/** Call it with the turn in hand, so that no pad is open. Resolves to whether this page is now out of date. */
export async function switchToWaitingBuild() {
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.waiting) return false;
  await new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("controllerchange", resolve);
    registration.waiting.postMessage("take over");
    setTimeout(resolve, SWITCH_MS);
  });
  return true;
}

/** Browsers look by themselves too, but each when it sees fit. */
export async function lookForNewBuild() {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration?.update().catch(() => {}); // With no signal, the next start tries again.
}
