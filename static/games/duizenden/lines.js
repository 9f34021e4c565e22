// A player's line of the round, as it was typed: { table, hand }, each of them { text, counts }.
// A table that starts with a sign is the score of the round itself, and then the hand does not count.
// The sums here are only for show: the server reads the texts.

const TERM = /^[-−]?(\d+|\d{1,3}([.,' ]\d{3})+)$/;

export const isSigned = (text) => /^\s*[-−+]/.test(text);
export const isPlain = (line) => isSigned(line.table.text);
export const isBlank = ({ text }) => /^[-−+\s]*$/.test(text);
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** NaN if a term cannot be read. */
export function sumOf(text) {
  const terms = text.split("+").map((term) => term.trim()).filter(Boolean);
  return terms.reduce((sum, term) => sum + (TERM.test(term) ? Number(term.replace("−", "-").replace(/[.,' ]/g, "")) : NaN), 0);
}

export function lineFrom(written = {}) {
  const table = "points" in written ? signed(written.points) : written.table;
  return { table: { text: String(table ?? "") }, hand: { text: String(written.hand ?? "") } };
}

/** The first part that still has to be filled in, if any. */
export const missingIn = (line) => (isPlain(line) ? ["table"] : ["table", "hand"]).find((part) => isBlank(line[part]));

export const scoreOf = (line) => sumOf(line.table.text) - (isPlain(line) ? 0 : sumOf(line.hand.text));

export const toSend = (line) => (isPlain(line) ? { points: line.table.text } : { table: line.table.text, hand: line.hand.text });
