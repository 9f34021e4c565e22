// Stands in for the network and the server: cookies, redirects, and a disk that every change reaches first.
// One worker keeps the games. Costly work goes to a second, so that no save waits behind it.
import { claim, commit, TakenOver } from "./database.js";
import { startPython } from "./python.js";
import { ROOT } from "./root.js";

const MAX_REDIRECTS = 10;

/** `stored(writes)` hears of each change to the documents, and `isScoring()` says whether a save may come. */
export function startApp({ stored, isScoring }) {
  // It only signs the forms of this visit's pages.
  const settings = { root: ROOT.href, secretKey: crypto.randomUUID() };
  let cookies = {};
  let storedCookies = "";
  let solver = null;
  let solving = 0;

  const keeper = startPython(
    claim().then((found) => {
      cookies = found.cookies;
      storedCookies = JSON.stringify(cookies);
      return { ...settings, documents: JSON.stringify(found.documents) };
    }),
  );

  /** Call it in the keeper's turn. Returns whether the answer's writes are safe. */
  async function store(answer, sentCookies) {
    // A slow answer must not bring back what a quicker one has changed since.
    const fresh = Object.entries(answer.cookies).filter(([name]) => cookies[name] === sentCookies[name]);
    cookies = Object.fromEntries(Object.entries({ ...cookies, ...Object.fromEntries(fresh) }).filter(([, value]) => value));
    const hasWrites = Object.keys(answer.writes).length > 0;
    if (!hasWrites && JSON.stringify(cookies) === storedCookies) return true;
    try {
      await commit(answer.writes, cookies);
    } catch (error) {
      if (error instanceof TakenOver) throw error;
      console.warn(error);
      return !hasWrites;
    }
    storedCookies = JSON.stringify(cookies);
    if (hasWrites) stored(answer.writes);
    return true;
  }

  const askKeeper = (request, signal) =>
    keeper.inTurn(signal, async (ask) => {
      const answer = await ask({ ...request, cookies });
      if (!answer || (await store(answer, cookies))) return answer;
      const refusal = await ask({ ...request, cookies, unstored: true });
      await store(refusal, cookies);
      return refusal;
    });

  async function askSolver(request, signal) {
    solver ??= startPython(Promise.resolve({ ...settings, documents: "null" }));
    const sent = cookies;
    document.documentElement.classList.toggle("shell-solving", ++solving > 0);
    try {
      const answer = await solver.inTurn(signal, (ask) => ask({ ...request, cookies: sent }));
      if (answer) await keeper.inTurn(null, () => store(answer, sent));
      return answer;
    } finally {
      document.documentElement.classList.toggle("shell-solving", --solving > 0);
    }
  }

  async function answerOnce(request, signal) {
    const slow = { ...request, may_be_slow: true };
    // Starting the solver takes longer than most costly work, so it is only worth it beside a pad.
    if (!solver && !isScoring()) return askKeeper(slow, signal);
    // The last is for costly work that turns out to need the games too.
    return (await askKeeper(request, signal)) ?? (await askSolver(slow, signal)) ?? askKeeper(slow, signal);
  }

  return {
    /** Like `fetch`, but resolves to { url, status, headers, body }, the body in bytes. */
    async fetch(address, { method = "GET", headers = {}, body = null, signal } = {}) {
      const encoded = new Request(new URL(address, location), { method, headers, body });
      const ofBrowser = { "accept-language": navigator.languages.join(","), referer: ROOT.href };
      let request = {
        url: encoded.url,
        method,
        headers: { ...Object.fromEntries(encoded.headers), ...ofBrowser },
        body: new Uint8Array(await encoded.arrayBuffer()),
      };
      for (let redirects = 0; redirects < MAX_REDIRECTS; redirects++) {
        const answer = await answerOnce(request, signal);
        const target = answer.status >= 300 && answer.status < 400 && answer.headers.Location;
        if (!target) return { url: request.url, status: answer.status, headers: new Headers(answer.headers), body: answer.body };
        const asGet = answer.status < 307 && { method: "GET", body: new Uint8Array() };
        request = { ...request, ...asGet, url: new URL(target, request.url).href };
      }
      throw new Error("Too many redirects");
    },
    stop() {
      keeper.stop();
      solver?.stop();
    },
  };
}
