// The form works without this. It keeps the picture and the name lines in step, and prints the page.
const TYPING_PAUSE_MS = 300;

const hasPicture = ({ response }) => Boolean(response?.includes('id="print-result"'));

export default function (form, signal) {
  const refresher = form.querySelector("[data-refresh]");
  const names = form.querySelector(".names");
  let timer = null;
  let current = true;
  let printWanted = false;

  function showNames(count) {
    while (names.children.length < count) {
      const line = names.appendChild(names.firstElementChild.cloneNode(true));
      for (const input of line.children) input.value = "";
      line.firstElementChild.ariaLabel = names.dataset.label.replace("#", names.children.length);
    }
    // A spare line is not sent, and keeps its name for when the count rises again.
    [...names.children].forEach((line, seat) => {
      line.hidden = seat >= count;
      for (const input of line.children) input.disabled = line.hidden;
    });
  }

  function carryToSetup() {
    const link = document.getElementById("to-setup");
    if (!link) return;
    const [query, typed] = [new URLSearchParams(link.search), new FormData(form)];
    const has = (key) => typed.getAll(key).some(Boolean);
    for (const key of ["player", "members", "title", "house_rules"]) {
      query.delete(key);
      if (has(key) || (key === "player" && has("members"))) for (const text of typed.getAll(key)) query.append(key, text);
    }
    link.search = query;
  }

  // What is printed is the picture, so that has to have arrived.
  function printIfReady() {
    if (!printWanted || !current) return;
    printWanted = false;
    if (!showMistake()) print();
  }

  function showMistake() {
    const mistake = document.querySelector("#print-result .error, .print-form .error");
    mistake?.closest("details")?.setAttribute("open", "");
    mistake?.scrollIntoView({ block: "center" });
    return Boolean(mistake);
  }

  function refresh() {
    timer = null;
    htmx.trigger(refresher, "refresh");
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "players") showNames(Number(target.value));
    carryToSetup();
    current = false;
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
    htmx.trigger(refresher, "htmx:abort"); // Its answer would undo this input.
  });
  form.addEventListener("submit", (event) => current && showMistake() && event.preventDefault());
  // An error page has no picture, and would leave no place for the next one.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt !== refresher || hasPicture(detail.xhr)) return;
    detail.shouldSwap = false;
    htmx.trigger(refresher, "htmx:sendError");
  }, { signal });
  refresher.addEventListener("htmx:sendError", () => (printWanted = false));
  refresher.addEventListener("htmx:afterRequest", ({ detail }) => {
    current = !timer && hasPicture(detail.xhr);
    form.querySelector("details:has(.error)")?.setAttribute("open", "");
    printIfReady();
  });
  form.querySelector("[data-print]").addEventListener("click", () => {
    printWanted = true;
    if (!current && !timer) refresh();
    printIfReady();
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
