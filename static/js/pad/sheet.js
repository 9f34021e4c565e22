// The parts of the pad that the server draws, and the state that comes with them.
import { parse } from "../request.js";

export function createSheet(root, signal) {
  const scroller = root.querySelector("#sheet");
  const rounds = root.querySelector("#rounds");
  const listeners = [];
  let atEnd = true;

  const read = ({ dataset }) => ({
    ...dataset, ...JSON.parse(dataset.state), labels: JSON.parse(dataset.labels ?? "{}"), about: JSON.parse(dataset.about ?? "{}"),
  });

  function showLatest() {
    sheet.fit();
    scroller.scrollTop = scroller.scrollHeight;
    const leader = sheet.state.finished && scroller.querySelector("thead .crown")?.closest("th");
    const column = leader || scroller.querySelector("thead .next-turn") || scroller.querySelector("thead [aria-current]");
    if (column) scroller.scrollLeft = column.offsetLeft + column.offsetWidth / 2 - scroller.clientWidth / 2;
    showWhereMoreIs();
  }

  function showWhereMoreIs() {
    const toRight = scroller.scrollWidth - scroller.clientWidth - scroller.scrollLeft;
    scroller.classList.toggle("more-left", scroller.scrollLeft > 2);
    scroller.classList.toggle("more-right", toRight > 2);
  }

  function swap(fragment, state) {
    const focused = document.activeElement.id;
    for (const row of [...rounds.rows]) if (row.dataset.round >= state.firstRound) row.remove();
    if (!rounds.querySelector("[data-round]")) sheet.older = { before: state.older };
    const table = fragment.lastElementChild;
    rounds.append(...table.tBodies[0].rows);
    for (const part of [...fragment.children, ...table.tHead.rows]) {
      const old = part.id && document.getElementById(part.id);
      // A part that has not changed stays, and with it a tap that is under way.
      if (!old || old.isEqualNode(part)) continue;
      old.replaceWith(part);
      htmx.process(part);
    }
    root.classList.toggle("finished", state.finished);
    if (state.tabTitle) document.title = state.tabTitle;
    if (focused && document.activeElement === document.body) {
      const again = document.getElementById(focused);
      (again && !again.disabled ? again : scroller).focus({ preventScroll: true });
    }
    sheet.keepLatestInView();
    const told = ["#state", state.finished ? "#result h2" : "#prompt"].map((part) => root.querySelector(part).textContent);
    root.querySelector("#announcer").textContent = told.join(" ");
  }

  const sheet = {
    state: read(root.querySelector("#state")),
    /** `listener(state, before)` runs after each update. */
    onUpdate: (listener) => listeners.push(listener),
    /** Shows an answer of the server unless a newer one came first. Returns its state, if it was an update. */
    apply(html) {
      const fragment = parse(html);
      const carrier = fragment.querySelector("#state");
      if (!carrier) return null;
      const [state, before] = [read(carrier), sheet.state];
      const isNews = state.version > before.version || (state.version === before.version && state.rematch !== before.rematch);
      if (!isNews || signal.aborted) return state;
      sheet.state = state;
      swap(fragment, state);
      for (const listener of listeners) listener(state, before);
      return state;
    },
    keepLatestInView: () => (atEnd ? showLatest() : sheet.fit()),
    fit() {}, // Until columns.js has loaded.
    isAtEnd: () => atEnd,
    followLatest() {
      atEnd = true;
      showLatest();
    },
    /** Keeps a cell in view while the keys below change their height. */
    holdOn(cell) {
      atEnd = false;
      cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    },
  };

  // Where the page of rounds above those on screen ends. It is a new object whenever all rounds were replaced.
  sheet.older = { before: sheet.state.older };

  // Whoever has scrolled up to read is left there.
  scroller.addEventListener("scroll", () => {
    atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
    showWhereMoreIs();
  });
  const resized = new ResizeObserver(sheet.keepLatestInView);
  resized.observe(scroller);
  signal.addEventListener("abort", () => resized.disconnect());
  return sheet;
}
