// The list of names at set-up: always one blank line, regulars by a tap, and an order that can change.
const membersIn = (text) => text.split(/[,;&+]| (?:and|und|en) /).map((name) => name.trim()).filter(Boolean);

export function nameList(form, changed) {
  const list = form.querySelector(".names");
  const most = () => Number(form.querySelector("[data-most]").dataset.most);
  const inputs = () => [...list.querySelectorAll("[name=player]")];
  const memberInputs = () => [...list.querySelectorAll("[name=members]")];
  const isBlank = (row) => [...row.querySelectorAll("input")].every((input) => !input.value.trim());
  const label = (index) => list.dataset.label.replace("#", index + 1);
  const first = form.elements.first;
  const chosenRow = () => list.children[first.value];
  const texts = (fields) => fields.map((input) => input.value.trim());
  let dissolved = null; // The teams as they were typed, and the players that they became.
  let starterName = null; // Who was to start before the teams were formed.

  function addRow() {
    const row = list.appendChild(list.lastElementChild.cloneNode(true));
    for (const input of row.querySelectorAll("input")) input.value = "";
  }

  function tidy(starter = chosenRow()) {
    if (!isBlank(list.lastElementChild) && list.children.length < most()) addRow();
    while (list.children.length > most() && isBlank(list.lastElementChild)) list.lastElementChild.remove();
    const names = texts(inputs());
    inputs().forEach((input, index) => input.setAttribute("aria-label", label(index)));
    for (const row of list.children) row.classList.toggle("blank", isBlank(row));

    const drawn = first.value === "draw";
    const shown = names.map((name, index) => name || membersIn(memberInputs()[index]?.value ?? "").join(" & "));
    const options = shown.map((name, index) => new Option(name || label(index), index));
    first.replaceChildren(...options.filter((_, index) => shown[index] || (index < 2 && !shown.some(Boolean))), first.lastElementChild);
    first.value = drawn ? "draw" : [...list.children].indexOf(starter);
    if (first.selectedIndex < 0) first.selectedIndex = 0;

    const seated = [...names, ...memberInputs().flatMap((input) => membersIn(input.value))].map((name) => name.toLowerCase());
    for (const chip of form.querySelectorAll("[data-regular]")) {
      chip.hidden = ![...list.children].some(isBlank) || seated.includes(chip.dataset.regular.toLowerCase());
    }
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-regular], [data-move], [data-remove]");
    if (!button) return;
    const row = button.closest("li");
    const starter = first.selectedIndex > 0 ? chosenRow() : null;
    if (!row) {
      const free = inputs().find((input) => isBlank(input.closest("li")));
      if (free) free.value = button.dataset.regular;
    } else if ("move" in button.dataset) {
      if (row.previousElementSibling) row.after(row.previousElementSibling);
    } else {
      for (const input of row.querySelectorAll("input")) input.value = "";
      list.append(row);
    }
    tidy(starter);
    changed();
  });
  list.addEventListener("input", () => tidy());
  list.addEventListener("keydown", (event) => {
    // Enter goes on to the next name. On a blank line it starts the game.
    const next = inputs()[inputs().indexOf(event.target) + 1];
    if (event.key !== "Enter" || event.target.name !== "player" || !event.target.value.trim() || !next) return;
    event.preventDefault();
    next.focus();
  });
  tidy();

  function set(names, members) {
    while (list.children.length < names.length) addRow();
    inputs().forEach((input, index) => (input.value = names[index] ?? ""));
    if (members) memberInputs().forEach((input, index) => (input.value = members[index] ?? ""));
    tidy();
  }

  // Partners sit opposite, so the first half of the names are in different teams.
  function formTeams() {
    const names = texts(inputs()).filter(Boolean);
    const half = names.length / 2;
    starterName = texts(inputs())[first.value];
    if (String(names) === String(dissolved?.players)) set(dissolved.names, dissolved.members);
    else if (half < 2 || half % 1 || texts(memberInputs()).some(Boolean) || names.some((name) => membersIn(name).length > 1)) return;
    else set([], names.slice(0, half).map((name, index) => `${name}, ${names[index + half]}`));
    const team = memberInputs().find((input) => membersIn(input.value).includes(starterName));
    if (team) tidy(team.closest("li"));
  }

  function dissolveTeams() {
    const [names, members] = [texts(inputs()), texts(memberInputs())];
    const typed = members.map(membersIn);
    if (!typed.flat().length) return;
    const teams = names.map((name, row) => (typed[row].length ? typed[row] : [name]));
    const size = Math.max(...teams.map((team) => team.length));
    const players = Array.from({ length: size }, (_, place) => teams.map((team) => team[place])).flat().filter(Boolean);
    dissolved = { names, members, players };
    const starting = teams[first.value] ?? [];
    set(players, []);
    tidy(list.children[players.indexOf(starting.includes(starterName) ? starterName : starting[0])]);
  }

  /** The columns' names and members. A team with none is named after its members. */
  function columns() {
    const members = list.classList.contains("teams") ? memberInputs() : [];
    return inputs().map((input, row) => {
      const typed = members[row]?.value.trim() ?? "";
      return { name: input.value.trim() || membersIn(typed).join(" & "), members: typed };
    }).filter(({ name }) => name);
  }

  return { get: () => inputs().map((input) => input.value), columns, set, tidy, formTeams, dissolveTeams };
}
