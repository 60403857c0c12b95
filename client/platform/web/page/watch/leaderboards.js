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
  #turn = 0;
  #shownAt = -Infinity;

  /**
   * After each match it starts again from that match's board.
   * @param {boolean} isSeen
   * @param {number} now
   */
  update(isSeen, now) {
    if (!isSeen) {
      [this.#turn, this.#shownAt] = [0, -Infinity];
    } else if (now - this.#shownAt >= SECONDS_A_BOARD) {
      this.#shownAt = now;
      void this.#show(this.#turn++);
    }
  }

  /**
   * Asked for afresh each time, so that a name which staff have hidden is gone at the next turn.
   * @param {number} turn
   */
  async #show(turn) {
    const periods = Object.entries(PERIODS);
    for (let tried = 0; tried < periods.length; tried++) {
      const [period, label] = periods[(turn + tried) % periods.length];
      /** @type {Board[] | undefined} */
      const boards = (await pollJson(`/api/leaderboards?period=${period}`))?.boards?.slice(
        0,
        BOARDS_A_PERIOD,
      );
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
