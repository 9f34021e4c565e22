// Draws the round that is being entered: a key for each player, the two fields and the counts.
import { columnOf, countKey } from "./count-keys.js";
import { isPlain, isSigned, missingIn, scoreOf, sumOf } from "./lines.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function keyFor(name, className, data) {
  const key = make("button", { type: "button", className });
  key.appendChild(make("span", { className: "who" })).append(make("bdi", { textContent: name }));
  Object.assign(key.dataset, data);
  return key;
}

/** A card that was counted can be taken off again, and so can one out of a value that was there before. */
function mayTakeOff({ text, counts = {} }, kind, kinds) {
  const added = kinds.reduce((sum, each) => sum + Math.max(0, counts[countKey(each)] ?? 0) * each.points, 0);
  return !isSigned(text) && (counts[countKey(kind)] > 0 || (kind.points > 0 && sumOf(text) - added >= kind.points));
}

export function createView(root) {
  const words = JSON.parse(root.dataset.words);
  const row = root.querySelector("[data-players]");
  const inputs = { table: root.querySelector("[name=table]"), hand: root.querySelector("[name=hand]") };
  const format = new Intl.NumberFormat(document.documentElement.lang);

  const number = (points) => (Math.abs(points) < 1e7 ? format.format(points || 0).replace("-", "−") : "?");
  const score = (line) => number(scoreOf(line));

  function drawPlayers(round) {
    for (const key of row.children) {
      const line = round.lines[key.dataset.player];
      const active = key.dataset.player === String(round.player);
      key.lastChild.textContent = !missingIn(line) ? score(line) : line.table.text || line.hand.text ? "…" : "";
      key.setAttribute("aria-pressed", active);
      if (active) row.scrollLeft = key.offsetLeft - row.offsetLeft - (row.clientWidth - key.offsetWidth) / 2;
    }
  }

  function drawFields(round, name) {
    const line = round.lines[round.player];
    const hadFocus = Object.values(inputs).includes(document.activeElement);
    for (const [part, input] of Object.entries(inputs)) {
      const { text } = line[part];
      const word = words[isPlain(line) && part === "table" ? "points" : part];
      const label = input.parentElement;
      if (input.value !== text) input.value = text;
      input.classList.toggle("long", text.length > 7);
      input.scrollLeft = input.scrollWidth;
      input.toggleAttribute("data-replaces", part === round.part && round.replaces);
      input.setAttribute("aria-label", `${word}: ${name}`);
      label.hidden = part === "hand" && isPlain(line) && !text;
      label.classList.toggle("unused", part === "hand" && isPlain(line));
      input.disabled = part === "hand" && isPlain(line);
      label.classList.toggle("active", part === round.part);
      label.querySelector("span").textContent = word;
      label.querySelector("b").textContent = /\d\+/.test(text) ? number(sumOf(text)) : "";
    }
    if (!hadFocus) return;
    inputs[round.part].focus({ preventScroll: true });
    if (round.replaces) inputs[round.part].select();
  }

  function drawCounts(round, kinds) {
    const field = round.lines[round.player][round.part];
    root.querySelector("[data-typing]").hidden = round.counting;
    root.querySelector("[data-counting]").hidden = !round.counting;
    for (const column of root.querySelectorAll("[data-kind]")) {
      const kind = kinds.find((each) => columnOf(each) === column.dataset.kind);
      const cards = (kind && field.counts?.[countKey(kind)]) ?? 0;
      column.hidden = !kind;
      column.querySelector("b").textContent = `${number(cards)}×`;
      column.lastElementChild.setAttribute("aria-disabled", !kind || !mayTakeOff(field, kind, kinds));
    }
  }

  return {
    inputs,
    mayTakeOff,
    score,
    seat(players) {
      row.replaceChildren(...players.map(({ id, name }) => keyFor(name, "", { key: "player", player: id })));
      for (const key of row.children) key.append(make("b"));
      for (const { id, name } of players) root.querySelector(`[data-key=wentOut][data-id="${id}"] bdi`)?.replaceChildren(name);
    },
    draw(round, editing) {
      drawPlayers(round);
      drawFields(round, editing.players.find(({ id }) => id === round.player).name);
      drawCounts(round, editing.kinds);
    },
    /** The answers to "Who went out?". */
    offer(players) {
      const answers = root.querySelector("[data-nobody]");
      const choices = [...players, { name: answers.dataset.nobody, id: "" }];
      answers.replaceChildren(...choices.map(({ name, id }) => keyFor(name, "chip", { key: "wentOut", id })));
    },
  };
}
