// A cup on the TV: its table or bracket, who is to wear which headset, and at the end the podium
// and its league.
import { pollJson } from "../../../../../common/web/api.js";
import { bracket, podium } from "../../../../../common/web/cup_views.js";
import { byId, h, render } from "../../../../../common/web/dom.js";
import { currentChoice } from "./address.js";
import { CupFeed } from "./cup_feed.js";
import { cupTable, leagueTable, subtitle, whoIsUp } from "./cup_parts.js";
import { CEREMONY_SECONDS } from "./director.js";

/**
 * @import { Cup } from "../../../../../common/web/cup_types.js"
 * @import { League } from "./cup_parts.js"
 */

const SECONDS_A_REFRESH = 1; // so that a name which staff hide is gone at once
const SECONDS_A_PAGE = 8;
const SECONDS_A_CUP = 24;
const ROWS_A_PAGE = 12;
const LARGEST_BRACKET = 16;

/**
 * @param {Cup} cup
 * @param {number} now
 */
function pageOf({ standings }, now) {
  const pages = Math.ceil(standings.length / ROWS_A_PAGE);
  const size = Math.ceil(standings.length / pages);
  const first = size * (Math.floor(now / SECONDS_A_PAGE) % pages);
  return standings.slice(first, first + size);
}

/**
 * @param {Cup} cup
 * @param {League | undefined} league to show in place of the cup's own table
 * @param {number} now
 */
function board(cup, league, now) {
  const hasBracket = cup.format === "bracket" && cup.standings.length <= LARGEST_BRACKET;
  const own = () => (hasBracket ? bracket(cup.bracket) : cupTable(cup, pageOf(cup, now)));
  return [
    h(
      "div",
      {},
      h("h2", {}, h("bdi", {}, (league ?? cup).name)),
      h("p", {}, league ? "The season so far" : subtitle(cup)),
      league ? leagueTable(league) : own(),
    ),
    h("div", { class: "aside" }, cup.state === "finished" ? podium(cup) : whoIsUp(cup)),
  ];
}

export class Scoreboard {
  #feed = new CupFeed(() => this.#draw());
  #now = 0;
  /** @type {number[]} */
  #runningIds = [];
  #latestEnd = { id: 0, at: -Infinity };

  /** Since it saw a cup end. */
  get secondsSinceEnd() {
    return this.#now - this.#latestEnd.at;
  }

  /** A TV for one room shows only that room's. */
  get #cups() {
    return this.#feed.cupsIn(currentChoice().room);
  }

  /**
   * @param {number} now
   * @returns {boolean} whether there is a cup to show
   */
  update(now) {
    this.#now = now;
    this.#feed.keepFresh(now, SECONDS_A_REFRESH);
    return this.#cups.length > 0;
  }

  /**
   * Such as "Sam's Cup · Final", or "".
   * @param {string} room
   */
  captionFor(room) {
    const [cup] = this.#feed.cupsIn(room);
    const heat = cup?.heats.find((each) => each.room === room);
    return heat ? `${cup.name} · ${heat.title}` : "";
  }

  async #draw() {
    const [cups, now] = [this.#cups, this.#now];
    const ended = cups.find(({ id, state }) => state === "finished" && this.#runningIds.includes(id));
    if (ended) this.#latestEnd = { id: ended.id, at: now };
    this.#runningIds = cups.filter(({ state }) => state === "running").map(({ id }) => id);
    const cup =
      cups.find(({ id }) => id === this.#latestEnd.id && this.secondsSinceEnd < CEREMONY_SECONDS) ??
      cups[Math.floor(now / SECONDS_A_CUP) % cups.length];
    const isLeaguesTurn =
      cup?.state === "finished" && cup.league && now % SECONDS_A_CUP > SECONDS_A_CUP - SECONDS_A_PAGE;
    const league = isLeaguesTurn
      ? await pollJson(`/api/leagues/${cup.league}?limit=${ROWS_A_PAGE}`)
      : undefined;
    render(byId("scoreboard"), cup && board(cup, league, now));
  }
}
