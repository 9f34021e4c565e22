// What scripts fetch. Requests go through htmx like links and forms, so that one place can reroute them all.

const failures = new Map();

/** The default export of a script, by its path in the static folder. */
export async function load(path) {
  const url = new URL(`../${path}`, import.meta.url);
  const failed = failures.get(path) ?? 0;
  if (failed) url.hash = failed; // Chromium never asks again for an address that it failed to import.
  try {
    return (await import(url)).default;
  } catch (error) {
    failures.set(path, failed + 1);
    throw error;
  }
}

/** Resolves to the XMLHttpRequest, or to null if no answer came. */
export function request(verb, url, { values, headers, timeout = 8000, signal } = {}) {
  // Outside <body>, each request has an element of its own that inherits nothing and outlives a swap.
  const source = document.head.appendChild(document.createElement("meta"));
  source.setAttribute("hx-request", JSON.stringify({ timeout }));
  const abort = () => htmx.trigger(source, "htmx:abort");
  signal?.addEventListener("abort", abort);
  htmx.process(source);
  let answer = null;
  return htmx
    .ajax(verb, url, { source, values, headers, handler: (_, { xhr }) => (answer = xhr) })
    .catch(() => {})
    .then(() => {
      signal?.removeEventListener("abort", abort);
      source.remove();
      return answer;
    });
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** The server's sentence for a request that failed as such, if it was the app that answered. */
export function messageOf(answer) {
  try {
    return JSON.parse(answer.responseText).error.message;
  } catch {
    return null;
  }
}
