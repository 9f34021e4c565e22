// A row of number fields, one for each player of a round, of which one is active.
export function createFields(row) {
  let active = null;

  function activate(input) {
    active?.parentElement.classList.remove("active");
    active = input;
    input?.parentElement.classList.add("active");
    if (!input) return;
    row.scrollLeft = input.parentElement.offsetLeft - row.offsetLeft - (row.clientWidth - input.parentElement.offsetWidth) / 2;
    if (row.contains(document.activeElement)) input.focus({ preventScroll: true });
  }

  function fieldFor(player, text, replaces) {
    const input = Object.assign(document.createElement("input"), {
      className: "typed", inputMode: "none", autocomplete: "off", maxLength: 60, value: text ?? "",
    });
    input.dataset.player = player.id;
    if (replaces) input.dataset.replaces = "";
    const label = document.createElement("label");
    label.append(Object.assign(document.createElement("bdi"), { textContent: player.name }), input);
    return label;
  }

  const inputs = () => [...row.querySelectorAll("input")];
  const inputOf = (id) => inputs().find((input) => input.dataset.player === String(id));
  row.addEventListener("focusin", ({ target }) => target !== active && activate(target));

  return {
    active: () => active,
    activate: (id) => activate(inputOf(id)),
    textOf: (id) => inputOf(id).value.trim(),
    /** `texts` is by player id. With `replaces`, the first key replaces a text instead of adding to it. */
    show(players, texts, { replaces = false, start } = {}) {
      const hadFocus = row.contains(document.activeElement);
      row.replaceChildren(...players.map((player) => fieldFor(player, texts[player.id], replaces)));
      activate(inputOf(start) ?? inputs().find((input) => !input.value) ?? inputs()[0]);
      if (hadFocus) active?.focus({ preventScroll: true });
    },
    next: () => activate(inputs()[(inputs().indexOf(active) + 1) % inputs().length]),
    /** By player id, or null if nothing is typed. */
    texts() {
      const typed = inputs().filter((input) => input.value);
      return typed.length ? Object.fromEntries(typed.map((input) => [input.dataset.player, input.value])) : null;
    },
  };
}

/** The list that the server wants: one item a seat, and null for whoever is not playing. */
export function bySeat(editing, valueOf) {
  const values = Array(editing.seats).fill(null);
  for (const player of editing.players) values[player.seat] = valueOf(player);
  return values;
}
