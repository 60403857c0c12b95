// The TV's leaderboard, which turns through the most recently played.
import { pollJson } from "../../../../../common/web/api.js";
import { byId, h } from "../../../../../common/web/dom.js";

/**
 * @typedef {object} Board One of /api/leaderboards.
 * @property {string} title the game's
 * @property {string} name
 * @property {string} subtitle
 * @property {string} label
 * @property {{place: number, name: string, text: string}[]} rows
 */

const PERIODS = { today: "Today", week: "This week", all: "All time" };
const BOARDS_A_PERIOD = 3;
const SECONDS_A_BOARD = 8;
const SECONDS_A_REFRESH = 1;

/**
 * @param {Board} board
 * @param {string} period
 */
function build({ title, name, subtitle, label, rows }, period) {
  const lines = rows.map((row) =>
    h(
      "tr",
      {},
      h("td", {}, String(row.place)),
      h("td", {}, h("span", { class: "name" }, row.name)),
      h("td", {}, row.text),
    ),
  );
  return [
    h("h2", {}, [...new Set([name || title, title])].join(" · ")),
    h("p", {}, [period, subtitle, label].filter(Boolean).join(" · ")),
    h("table", {}, ...lines),
  ];
}

export class Leaderboards {
  #seenSince = NaN;
  #askedAt = -Infinity;
  #isAsking = false;

  /**
   * After each match it starts again from that match's board. It keeps none from before, and asks afresh every
   * second, so that a name which staff hide is gone at once.
   * @param {boolean} isSeen
   * @param {number} now
   */
  update(isSeen, now) {
    if (!isSeen) {
      [this.#seenSince, this.#askedAt] = [NaN, -Infinity];
      return;
    }
    if (Number.isNaN(this.#seenSince)) {
      this.#seenSince = now;
      byId("leaderboard").replaceChildren();
    }
    if (!this.#isAsking && now - this.#askedAt >= SECONDS_A_REFRESH) {
      [this.#askedAt, this.#isAsking] = [now, true];
      const turn = Math.floor((now - this.#seenSince) / SECONDS_A_BOARD);
      void this.#show(turn).finally(() => (this.#isAsking = false));
    }
  }

  /** @param {number} turn */
  async #show(turn) {
    const periods = Object.entries(PERIODS);
    for (let tried = 0; tried < periods.length; tried++) {
      const [period, label] = periods[(turn + tried) % periods.length];
      /** @type {Board[] | undefined} */
      const boards = (await pollJson(`/api/leaderboards?period=${period}&boards=${BOARDS_A_PERIOD}`))?.boards;
      if (!boards) return;
      if (boards.length > 0) {
        byId("leaderboard").replaceChildren(
          ...build(boards[Math.floor(turn / periods.length) % boards.length], label),
        );
        return;
      }
    }
    byId("leaderboard").replaceChildren(
      h("h2", {}, "The leaderboard is empty"),
      h("p", {}, "Finish a game and put your name on it."),
    );
  }
}
