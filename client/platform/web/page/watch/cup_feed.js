// The cups that are on show, asked for again and again.
import { pollJson } from "../../../../../common/web/api.js";

/** @import { Cup } from "../../../../../common/web/cup_types.js" */

/**
 * @param {Cup} cup
 * @param {string} room
 */
const isPlayedIn = ({ stops }, room) => stops.some((stop) => stop.room === room);

/**
 * A podium gives way once another cup has its room.
 * @param {Cup} cup
 * @param {Cup} other
 */
const givesWay = (cup, other) =>
  cup.state === "finished" &&
  (other.id > cup.id || other.state === "running") &&
  cup.stops.some(({ room }) => isPlayedIn(other, room));

export class CupFeed {
  /** @type {Cup[]} */
  #cups = [];
  #askedAt = -Infinity;
  #isAsking = false;
  #onAnswer;

  /** @param {() => unknown} onAnswer the next question waits for it */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  /** @param {string} room or "" for every room's */
  cupsIn(room) {
    return this.#cups.filter((cup) => !room || isPlayedIn(cup, room));
  }

  /**
   * @param {number} now
   * @param {number} seconds how old its answer may be
   */
  keepFresh(now, seconds) {
    if (!this.#isAsking && now - this.#askedAt >= seconds) {
      [this.#askedAt, this.#isAsking] = [now, true];
      void this.#ask().finally(() => (this.#isAsking = false));
    }
  }

  async #ask() {
    /** @type {Cup[] | undefined} */
    const cups = (await pollJson("/api/scoreboards"))?.cups;
    if (!cups) return;
    this.#cups = cups.filter((cup) => !cups.some((other) => givesWay(cup, other)));
    await this.#onAnswer();
  }
}
