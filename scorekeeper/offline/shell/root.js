/** Where the site is served, ending in a slash. */
export const ROOT = new URL("..", import.meta.url);

/** For a lock, a database or a stored value. Two sites on one host share none. */
export const nameOf = (thing) => `scorekeeper:${ROOT.pathname}:${thing}`;
