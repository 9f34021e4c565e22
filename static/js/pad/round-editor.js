// The keys of a round in which each player has one number.
import { bySeat, createFields } from "./fields.js";
import { bindKeypad } from "./keypad.js";

export default function (root, pad) {
  const fields = createFields(root.querySelector(".fields"));
  const format = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false });
  let editing = null;

  const firstBlank = () => editing.players.find((player) => !fields.textOf(player.id));

  function save() {
    if (!fields.texts()) return;
    const blank = firstBlank();
    if (!blank) {
      const label = editing.players.map((player) => fields.textOf(player.id)).join(" / ");
      return pad.save({ scores: bySeat(editing, (player) => fields.textOf(player.id)) }, label);
    }
    fields.activate(blank.id);
    pad.say(root.dataset.missing.replace("#", () => blank.name));
  }

  function next() {
    fields.next();
    pad.edited();
  }

  bindKeypad(root, pad, fields.active, { save, next, enter: () => (firstBlank() ? next() : save()) });

  return {
    draft: () => fields.texts() && { texts: fields.texts(), active: fields.active().dataset.player },
    show(data, context, correct) {
      editing = context;
      const written = Object.entries(context.written ?? {}).map(([id, points]) => [id, format.format(points)]);
      const texts = data?.texts ?? Object.fromEntries(written);
      fields.show(context.players, texts, { replaces: Boolean(correct) && !data, start: data?.active ?? correct?.player });
    },
  };
}
