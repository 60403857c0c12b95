// A TV or a station stays open for weeks, through upgrades and whatever else goes wrong.
import { poll } from "../../../../../common/web/api.js";

const RESTART_MS = 10_000;

/** Changes when the server is upgraded. */
async function fetchEdition() {
  return (await poll("HEAD", "/engine/edition.txt"))?.headers.get("etag");
}

export class Keeper {
  #edition = fetchEdition();
  #checkedFor = "";

  /**
   * Reloads the page if the server has another one now.
   * @param {string} occasion anything that changes when a connection opens or is refused
   */
  async check(occasion) {
    if (occasion === this.#checkedFor) return;
    this.#checkedFor = occasion;
    // Only pages that came over HTTPS have this, and it lapses whenever the page is hidden.
    navigator.wakeLock?.request("screen").catch(() => undefined);
    const [first, latest] = await Promise.all([this.#edition, fetchEdition()]);
    if (first && latest && first !== latest) location.reload();
    this.#edition = Promise.resolve(first ?? latest);
  }
}

/**
 * It waits for the server, because a browser's own error page would never try again.
 * @param {unknown} cause
 * @returns {string} what to tell the user
 */
export function restartAfter(cause) {
  setInterval(async () => (await fetchEdition()) && location.reload(), RESTART_MS);
  return `The page has stopped (${cause}). It will start again shortly.`;
}
