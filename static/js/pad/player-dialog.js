// What can be done for one player: adjust the total, skip the turn, or name the winner.
import { decimalOf, formatNumber, wholeOf } from "../text.js";
import { bindKeypad } from "./keypad.js";
import { adjustmentOf } from "./waiting-cells.js";

/** `actions` has view(), for the present position, add(item), to send a change, and skip(). */
export default function (root, sheet, signal, words, actions) {
  const signed = (points) => (points >= 0 ? "+" : "") + formatNumber(points);
  let refresh = null;

  /** With `of`, it corrects that adjustment, which gave `points`. `typed` and `message` come from a refusal, and `refused` is its item if that still waits. */
  function open({ player, of, points, reason = "", typed, message = "", refused }) {
    const dialog = root.appendChild(root.querySelector("#player-dialog").content.firstElementChild.cloneNode(true));
    const [choice, field] = [dialog.querySelector("select"), dialog.querySelector(".typed")];
    const { names, columns, seats, version } = sheet.state;
    const correction = () => of && actions.view().shown.find(({ change }) => change.of === of);
    const waiting = correction();
    const closed = new AbortController();
    const chosen = () => Number(choice.value);
    const action = (name) => dialog.querySelector(`[data-does=${name}]`);
    const amount = () => (sheet.state.decimals ? decimalOf : wholeOf)(field.value);

    // The adjustment may be corrected at any time, here or on another phone.
    function given() {
      const cell = of && adjustmentOf(root, of);
      if (cell) ({ points } = JSON.parse(cell.dataset.adjustment));
      return (points ?? 0) + (correction()?.points[player] ?? 0);
    }

    // When the game moves on, a key stays in its place, or its neighbour would slide under the finger.
    function draw({ keepsPlaces } = {}) {
      const view = actions.view();
      action("skip").disabled = view.finished || view.turn.player !== chosen();
      action("win").disabled = view.ended || !sheet.state.mayWin.includes(chosen());
      if (!keepsPlaces) for (const key of [action("skip"), action("win")]) key.hidden = key.disabled;
      if (!field) return;
      const total = { ...sheet.state.scores, ...view.totals }[chosen()];
      const isLives = view.editing?.outBelow >= 0; // They stop at 0, so only the server can count a correction.
      const floored = (each) => (isLives ? Math.max(0, each) : each);
      const result = floored(floored(total) + amount() - given());
      const after = Number.isNaN(result) || (of && (isLives || !adjustmentOf(root, of))) ? "" : ` → ${formatNumber(result)}`;
      dialog.querySelector("[data-result]").textContent = total === null ? "" : formatNumber(floored(total)) + after;
    }

    function send(item, replaces = []) {
      actions.add({ ...item, base: { seats, version, replaces } });
      dialog.close();
    }

    function save() {
      if (!/\d/.test(field.value)) return (dialog.querySelector("[role=alert]").textContent = words.numberMissing);
      const fields = { points: field.value, reason: dialog.querySelector("[name=reason]").value };
      const known = !Number.isNaN(amount());
      send({
        change: of ? { type: "correct", of, ...fields } : { type: "adjust", seat: seats.indexOf(chosen()), ...fields },
        label: `${known ? signed(amount()) : field.value} · ${names[chosen()]}`,
        points: known ? { [chosen()]: amount() - (points ?? 0) } : {},
        draft: { adjustment: { player: chosen(), of, points, reason: fields.reason, typed: field.value } },
      }, [refused, waiting].filter(Boolean).flatMap(({ key, base }) => [key, ...(base.replaces ?? [])]));
    }

    const hasNoColumn = player in names && !columns.includes(player); // They left while their adjustment waited.
    choice.append(...(hasNoColumn ? [player, ...columns] : columns).map((id) => new Option(names[id], id, false, id === player)));
    choice.disabled = Boolean(of);
    choice.addEventListener("change", draw);
    action("close").addEventListener("click", () => dialog.close());
    action("skip").addEventListener("click", (event) => {
      dialog.close();
      actions.skip(event.currentTarget);
    });
    action("win").addEventListener("click", () => {
      send({ change: { type: "end", winners: [seats.indexOf(chosen())] }, label: `${action("win").textContent}: ${names[chosen()]}`, points: {} });
    });
    dialog.addEventListener("close", () => {
      closed.abort();
      dialog.remove();
    });
    htmx.process(dialog);
    dialog.showModal();
    if (field) {
      field.value = typed ?? (of ? formatNumber(given(), { useGrouping: false }) : "");
      field.toggleAttribute("data-replaces", Boolean(field.value));
      dialog.querySelector("[name=reason]").value = typed ? reason : (waiting?.change.reason ?? reason);
      dialog.querySelector("[role=alert]").textContent = message;
      bindKeypad(dialog, { signal: closed.signal, edited: draw }, () => field, { save });
      dialog.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !event.target.matches("input")) return;
        event.preventDefault();
        save();
      });
      field.focus();
      field.select();
    }
    draw();
    // A refused item may get through after all, and must then not be given twice.
    const isSettled = () => refused && !actions.view().standing.some(({ key }) => key === refused.key);
    refresh = () => dialog.open && (isSettled() ? dialog.close() : draw({ keepsPlaces: true }));
  }

  return { open, refresh: () => refresh?.() };
}
