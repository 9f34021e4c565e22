// A likeness of the last screen, and of the home page, to show while Python starts.
import { nameOf, ROOT } from "./root.js";

const QUIET_MS = 400;
const MAX_LENGTH = 500_000; // The pad's drafts and outbox need the rest of the room.

const isHome = () => location.pathname === ROOT.pathname;
const keyOfHere = () => nameOf(isHome() ? "home screen" : "last screen");
const address = () => location.pathname + (isHome() ? "" : location.search);

function keepScreen() {
  const page = document.querySelector("#page[data-started]");
  if (!page) return;
  const copy = page.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("[data-started], [data-module], [style], dialog")]) {
    for (const name of ["data-started", "data-module", "style", "open"]) element.removeAttribute(name);
  }
  const scrolled = [...page.querySelectorAll("[id]")].filter((each) => each.scrollTop || each.scrollLeft);
  const screen = JSON.stringify({
    address: address(),
    html: copy.outerHTML,
    scrolled: scrolled.map(({ id, scrollTop, scrollLeft }) => ({ id, scrollTop, scrollLeft })),
  });
  try {
    localStorage.removeItem(keyOfHere());
    localStorage.setItem(nameOf("language"), page.lang);
    if (screen.length < MAX_LENGTH) localStorage.setItem(keyOfHere(), screen);
  } catch {
    // With no room, the next start merely shows the notice alone.
  }
}

/** Keeps the screen when it is left, and also once it is at rest, since a phone may end the browser unasked. */
export function keepScreens() {
  let timer = null;
  new MutationObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(keepScreen, QUIET_MS);
  }).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", keepScreen);
  addEventListener("pagehide", keepScreen);
}

export function forgetScreens() {
  for (const name of ["home screen", "last screen"]) localStorage.removeItem(nameOf(name));
}

export function showLastScreen() {
  const screen = JSON.parse(localStorage.getItem(keyOfHere()));
  if (screen?.address !== address()) return showNoScreen();
  document.body.innerHTML = screen.html;
  for (const name of ["inert", "hx-disable"]) document.getElementById("page").setAttribute(name, "");
  for (const { id, ...position } of screen.scrolled) Object.assign(document.getElementById(id), position);
}

/** Leaves only the language, for the notices. */
export function showNoScreen() {
  const lang = localStorage.getItem(nameOf("language")) ?? "";
  document.body.replaceChildren(Object.assign(document.createElement("div"), { id: "page", lang }));
}
