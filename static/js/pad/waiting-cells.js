// Draws the waiting changes over the sheet: each in its player's column, with a provisional total.
import { element, formatNumber } from "../text.js";
import { isAdjustment, isCount, sameTurn } from "./projection.js";

const MARKS = ["covered", "taken-back", "next-turn", "replaced"];

/** The cell or row of the saved entry with that version. */
export const carrierOf = (root, version) => root.querySelector(`[data-correct^='{"of":${version},']`);

/** The button of the saved adjustment with that version. */
export const adjustmentOf = (root, version) => root.querySelector(`[data-adjustment^='{"of":${version},']`);

/** The sheet's data for the saved entry with version `of`, or else for the one in `turn`. */
export function savedEntry(root, of, turn) {
  const carriers = of ? [carrierOf(root, of)] : root.querySelectorAll(`[data-correct*='"at":${turn.at},']`);
  return [...carriers].map((each) => each && JSON.parse(each.dataset.correct)).find((each) => of || sameTurn(each, turn));
}

/** A waiting correction counts against what the sheet holds now, which may have changed since it was tapped. */
export function againstSheet(root, item) {
  const { replaced, base, draft } = item;
  const saved = replaced && savedEntry(root, replaced.of, base.turn);
  if (saved) return { ...item, replaced: { ...replaced, points: saved.points } };
  const { of, player, points } = draft?.adjustment ?? {};
  const cell = of && player in item.points && adjustmentOf(root, of);
  return cell ? { ...item, points: { [player]: item.points[player] + points - JSON.parse(cell.dataset.adjustment).points } } : item;
}

export function createWaitingCells(root, sheet, words) {
  const rounds = root.querySelector("#rounds");
  const headings = () => [...root.querySelectorAll("#sheet thead tr:first-child > *")].slice(1);
  const hasColumns = () => sheet.state.hasColumns && headings().length === sheet.state.columns.length;
  const seatOf = (player) => sheet.state.columns.indexOf(Number(player));
  const figure = (total) => (total === null ? "…" : formatNumber(total));

  function clear() {
    for (const drawn of root.querySelectorAll(".paper .waiting, .paper .waiting-row")) drawn.remove();
    for (const marked of root.querySelectorAll(MARKS.map((mark) => `.paper .${mark}`).join())) marked.classList.remove(...MARKS);
  }

  function addRow(round, cells) {
    // Only the server knows a round's name. Among names such as 3, 4 and 5, its number would pass for one.
    const label = rounds.querySelector(".round-name") ? null : round;
    const number = element("th", { className: "round", scope: "row" }, element("span", {}, label ?? ""));
    const row = element("tr", { className: "waiting-row" }, number, ...cells);
    if (round) row.dataset.waitingRound = round;
    return rounds.appendChild(row);
  }

  const emptyCells = () => sheet.state.columns.map(() => element("td"));

  function cellAt(round, player) {
    const find = (each) => rounds.querySelector(`[data-round="${each}"]:not(.adjustment), [data-waiting-round="${each}"]`);
    for (let each = sheet.state.round; each <= round; each++) if (!find(each)) addRow(each, emptyCells());
    return find(round)?.cells[seatOf(player) + 1 || -1];
  }

  function cover(cell, item, player, text) {
    if (!cell) return;
    const isRepeat = cell.parentElement.matches('[data-round="1"], [data-waiting-round="1"]') && item.totals[player] === (item.points?.[player] ?? 0);
    const total = player in item.totals && !isRepeat ? [" ", element("span", { className: "total" }, figure(item.totals[player]))] : [];
    const button = element("button", { type: "button", className: "cell waiting", disabled: isAdjustment(item) || isCount(item) },
      element("b", {}, text), ...(item.open ? total : []), element("span", { className: "unseen" }, `, ${words.waiting}`));
    Object.assign(button.dataset, { waiting: item.key, player });
    cell.classList.add("covered");
    cell.append(button);
  }

  const isByColumn = (item) => hasColumns() && item.points && item.draft?.data && Object.keys(item.points).length > 0;

  function drawTurn(item, cell, player) {
    const points = item.points?.[player];
    const isSkip = item.change.type === "skip" || item.change.skip;
    const isKnown = points > 0 || (points && item.totals[player] !== null);
    cover(cell, item, player, isSkip ? words.skipped : isKnown ? formatNumber(points) : item.text);
  }

  function drawRound(item, row) {
    for (const [player, points] of Object.entries(item.points)) cover(row.cells[seatOf(player) + 1 || -1], item, player, formatNumber(points));
  }

  function drawLine(item) {
    const cell = element("td", { colSpan: headings().length });
    addRow(null, [cell]);
    cover(cell, item, "", item.label);
  }

  function draw(item, view) {
    const { turn } = item.base;
    const carrier = item.correct && carrierOf(root, item.correct.of);
    if (carrier?.tagName === "TD") return drawTurn(item, carrier, item.correct.player);
    if (carrier && isByColumn(item)) return drawRound(item, carrier);
    carrier?.classList.add("taken-back");
    if (!turn || item.correct || !hasColumns()) return drawLine(item);
    if (turn.player !== null) return drawTurn(item, cellAt(turn.at, turn.player), turn.player);
    const row = isByColumn(item) && cellAt(view.round + turn.at - view.firstTurn.at, sheet.state.columns[0])?.parentElement;
    if (row) drawRound(item, row);
    else drawLine(item);
  }

  function drawRedone({ type, label }) {
    const { at, player } = sheet.state.turn;
    if (player === null || !hasColumns() || !["entry", "skip"].includes(type)) return;
    cellAt(at, player)?.append(element("span", { className: "cell waiting" }, element("b", {}, label.split(" · ")[0])));
  }

  function drawTotals(totals) {
    for (const [player, total] of Object.entries(totals)) {
      const standing = hasColumns() && headings()[seatOf(player)]?.querySelector(".standing");
      if (!standing) continue;
      standing.classList.add("replaced");
      standing.after(element("span", { className: "provisional waiting" }, figure(total), element("span", { className: "unseen" }, `, ${words.waiting}`)));
    }
  }

  return {
    clear,
    show(view) {
      const focused = document.activeElement.dataset.waiting;
      clear();
      const ahead = view.shown.length + view.takenBack.length > 0 || Boolean(view.redone) || (view.ended && view.finished);
      root.classList.toggle("ahead", ahead);
      if (!ahead) return;
      // A correction that is undone or redone leaves its cell out of date.
      for (const version of [...view.takenBack.map((change) => change.of ?? change.version), view.redone?.of]) {
        (carrierOf(root, version) ?? adjustmentOf(root, version)?.parentElement)?.classList.add("taken-back");
      }
      if (view.redone) drawRedone(view.redone);
      for (const item of view.shown) draw(item, view);
      drawTotals(view.totals);
      if (view.turn.player !== null && !view.finished && hasColumns()) {
        headings()[seatOf(view.turn.player)]?.classList.add("next-turn");
        cellAt(view.turn.at, view.turn.player)?.classList.add("next-turn");
      }
      if (focused) rounds.querySelector(`[data-waiting="${focused}"]`)?.focus({ preventScroll: true });
    },
  };
}
