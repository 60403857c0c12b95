// What the page asks of the server over HTTP.

const PATIENCE_MS = 10_000;

/**
 * Undefined if the server cannot be reached or refuses; the caller asks again later.
 * @param {string} path
 * @param {string} method
 */
async function ask(path, method) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const answer = await fetch(path, { method, signal: giveUp.signal }).catch(() => undefined);
  return answer?.ok ? answer : undefined;
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function fetchJson(path) {
  return (await ask(path, "GET"))?.json().catch(() => undefined);
}

/** Changes when the server is upgraded. */
export async function fetchEdition() {
  return (await ask("/watch/compiled.wasm", "HEAD"))?.headers.get("etag");
}
