// The counter's pad: taps on the tiles, a keypad for any other amount or a correction, and the list.
import { bindKeypad } from "../../js/pad/keypad.js";
import { filled, formatNumber, numberFault, wholeOf } from "../../js/text.js";
import { createTiles, signed } from "./tiles.js";

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

export default function (root, pad) {
  const page = root.closest(".pad");
  const [list, panel, listKey] = [".counter-tiles", ".counter-amount", "[data-lists]"].map((each) => root.querySelector(each));
  const field = panel.querySelector(".typed");
  const tiles = createTiles(list, root.querySelector("template"));
  const clock = new Intl.DateTimeFormat(document.documentElement.lang, { timeStyle: "short" });
  const calendar = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short" });
  let editing = null;
  let typingFor = null; // The tile that the keypad writes for.
  let keypadTap = null;
  let corrected = null; // The version of the entry that the keypad corrects.

  const tileAt = (target) => editing.tiles?.find(({ id }) => String(id) === target.closest("[data-tile]")?.dataset.tile);
  const describe = ({ seat, name }, points) => ({ entry: { seat, points }, label: `${signed(points)} · ${name}` });

  function type(tile, text = "") {
    typingFor = tile ?? null;
    field.value = text;
    panel.hidden = !tile;
    page.classList.toggle("typing", Boolean(tile));
    panel.querySelector("bdi").textContent = tile?.name ?? "";
  }

  function save() {
    const points = wholeOf(field.value);
    const unreadable = field.value.trim() ? filled(root.dataset.unreadable, { typed: field.value }) : pad.words.numberMissing;
    const fault = Number.isNaN(points) ? unreadable : numberFault(points, editing, pad.words);
    if (fault) return pad.refuse(fault, typingFor.id);
    const { entry, label } = describe(typingFor, points);
    return pad.save(entry, editing.tile ? signed(points) : label, { [typingFor.id]: points });
  }

  function close() {
    const { id } = typingFor;
    type(null);
    pad.edited();
    tiles.focus(id);
  }

  function writeTimes() {
    for (const time of page.querySelectorAll("#rounds time:empty")) {
      const moment = new Date(time.dateTime);
      const isToday = moment.toDateString() === new Date().toDateString();
      time.textContent = `${isToday ? "" : calendar.format(moment)} ${clock.format(moment)}`;
    }
  }

  function refresh() {
    const totals = pad.totals();
    tiles.showNumbers(totals, pad.gathered());
    writeTimes();
    if (!typingFor) return;
    const total = totals[typingFor.id];
    const waiting = corrected && pad.waiting().findLast(({ of }) => of === corrected);
    const after = total + wholeOf(field.value) - (waiting?.points ?? editing.written ?? 0);
    panel.querySelector(".muted").textContent = formatNumber(total) + (Number.isNaN(after) ? "" : ` → ${formatNumber(after)}`);
  }

  // A tile takes the place of Save, so the second half of a double tap would land on it.
  const isSecondTap = ({ timeStamp, clientX, clientY, pointerType }) => pointerType && keypadTap
    && timeStamp - keypadTap.timeStamp < DOUBLE_TAP_MS && Math.hypot(clientX - keypadTap.clientX, clientY - keypadTap.clientY) < SAME_SPOT_PX;

  function count(event) {
    const tile = tileAt(event.target);
    if (tile && !isSecondTap(event)) pad.count(tile.id, Number(event.target.value), (points) => describe(tile, points), editing.most);
  }

  // Browsers send no click while a second finger is on the screen, so a touch counts when it lifts.
  // One that turns into scrolling is cancelled instead.
  list.addEventListener("pointerup", (event) => event.pointerType === "touch" && event.target.matches(".key") && count(event));
  list.addEventListener("touchend", (event) => event.target.matches(".key") && event.cancelable && event.preventDefault());
  list.addEventListener("click", (event) => {
    if (event.target.matches(".key")) count(event);
    if (!event.target.closest(".counter-face") || isSecondTap(event)) return;
    type(tileAt(event.target));
    field.toggleAttribute("data-replaces", false);
    field.focus();
    pad.edited();
  });
  panel.addEventListener("pointerup", (event) => (keypadTap = event));
  listKey.addEventListener("click", () => listKey.setAttribute("aria-pressed", page.classList.toggle("listing")));
  page.addEventListener("click", ({ target }) => target.closest(".counter-tiles") || pad.release());
  document.addEventListener("visibilitychange", pad.release, { signal: pad.signal });
  bindKeypad(panel, pad, () => field, { save, close });

  return {
    draft: () => typingFor && { player: typingFor.id, text: field.value },
    show(data, context, correct) {
      editing = context;
      corrected = correct?.of;
      if (context.tiles) tiles.show(context);
      page.classList.toggle("shared-win", context.won?.length > 1);
      const written = context.tile ? formatNumber(context.written, { useGrouping: false }) : "";
      type(context.tile ?? context.tiles.find(({ id }) => id === data?.player), data?.text ?? written);
      field.toggleAttribute("data-replaces", !data || wholeOf(field.value) === correct?.change?.points);
    },
    refresh,
  };
}
