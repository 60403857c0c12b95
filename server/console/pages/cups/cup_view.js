// One cup. While it runs, staff need only its yellow button.
import { path } from "../../../../common/web/api.js";
import { bracket, podium, qualifyingPlaces } from "../../../../common/web/cup_views.js";
import { h, render } from "../../../../common/web/dom.js";
import { sentence } from "../../../../common/web/format.js";
import { openCard, openCards } from "../../lib/cards.js";
import { attempt, button, emptyState, pageHeading, typed } from "../../lib/controls.js";
import { live } from "../../lib/live.js";
import { openCupSettings, openHeadsets, openLateGuests, openStanding } from "./dialogs.js";
import { Fetched } from "./fetched.js";
import { nextCard, playedCard, seatedCard, seatNext } from "./heats.js";
import { heatName, shapeText } from "./words.js";

/** @import { Cup, Standing } from "../../../../common/web/cup_types.js" */

const TIE_BREAKS = {
  best_places: "ahead on best places",
  latest_round: "ahead on the latest round",
  larger_heat: "ahead, from a larger heat",
  result: "ahead on time or score",
  entry: "level; entered first",
};

/** @param {Cup} cup */
function table(cup) {
  const qualifying = qualifyingPlaces(cup);
  const hasFinal = cup.standings.some(({ final }) => final !== null);
  const titles = [
    ...cup.standings[0].rounds.map((_, index) => `R${index + 1}`),
    ...(hasFinal ? ["Final"] : []),
  ];
  const row = (/** @type {Standing} */ standing) => {
    const { guest, place, name, points, rounds, final, tie_break, has_left } = standing;
    const note = has_left ? "has left" : tie_break && TIE_BREAKS[tie_break];
    const open = () => (cup.state === "running" ? openStanding(cup, standing) : openCard(guest ?? 0));
    const onclick = (/** @type {Event} */ event) => attempt(event.currentTarget ?? document, open);
    return h(
      "tr",
      { "data-key": guest, class: has_left ? "muted" : qualifying.has(place) ? "qualifies" : "" },
      h("td", {}, h("span", { class: "place", "data-place": points > 0 && place }, place)),
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { type: "button", disabled: guest === null, onclick },
          typed(name),
          note && h("small", {}, note),
        ),
      ),
      [...rounds, ...(hasFinal ? [final] : [])].map((each) => h("td", { class: "detail" }, each ?? "–")),
      h("td", {}, h("b", {}, points)),
    );
  };
  const head = h(
    "tr",
    {},
    h("th", {}),
    h("th", {}, "Guest"),
    titles.map((title) => h("th", { class: "detail" }, title)),
    h("th", {}, cup.format === "bracket" ? "Wins" : "Points"),
  );
  return h(
    "article",
    { class: "card", "data-key": "table" },
    h("h2", {}, "Table"),
    h(
      "div",
      { class: "scrolls" },
      h(
        "table",
        { class: "cup-table", "aria-label": "Table" },
        h("thead", {}, head),
        h("tbody", {}, cup.standings.map(row)),
      ),
    ),
    qualifying.size > 0 && h("small", {}, "Those with a yellow ring would reach the final."),
  );
}

/** @param {Cup} cup */
function heading(cup) {
  const isRunning = cup.state === "running";
  const isSeated = cup.heats.some(({ state }) => state !== "done");
  return pageHeading(
    cup.name,
    isRunning && [
      button(`Next ${heatName(cup)}`, () => seatNext(cup), {
        kind: "primary",
        icon: "play",
        disabled: isSeated || cup.problem !== null,
      }),
      button("Add guests", () => openLateGuests(cup)),
      button("Headsets", () => openHeadsets(cup.id)),
    ],
    !isRunning &&
      button("Cards", () => openCards(cup.standings.flatMap(({ guest }) => guest ?? [])), {
        kind: "primary",
      }),
    button("Settings", () => openCupSettings(cup)),
  );
}

/** @param {Cup} cup */
function facts(cup) {
  const league = live.venue.leagues.find(({ id }) => id === cup.league);
  const rooms = [...new Set(cup.stops.map(({ room }) => room))];
  return h(
    "small",
    { class: "facts" },
    [shapeText(cup), ...rooms].map(typed),
    league && h("a", { href: `#cups/league/${league.id}` }, typed(league.name)),
  );
}

/** @param {Cup} cup */
function contents(cup) {
  const played = cup.heats.filter(({ state }) => state === "done").reverse();
  const seated = cup.heats.filter(({ state }) => state !== "done");
  const action =
    cup.state === "finished"
      ? h(
          "article",
          { class: "card", "data-key": "podium" },
          h("h2", {}, "Podium"),
          played.length > 0
            ? podium(cup)
            : h("p", { class: "muted" }, "Nobody played, so nobody has a place."),
        )
      : [...seated.map((heat) => seatedCard(cup, heat)), nextCard(cup)];
  return [
    heading(cup),
    facts(cup),
    cup.problem && h("p", { class: "caution", role: "alert" }, sentence(cup.problem)),
    h(
      "div",
      { class: "cup-columns", "data-key": "now" },
      h("div", { class: "stack" }, action),
      h(
        "div",
        { class: "stack" },
        cup.bracket.length > 0 &&
          h("article", { class: "card scrolls", "data-key": "bracket" }, bracket(cup.bracket)),
        table(cup),
      ),
    ),
    played.length > 0 && [
      h("h2", {}, "Played"),
      h(
        "div",
        { class: "cards small", "data-key": "played" },
        played.map((heat) => playedCard(cup, heat)),
      ),
    ],
  ];
}

/**
 * A running cup comes with the live venue, and a finished one is asked for.
 * @param {HTMLElement} root
 * @param {number} id
 */
export function openCupView(root, id) {
  /** @type {Fetched<Cup>} */
  const fetched = new Fetched();
  const update = () => {
    const running = live.venue.cups.find((cup) => cup.id === id);
    if (running) [fetched.answer, fetched.refusal] = [running, undefined];
    else void fetched.ask(path`/api/cups/${id}`);
    const { answer, refusal } = fetched;
    if (refusal && (refusal.status === 404 || !answer)) {
      render(root, emptyState("cup", "This cup cannot be shown", sentence(refusal.message)));
    } else if (answer) {
      render(root, ...contents(answer));
    }
  };
  return { update };
}
