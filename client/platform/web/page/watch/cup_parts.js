// The parts of a cup that the TV and a phone both show, inside an element of the class "scoreboard".
import { byHeadset, qualifyingPlaces } from "../../../../../common/web/cup_views.js";
import { h } from "../../../../../common/web/dom.js";

/**
 * @import { Cup, Heat, Standing } from "../../../../../common/web/cup_types.js"
 * @typedef {{place: number, name: string, points?: number}} Row
 * @typedef {{name: string, rows: Row[]}} League
 */

/**
 * @param {Row} standing
 * @param {string} className
 */
function row({ place, name, points }, className = "") {
  return h(
    "tr",
    { class: className },
    h("td", {}, place),
    h("td", {}, h("bdi", { class: "name" }, name)),
    h("td", {}, points),
  );
}

/**
 * @param {Cup} cup
 * @param {Standing[]} standings those of its own that are to be shown
 */
export function cupTable(cup, standings) {
  const qualifying = qualifyingPlaces(cup);
  // Points would only confuse an order that the final decided.
  const hasPoints = cup.standings.every(({ final }) => final === null);
  const line = (/** @type {Standing} */ each) =>
    row(
      hasPoints ? each : { place: each.place, name: each.name },
      each.has_left ? "left" : qualifying.has(each.place) ? "qualifies" : "",
    );
  return h("table", { "aria-label": "Table" }, standings.map(line));
}

/** @param {League} league */
export const leagueTable = ({ rows }) =>
  h(
    "table",
    { "aria-label": "League table" },
    rows.map((each) => row(each)),
  );

/**
 * @param {Heat} heat
 * @param {boolean} namesRoom
 */
function lineup({ title, room, players }, namesRoom) {
  const line = (/** @type {Heat["players"][number]} */ { name, station_name, ready }) =>
    h("li", { class: ready ? "ready" : "" }, h("bdi", {}, name), h("bdi", {}, station_name));
  return [
    h("p", {}, title, namesRoom && [" · ", h("bdi", {}, room)]),
    h("ul", {}, byHeadset(players).map(line)),
  ];
}

/** @param {Cup} cup */
export function whoIsUp({ heats, next, stops }) {
  const shown = heats.length > 0 ? heats : next;
  const waiting = heats.length > 0 ? next.flatMap(({ players }) => players) : [];
  return [
    h("h3", {}, heats.length > 0 ? "Up now" : "Up next"),
    ...shown.flatMap((heat) => lineup(heat, stops.length > 1)),
    shown.length === 0 && h("p", {}, "To be announced"),
    waiting.length > 0 &&
      h(
        "p",
        { class: "then" },
        "Then: ",
        waiting.map(({ name }, index) => [index > 0 && ", ", h("bdi", {}, name)]),
      ),
  ];
}

/** @param {Cup} cup */
export function subtitle({ state, format, finalists }) {
  if (state === "finished") return "Final places";
  if (format === "bracket") return "Winners go through";
  return finalists > 0 ? `Points · the top ${finalists} reach the final` : "Points";
}
