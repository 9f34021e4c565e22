// A turn tapped in die by die. It knows no rule: for each throw the server sends a verdict on every
// combination of dice, and this looks it up.
import { messageOf, parse, request } from "../../js/request.js";

const RETRY_MS = 2000;

export function createDiceHelper(root, { signal, changed, oddsChanged, bank, bust }) {
  const part = (selector) => root.querySelector(selector);
  const tables = new Map(); // By address: the server's answer, or null while it is on its way.
  let turn = { kept: [], hand: "" };
  let rules = {};
  let odds = false;
  let adviceShown = null;
  let wanted = null; // An action that was tapped before its table had arrived.

  const address = (more) => `${root.dataset.url}?${new URLSearchParams({ ...rules, kept: turn.kept.join("/"), ...more })}`;

  async function fetchTable(url) {
    tables.set(url, null);
    const answer = await request("GET", url, { signal });
    const table = answer?.status === 200 && parse(answer.responseText).firstElementChild;
    if (table) tables.set(url, { element: table, left: Number(table.dataset.left), scoring: JSON.parse(table.dataset.scoring) });
    else tables.delete(url);
    if (url !== address() || signal.aborted) return;
    if (table) return draw();
    wanted = null;
    if (answer?.status === 422) return part(".verdict").replaceChildren(parse(answer.responseText));
    part(".verdict").textContent = messageOf(answer) ?? root.dataset.noSignal;
    setTimeout(() => !signal.aborted && draw(), RETRY_MS);
  }

  async function drawAdvice() {
    const url = odds ? address({ hand: turn.hand, odds: true }) : null;
    part("[data-dice=odds]").setAttribute("aria-pressed", odds);
    part(".advice").hidden = !odds;
    if (url === adviceShown) return;
    adviceShown = url;
    part(".advice").classList.add("outdated");
    const answer = url && (await request("GET", url, { signal }));
    if (!url || url !== adviceShown) return;
    part(".advice").classList.remove("outdated");
    if ([200, 422].includes(answer?.status)) return part(".advice").replaceChildren(parse(answer.responseText));
    part(".advice").textContent = messageOf(answer) ?? root.dataset.noSignal;
    adviceShown = null;
  }

  /** What the server says of the dice tapped in, or null until its table is here. */
  function lookUp() {
    const table = tables.get(address());
    if (!table) return null;
    const key = turn.hand && (table.scoring[[...turn.hand].sort().join("")] ?? "none");
    const verdict = table.element.querySelector(`[data-dice="${key}"]`);
    return { table, verdict, scoring: /\d/.test(key) ? key : "", mayBank: "mayBank" in verdict.dataset };
  }

  function dieButton(face, index, idle) {
    const button = part(`[data-face="${face}"]`).cloneNode(true);
    button.removeAttribute("data-face");
    button.removeAttribute("aria-disabled");
    button.dataset.index = index;
    button.classList.toggle("idle", idle);
    button.setAttribute("aria-label", root.dataset.remove.replace("#", face) + (idle ? `, ${root.dataset.idle}` : ""));
    return button;
  }

  function draw() {
    if (root.hidden) return;
    if (!tables.has(address())) fetchTable(address());
    const left = tables.get(address())?.left;
    if (turn.hand.length > left) return change({ hand: turn.hand.slice(0, left) });
    const found = lookUp();
    let unmatched = found ? found.scoring : turn.hand;
    const dice = [...turn.hand].map((face, index) => {
      const idle = !unmatched.includes(face);
      unmatched = unmatched.replace(face, "");
      return dieButton(face, index, idle);
    });
    const places = Array.from({ length: (left ?? 0) - dice.length }, () => document.createElement("i"));
    part(".throw").replaceChildren(...dice, ...places);
    part(".verdict").classList.toggle("outdated", !found);
    for (const key of root.querySelectorAll("[data-face]")) key.setAttribute("aria-disabled", turn.hand.length >= (left ?? 6));
    part("[data-dice=throw]").setAttribute("aria-disabled", !found?.scoring);
    part("[data-dice=bank]")?.setAttribute("aria-disabled", !found?.mayBank);
    if (!found) return;
    part(".verdict").replaceChildren(...found.verdict.cloneNode(true).children);
    part(".kept").replaceChildren(...found.table.element.querySelector("[data-kept]").cloneNode(true).children);
    part(".kept").scrollLeft = part(".kept").scrollWidth;
    drawAdvice();
    const action = wanted;
    wanted = null;
    if (action) actions[action]();
  }

  function change(fields) {
    turn = { ...turn, ...fields };
    draw();
    changed(turn);
  }

  const actions = {
    throw() {
      const found = lookUp();
      if (!found) wanted = turn.hand ? "throw" : null;
      else if (found.scoring) change({ kept: [...turn.kept, found.scoring], hand: "" });
    },
    bank() {
      const found = lookUp();
      if (!found) wanted = turn.hand || turn.kept.length ? "bank" : null;
      else if (found.mayBank) bank([...turn.kept, found.scoring].filter(Boolean), found.verdict.dataset.points);
    },
    bust: (key) => bust(turn.kept, key.textContent),
    clear: () => change({ kept: [], hand: "" }),
    odds() {
      odds = !odds;
      drawAdvice();
      oddsChanged(odds);
    },
  };

  function add(face) {
    if (turn.hand.length < (lookUp()?.table.left ?? 6)) change({ hand: turn.hand + face });
  }

  root.addEventListener("click", ({ target }) => {
    const key = target.closest("button");
    if (!key) return;
    const { face, index, backTo, keep, dice } = key.dataset;
    if (face) add(face);
    else if (index) change({ hand: turn.hand.slice(0, index) + turn.hand.slice(Number(index) + 1) });
    else if (backTo) change({ kept: turn.kept.slice(0, backTo), hand: turn.kept[backTo] });
    else if (keep) change({ hand: keep });
    else if (dice) actions[dice](key);
    if (!key.isConnected) part("[data-face]").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    if (!root.offsetParent || event.target.closest("dialog, input, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-6]$/.test(event.key)) add(event.key);
    if (event.key === "Backspace") change({ hand: turn.hand.slice(0, -1) });
  }, { signal });

  return {
    /** Null while no die is tapped in. */
    turn: () => (turn.hand || turn.kept.length ? turn : null),
    show(shown, query, withOdds) {
      [turn, rules, odds, wanted] = [shown ?? { kept: [], hand: "" }, query, withOdds, null];
      draw();
    },
  };
}
