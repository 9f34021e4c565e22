// A visit: show the last screen, get the turn, start Python, and hand it the page's requests.
import { showNotice } from "./notice.js";
import { startApp } from "./app.js";
import { TakenOver } from "./database.js";
import { askToKeep, markHowSafe } from "./keeping.js";
import { followPlainLinks, showFirstPage } from "./pages.js";
import { forgetScreens, keepScreens, showLastScreen, showNoScreen } from "./screens.js";
import { resumeWhenFree, takeOver, takeTurn } from "./tabs.js";
import { lookForNewBuild, switchToWaitingBuild } from "./updates.js";
import { rerouteRequests } from "./xhr.js";

let app = null;
let stopped = false;

function stop(notice, options) {
  if (stopped) return;
  stopped = true;
  app?.stop();
  showNoScreen();
  htmx.trigger(document.body, "htmx:load"); // Ends the scripts of the page that was there.
  showNotice(notice, options);
}

function giveWay() {
  stop("elsewhere", { button: "take_over", action: takeOver });
  resumeWhenFree();
}

function fail(error) {
  if (error instanceof TakenOver) return giveWay();
  console.error(error);
  stop("failed", { button: "retry", action: takeOver, detail: error.message?.trim().split("\n").at(-1) });
  lookForNewBuild();
}

async function fetchFromApp(url, options) {
  try {
    return await app.fetch(url, options);
  } catch (error) {
    if (error.name !== "AbortError") fail(error);
    throw error;
  }
}

function stored(writes) {
  if (Object.values(writes).includes(null)) forgetScreens(); // They may show what was just erased.
  askToKeep();
}

async function start() {
  document.documentElement.classList.add("scripted");
  showLastScreen();
  showNotice("starting", { progress: true });
  if (!(await takeTurn(giveWay))) return giveWay();
  await switchToWaitingBuild(() => stopped || takeOver());
  if (stopped) return;
  app = startApp({ stored, isScoring: () => document.querySelector(".pad") !== null });
  rerouteRequests(fetchFromApp);
  followPlainLinks(fetchFromApp);
  markHowSafe();
  keepScreens();
  await showFirstPage(fetchFromApp);
  await import(document.getElementById("main-script").href);
  lookForNewBuild();
}

// A page that comes back from the browser's page cache may have lost its turn without hearing of it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
start().catch(fail);
