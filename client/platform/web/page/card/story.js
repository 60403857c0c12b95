// A result in the words that the picture, the certificate and the saved race share.
import { capital, medalsText, ordinal, timeText } from "../../../../../common/web/format.js";

/** @import { GuestCard, Result, Story } from "./card.js" */

export const MEDAL_COLORS = { gold: "#ffc629", silver: "#cfd6e4", bronze: "#e0955a" };

/** @param {Result} result */
export const dateOf = ({ ended_at }) =>
  new Date(1000 * ended_at).toLocaleDateString([], { dateStyle: "long" });

/** @param {{place: number, entrants: number}} standing */
const placeText = ({ place, entrants }) => `${ordinal(place)} of ${entrants}`;

/**
 * @param {Result} result
 * @param {import("../watch/report.js").Card} game
 * @returns {Story["figures"]}
 */
function figuresOf(result, game) {
  const { cup, best, time, medal, entrants } = result;
  return [
    cup && entrants > 1 && { label: `Best ${game.matchName}`, text: placeText(result) },
    best && game.bestLabel
      ? { label: game.bestLabel, text: timeText(best) }
      : { label: game.scoreLabel, text: `${result.score}` },
    medal && { label: "Lap medal", text: capital(medal), color: MEDAL_COLORS[medal] },
    time && time !== best && { label: "Time", text: timeText(time) },
  ]
    .flatMap((figure) => figure || [])
    .slice(0, 3);
}

/**
 * @param {GuestCard} card
 * @param {Result} result
 * @param {import("../watch/report.js").Card} game
 * @returns {Story}
 */
export function storyOf({ name, label, brand }, result, game) {
  const standing = result.cup ?? result;
  const isAlone = standing.entrants === 1;
  const where = result.track ?? game.title;
  return {
    name,
    label,
    brand,
    date: dateOf(result),
    headline: isAlone ? `Solo ${game.matchName}` : placeText(standing),
    occasion: result.cup?.name ?? where,
    place: isAlone ? 0 : standing.place,
    figures: figuresOf(result, game),
    footnote: result.medals ? `${where}: ${medalsText(result.medals)}` : "",
  };
}
