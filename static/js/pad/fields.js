// A row of number fields, one for each player of a round, of which one is active.
import { element } from "../text.js";

export function createFields(row, moved = () => {}) {
  let active = null;

  // Whatever a field holds when it becomes active gives way to the first key.
  function activate(input, replaces = true) {
    active?.parentElement.classList.remove("active");
    active = input;
    input?.parentElement.classList.add("active");
    if (!input) return;
    input.toggleAttribute("data-replaces", replaces && Boolean(input.value));
    row.scrollLeft = input.parentElement.offsetLeft - row.offsetLeft - (row.clientWidth - input.parentElement.offsetWidth) / 2;
    if (row.contains(document.activeElement)) input.focus({ preventScroll: true });
  }

  function fieldFor(player, text) {
    const input = Object.assign(document.createElement("input"), {
      className: "typed", inputMode: "none", autocomplete: "off", value: text ?? "",
    });
    input.dataset.player = player.id;
    input.classList.toggle("long", input.value.length > 5);
    const label = document.createElement("label");
    label.append(element("span", { className: "who" }, element("bdi", {}, player.name)), input);
    return label;
  }

  const inputs = () => [...row.querySelectorAll("input")];
  const inputOf = (id) => inputs().find((input) => input.dataset.player === String(id));
  row.addEventListener("focusin", ({ target }) => {
    if (target === active || !target.matches("input")) return;
    activate(target);
    moved();
  });

  return {
    active: () => active,
    activate: (id) => activate(inputOf(id) ?? active),
    textOf: (id) => inputOf(id).value.trim(),
    /** `texts` is by player id. With `replaces`, the first key replaces a text instead of adding to it. */
    show(players, texts, { replaces = false, start } = {}) {
      const hadFocus = row.contains(document.activeElement);
      row.replaceChildren(...players.map((player) => fieldFor(player, texts[player.id])));
      activate(inputOf(start) ?? inputs().find((input) => !input.value) ?? inputs()[0], replaces || !inputOf(start));
      if (hadFocus) active?.focus({ preventScroll: true });
    },
    next: () => activate(inputs()[(inputs().indexOf(active) + 1) % inputs().length]),
    /** By player id, or null if nothing is typed. */
    texts() {
      const typed = inputs().filter((input) => input.value);
      return typed.length ? Object.fromEntries(typed.map((input) => [input.dataset.player, input.value])) : null;
    },
    /** Where the keys write, for a draft. */
    place: () => ({ active: active.dataset.player, replaces: "replaces" in active.dataset }),
  };
}

/** The list that the server wants: one item a seat, and null for whoever is not playing. */
export function bySeat(editing, valueOf) {
  const values = Array(editing.seats).fill(null);
  for (const player of editing.players) values[player.seat] = valueOf(player);
  return values;
}
