// A cup on a phone: a button for each that is on, and a sheet with who is up, the table and the podium.
import { pollJson } from "../../../../../common/web/api.js";
import { bracket, podium } from "../../../../../common/web/cup_views.js";
import { byId, h, rebuildOnChange, render, setText } from "../../../../../common/web/dom.js";
import { currentChoice } from "./address.js";
import { CupFeed } from "./cup_feed.js";
import { cupTable, leagueTable, subtitle, whoIsUp } from "./cup_parts.js";
import { closeOnTapOutside } from "./dialogs.js";

/**
 * @import { Cup } from "../../../../../common/web/cup_types.js"
 * @import { League } from "./cup_parts.js"
 */

// A hundred phones may be watching, and the buttons seldom change.
const SECONDS_A_REFRESH = { open: 2, closed: 10 };
const LEAGUE_ROWS = 50;

/**
 * @param {Cup} cup
 * @param {League | undefined} league
 */
function sheet(cup, league) {
  const isBracket = cup.format === "bracket";
  return [
    h("div", { class: "aside" }, cup.state === "finished" ? podium(cup) : whoIsUp(cup)),
    h(
      "div",
      {},
      h("h3", {}, isBracket ? "Bracket" : "Table"),
      h("p", {}, subtitle(cup)),
      isBracket ? bracket(cup.bracket) : cupTable(cup, cup.standings),
      league && [
        h("h3", {}, h("bdi", {}, league.name)),
        h("p", {}, "The season so far"),
        leagueTable(league),
      ],
    ),
  ];
}

export class CupSheet {
  #feed = new CupFeed(() => this.#refresh());
  #dialog = byId("cup-sheet", HTMLDialogElement);
  #cupId = 0;
  /** @type {(League & {id: number}) | undefined} */
  #league;

  constructor() {
    closeOnTapOutside(this.#dialog);
  }

  get #cup() {
    return this.#feed.cupsIn("").find(({ id }) => id === this.#cupId);
  }

  /** @param {number} now */
  update(now) {
    this.#feed.keepFresh(now, SECONDS_A_REFRESH[this.#dialog.open ? "open" : "closed"]);
    const cups = this.#feed.cupsIn(currentChoice().room).map(({ id, name, state }) => ({ id, name, state }));
    rebuildOnChange(byId("cups"), cups, () => cups.map((cup) => this.#button(cup)));
  }

  /** @param {Pick<Cup, "id" | "name" | "state">} cup */
  #button({ id, name, state }) {
    const onclick = () => {
      this.#cupId = id;
      this.#draw();
      this.#dialog.showModal();
    };
    return h(
      "button",
      { "aria-haspopup": "dialog", onclick },
      h("span", { class: "name" }, name),
      h("small", {}, state === "finished" ? "See the podium" : "Table and who is up"),
    );
  }

  async #refresh() {
    if (!this.#dialog.open) return;
    const id = this.#cup?.state === "finished" && this.#cup.league;
    this.#league = id ? await pollJson(`/api/leagues/${id}?limit=${LEAGUE_ROWS}`) : undefined;
    this.#draw();
  }

  #draw() {
    const cup = this.#cup;
    const league = this.#league?.id === cup?.league ? this.#league : undefined;
    if (cup) setText(byId("cup-name"), cup.name);
    render(byId("cup-board"), cup ? sheet(cup, league) : h("p", {}, "This cup is over."));
  }
}
