// Requests to the server. docs/http.md describes the routes.

const PATIENCE_MS = 20_000;
const POLL_PATIENCE_MS = 10_000;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 when the server did not answer
   * @param {string} field the one that was wrong, or ""
   */
  constructor(message, status = 0, field = "") {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * path`/api/rooms/${name}`. A name is encoded twice, so that a slash or a dot in it survives the way.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} names
 */
export function path(parts, ...names) {
  const encoded = names.map((name) => encodeURIComponent(name).replaceAll(".", "%2E").replaceAll("%", "%25"));
  return String.raw(parts, ...encoded);
}

/**
 * AbortSignal.timeout, which older phones and TVs lack.
 * @param {number} milliseconds
 */
function abortAfter(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/**
 * Gives the answer's JSON, or throws a Refusal. A file is sent as it is, and may take as long as it needs.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} address
 * @param {object | Blob} [body]
 * @returns {Promise<any>}
 */
export async function api(method, address, body) {
  const request =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), signal: abortAfter(PATIENCE_MS) };
  let answer, contents;
  try {
    answer = await fetch(address, { method, ...request });
    contents = await answer.json();
  } catch {
    throw new Refusal("the server did not answer; check the Wi-Fi, and try again");
  }
  if (!answer.ok) throw new Refusal(contents.error, answer.status, contents.field);
  return contents;
}

/**
 * For one of many: undefined if the server answers 404.
 * @template T
 * @param {Promise<T>} request
 */
export const unlessGone = (request) =>
  request.catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));

/**
 * For a caller that asks again later: undefined if the server cannot be reached or refuses.
 * @param {"GET" | "HEAD"} method
 * @param {string} address
 */
export async function poll(method, address) {
  const answer = await fetch(address, { method, signal: abortAfter(POLL_PATIENCE_MS) }).catch(
    () => undefined,
  );
  return answer?.ok ? answer : undefined;
}

/**
 * Likewise, for the answer's JSON.
 * @param {string} address
 * @returns {Promise<any>}
 */
export async function pollJson(address) {
  return (await poll("GET", address))?.json().catch(() => undefined);
}
