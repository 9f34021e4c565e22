// The counting keys: one for each kind of card under the rules of the round that is being entered.

const MOST_COLUMNS = 7; // More do not fit a small phone. They then form rows, and share one minus key.

/** How a column finds its kind. The standard kinds are drawn by the server, by their labels. */
export const columnOf = (kind) => (kind.cards?.length ? kind.key : kind.label);

/** Counts are kept by kind and value, so a kind whose value changes starts again at 0. */
export const countKey = (kind) => `${kind.key}:${kind.points}`;

export function createCountKeys(root) {
  const holder = root.querySelector(".duizenden-kinds");
  const template = root.querySelector("[data-names]");
  const minus = holder.querySelector("[data-key=takeOff]");
  const names = JSON.parse(template.dataset.names);
  const format = new Intl.NumberFormat(document.documentElement.lang);

  function listedColumn(kind) {
    const column = template.content.firstElementChild.cloneNode(true);
    const cards = kind.cards.map((code) => names[code]).join(" ");
    column.dataset.kind = columnOf(kind);
    column.querySelector("span").textContent = cards.replace(/[♣♠♥♦]/g, "$&\ufe0e");
    column.querySelector("b").id = `count-${kind.key}`;
    column.firstElementChild.setAttribute("aria-describedby", `count-${kind.key}`);
    for (const key of column.children) key.setAttribute("aria-label", template.dataset[key.dataset.key].replace("#", cards));
    return column;
  }

  const isTakingOff = () => minus.getAttribute("aria-pressed") === "true";
  const setTakingOff = (on) => minus.setAttribute("aria-pressed", on);
  let shown = null;

  return {
    toggleMinus: () => setTakingOff(!isTakingOff()),
    /** 1, or -1 for the one tap after the shared minus key. */
    takeStep() {
      const step = isTakingOff() ? -1 : 1;
      setTakingOff(false);
      return step;
    },
    show(kinds) {
      if (shown === JSON.stringify(kinds)) return;
      shown = JSON.stringify(kinds);
      for (const column of holder.querySelectorAll("[data-listed]")) column.remove();
      for (const kind of kinds) {
        const column = kind.cards?.length ? listedColumn(kind) : [...holder.children].find(({ dataset }) => dataset.kind === kind.label);
        column.querySelector("small").textContent = format.format(kind.points);
        minus.before(column);
      }
      minus.hidden = kinds.length <= MOST_COLUMNS;
      holder.classList.toggle("in-rows", !minus.hidden);
      setTakingOff(false);
    },
  };
}
