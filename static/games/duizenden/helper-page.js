// The hand helper. Taps change the hand here at once, so none is lost, and the answer follows from the server.
import { helperAddress, setHelperAddress } from "../../js/helper-address.js";
import { parse, request } from "../../js/request.js";

const RETRY_MS = 3000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 20;

export default function (root, signal) {
  const state = JSON.parse(root.dataset.state);
  const answer = root.querySelector("#answer");
  const keys = [...root.querySelectorAll("[data-add]")];
  let asking = false;
  let retry = null;
  let removal = null; // When and where a card was last taken away.

  const cardsIn = (place) => state[place].split(" ").filter(Boolean);

  function withState(url) {
    const address = new URL(url, location);
    for (const [name, value] of Object.entries(state)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    return address.pathname + address.search;
  }

  // One question at a time. Whatever is tapped meanwhile goes into the next.
  async function ask() {
    if (asking || signal.aborted) return;
    clearTimeout(retry);
    asking = true;
    answer.classList.add("outdated");
    const asked = withState(root.dataset.url);
    const reply = await request("GET", asked, { signal });
    asking = false;
    if (asked !== withState(root.dataset.url)) return ask();
    const panel = reply && parse(reply.responseText).querySelector("[data-answer]");
    root.querySelector("[data-trouble]").hidden = Boolean(panel);
    if (!panel || reply.status === 429) retry = setTimeout(ask, RETRY_MS);
    if (!panel) return;
    answer.replaceChildren(panel);
    answer.classList.remove("outdated");
  }

  function heldCard(place, code) {
    const button = root.querySelector("template").content.firstElementChild.cloneNode(true);
    button.dataset.remove = place;
    button.append(keys.find((key) => key.dataset.add === code).firstElementChild.cloneNode(true));
    return button;
  }

  function draw() {
    const seen = [...cardsIn("hand"), ...cardsIn("top")];
    for (const key of keys) {
      // Unlike `disabled`, this leaves the focus where it is.
      key.disabled = false;
      key.setAttribute("aria-disabled", seen.filter((code) => code === key.dataset.add).length >= key.dataset.copies);
    }
    for (const holder of root.querySelectorAll("[data-held]")) {
      holder.replaceChildren(...cardsIn(holder.dataset.held).map((code) => heldCard(holder.dataset.held, code)));
    }
    for (const key of root.querySelectorAll("[data-toggle]")) key.setAttribute("aria-pressed", Boolean(state[key.name]));
    for (const field of root.querySelector("[data-typed]").elements) {
      if (field.name in state && !("unread" in field.dataset)) field.value = state[field.name];
    }
    root.querySelector("button[name=opened]")?.toggleAttribute("hidden", !state.top);
  }

  const taps = {
    add({ dataset }) {
      if (state.pick_top) Object.assign(state, { top: dataset.add, pick_top: "" });
      else state.hand = [...cardsIn("hand"), dataset.add].join(" ");
    },
    remove(key) {
      const at = [...key.parentElement.children].indexOf(key);
      state[key.dataset.remove] = cardsIn(key.dataset.remove).filter((_, index) => index !== at).join(" ");
    },
    toggle: (key) => (state[key.name] = state[key.name] ? "" : key.dataset.toggle),
    clear() {
      for (const name of Object.keys(state)) state[name] = "";
      for (const field of root.querySelectorAll("[data-unread]")) delete field.dataset.unread;
    },
  };

  // Once a card has gone, the next one or a key slides under the finger.
  const isSecondTap = ({ clientX, clientY }) => removal && performance.now() - removal.at < DOUBLE_TAP_MS
    && Math.hypot(clientX - removal.clientX, clientY - removal.clientY) < DOUBLE_TAP_PX;

  // Text that was refused, or not yet looked up, outlasts taps on the cards.
  root.querySelector("[data-typed]").addEventListener("input", ({ target }) => target.toggleAttribute("data-unread", Boolean(target.value)));

  root.addEventListener("click", (event) => {
    const key = event.target.closest("button");
    const tap = key && Object.keys(taps).find((name) => name in key.dataset);
    if (!tap) return;
    event.preventDefault();
    if (key.getAttribute("aria-disabled") === "true" || isSecondTap(event)) return;
    removal = tap === "remove" && event.detail ? { at: performance.now(), clientX: event.clientX, clientY: event.clientY } : null;
    taps[tap](key);
    draw();
    if (!key.isConnected) (root.querySelector("[data-remove=hand]") ?? root.querySelector(":checked")).focus({ preventScroll: true });
    setHelperAddress(root, withState(helperAddress(root)));
    ask();
  }, true);
}
