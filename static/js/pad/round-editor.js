// The keys of a round in which each player has one number.
import { decimalOf, formatNumber, numberFault } from "../text.js";
import { bySeat, createFields } from "./fields.js";
import { bindKeypad } from "./keypad.js";

/**
 * A game may vary it. `contextOf(editing)` gives what the fields are made from, `blankOf(player)` the text that a
 * blank field stands for, `faultOf(points)` a refusal of the whole round, and `entryOf(textOf)` the entry.
 * `keys` adds keys, and `shown()` runs when the fields were made anew.
 */
export default function (root, pad, game = {}) {
  const fields = createFields(root.querySelector(".fields"), pad.edited);
  let editing = null;

  const textOf = (player) => fields.textOf(player.id) || (game.blankOf?.(player) ?? "");
  const isComplete = () => editing.players.every((player) => fields.textOf(player.id));

  function faultOf(player) {
    const typed = textOf(player);
    if (!/[\d½]/.test(typed)) return root.dataset.missing.replace("#", () => player.name);
    return numberFault(decimalOf(typed), editing, pad.words);
  }

  function save() {
    if (!fields.texts()) return;
    const faulty = editing.players.find(faultOf);
    if (!faulty) {
      const points = Object.fromEntries(editing.players.map((player) => [player.id, decimalOf(textOf(player))]));
      const fault = game.faultOf?.(points);
      if (fault) return pad.refuse(fault);
      const label = editing.players.map((player) => (Number.isNaN(points[player.id]) ? textOf(player) : formatNumber(points[player.id])));
      return pad.save(game.entryOf?.(textOf) ?? { scores: bySeat(editing, textOf) }, label.join(" / "), points);
    }
    activate(faulty.id);
    pad.refuse(faultOf(faulty), faulty.id);
  }

  function activate(player) {
    fields.activate(player);
    pad.edited();
  }

  function next() {
    fields.next();
    pad.edited();
  }

  // Enter passes over blank fields, and saves from the last one if they all stand for a number.
  function enter() {
    const isLast = fields.place().active === String(editing.players.at(-1).id);
    if (isComplete() || (isLast && editing.players.every(textOf))) save();
    else next();
  }

  bindKeypad(root, pad, fields.active, { save, next, enter, ...game.keys });

  return {
    draft: () => fields.texts() && { texts: fields.texts(), ...fields.place() },
    show(data, context, correct, { keepsPlace }) {
      editing = game.contextOf?.(context) ?? context;
      const written = Object.entries(context.written ?? {}).map(([id, points]) => [id, formatNumber(points, { useGrouping: false })]);
      const texts = data?.texts ?? Object.fromEntries(written);
      const start = data?.active ?? (keepsPlace ? fields.place().active : correct?.player);
      fields.show(editing.players, texts, { replaces: !data || data.replaces, start });
      game.shown?.();
    },
    fields,
    activate,
    refused: (code, { player }) => activate(player),
  };
}
