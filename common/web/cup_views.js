// The parts of a cup that the console and the spectator page both show. A page that uses them loads cup_views.css.
import { h } from "./dom.js";

/** @import { BracketRound, Cup, HeatPlayer, Standing } from "./cup_types.js" */

/**
 * Second, first and third, as they stand. A cup that ended early has no step for a guest who never played.
 * @param {Cup} cup
 */
export function podium({ format, standings }) {
  const hasPlayed = (/** @type {Standing} */ { rounds, final }) =>
    format === "bracket" || [...rounds, final].some((place) => place !== null);
  const step = (/** @type {Standing} */ { place, name }) =>
    h("li", { "data-place": place }, h("bdi", {}, name), h("b", {}, place));
  return h(
    "ol",
    { class: "podium", "aria-label": "Podium" },
    standings.slice(0, 3).filter(hasPlayed).map(step),
  );
}

/** @param {BracketRound["ties"][number]} tie */
function tieBox({ is_bye, sides }) {
  const isDecided = sides.some((side) => side?.won);
  const line = (/** @type {(typeof sides)[number]} */ side) =>
    side
      ? h(
          "p",
          { class: side.won ? "won" : isDecided ? "lost" : "" },
          h("bdi", {}, side.name),
          h("b", {}, side.score),
        )
      : h("p", { class: "open" }, is_bye ? "Bye" : "…");
  return h("div", { class: "tie" }, sides.map(line));
}

/** @param {BracketRound[]} rounds */
export function bracket(rounds) {
  const column = (/** @type {BracketRound} */ { title, ties }) =>
    h("section", {}, h("h3", {}, title), h("div", {}, ties.map(tieBox)));
  return h("div", { class: "bracket", role: "group", "aria-label": "Bracket" }, rounds.map(column));
}

/**
 * The places that lead to the final, for as long as it is to come. Those who have left give theirs up.
 * @param {Cup} cup
 */
export function qualifyingPlaces({ state, finalists, standings }) {
  const present =
    state === "running" ? standings.filter(({ has_left, points }) => !has_left && points > 0) : [];
  return new Set(present.slice(0, finalists).map(({ place }) => place));
}

/**
 * In the order of the labels on the shelf.
 * @param {HeatPlayer[]} players
 */
export const byHeadset = (players) =>
  [...players].sort((a, b) =>
    `${a.station_name}`.localeCompare(`${b.station_name}`, undefined, { numeric: true }),
  );
