// Makes the one file that plays a race with no server: the built player, with the race written into it.
import { Refusal } from "../../../../../common/web/api.js";
import { dateOf } from "./story.js";
import { Studio } from "./studio.js";

const SLOT = '"THE RACE GOES HERE"';

async function fetchPlayer() {
  try {
    const answer = await fetch("/card/player.html");
    if (answer.ok) return await answer.text();
  } catch {
    // The same advice serves.
  }
  throw new Refusal("the server did not answer; check that you are on the venue's Wi-Fi, and try again");
}

/**
 * The race is fetched afresh, so that it has no name that has been hidden since the card was opened.
 * @param {import("./card.js").GuestCard} card
 * @param {import("./card.js").Result} result
 */
export async function raceFile({ name, brand }, result) {
  const { match, seat } = result;
  const player = await fetchPlayer();
  const race = await Studio.use((studio) => studio.fetchRace(match));
  /** @type {import("./card.js").SavedRace} */
  const saved = { title: name, subtitle: `${brand.name} · ${dateOf(result)}`, seat, race };
  // With no "<" in it, no name can end its element.
  const json = JSON.stringify(saved).replaceAll("<", "\\u003c");
  return new Blob([player.replace(SLOT, () => json)], { type: "text/html" });
}
