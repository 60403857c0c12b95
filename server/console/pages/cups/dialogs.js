// What staff change in a cup once it has started.
import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { counted } from "../../../../common/web/format.js";
import { openCard } from "../../lib/cards.js";
import { button } from "../../lib/controls.js";
import {
  chips,
  confirmFirst,
  field,
  input,
  mistakeIn,
  numberFrom,
  openDialog,
  openForm,
  stepper,
} from "../../lib/forms.js";
import { guestList } from "../../lib/guest_picker.js";
import { live } from "../../lib/live.js";
import { stationsByName } from "../../lib/venue.js";
import { leagueChips } from "./league.js";
import { headsetNote, toggles } from "./toggles.js";
import { heatName } from "./words.js";

/** @import { Cup, Standing } from "../../../../common/web/cup_types.js" */

const MOST_ROUNDS = 12;

/** @param {Cup} cup */
export function openLateGuests(cup) {
  const isNew = (/** @type {{id: number}} */ { id }) =>
    !cup.standings.some(({ guest, has_left }) => guest === id && !has_left);
  const list = guestList({ name: "guests", label: "Guests", isWanted: isNew });
  const rule =
    cup.format === "bracket"
      ? "A late guest takes the place of a bye, if one is left."
      : "A late guest plays from this round on, with no points for earlier ones.";
  return openForm({
    title: "Add guests",
    action: "Add",
    fields: () => [list.draw(), h("p", { class: "muted" }, rule)],
    async submit() {
      const ids = await list.ids();
      if (ids.length === 0) throw mistakeIn("guests", "type a name");
      for (const id of ids) await api("PUT", path`/api/cups/${cup.id}/guests/${id}`);
    },
  });
}

/** @param {number} id the cup's */
export function openHeadsets(id) {
  const choice = (/** @type {import("../../types.js").Station} */ station) => ({
    label: station.name,
    isOn: station.cup === id,
    note: headsetNote(station),
    disabled: station.cup !== null && station.cup !== id,
    flip: () => api(station.cup === id ? "DELETE" : "PUT", path`/api/cups/${id}/stations/${station.id}`),
  });
  return openDialog("Headsets", (close) => [
    h(
      "p",
      {},
      "Tap one to add it or take it out. To swap a flat one, add the spare first: its guest then moves over.",
    ),
    toggles("In this cup", "stations", stationsByName().map(choice)),
    h("div", { class: "actions" }, button("Done", close, { kind: "primary" })),
  ]);
}

/**
 * @param {Cup} cup
 * @param {Standing} standing
 */
export function openStanding(cup, { guest, name, has_left }) {
  const consequence =
    cup.format === "bracket"
      ? "Their next opponent goes through without playing."
      : "They keep their points, and are in no more heats. They can come back until the final is drawn.";
  return openForm({
    title: has_left ? `Is ${name} back?` : `Has ${name} left?`,
    action: has_left ? "They are back" : "They have left",
    fields: () => h("p", {}, has_left ? `They are up again from this round on.` : consequence),
    moreButtons: () => button("Their card", () => openCard(guest ?? 0)),
    submit: () => api(has_left ? "PUT" : "DELETE", path`/api/cups/${cup.id}/guests/${guest ?? 0}`),
  });
}

/**
 * Ending in the middle of a round costs its points to those who have yet to play in it.
 * @param {Cup} cup
 */
function shortfallText({ standings }) {
  const hasBegun = (/** @type {number} */ round) => standings.some(({ rounds }) => rounds[round] !== null);
  const latest = standings[0].rounds.filter((_, round) => hasBegun(round)).length - 1;
  const owed = standings.filter(({ rounds, has_left }) => !has_left && rounds[latest] === null);
  return owed.length > 0
    ? ` ${counted(owed.length, "guest")} would get no points for round ${latest + 1}.`
    : "";
}

/**
 * @param {Cup} cup
 * @param {() => void} close
 */
function endings(cup, close) {
  const address = path`/api/cups/${cup.id}`;
  const end = async () => {
    const latest = live.venue.cups.find(({ id }) => id === cup.id) ?? cup;
    const consequence = `The table as it stands is the result. A ${heatName(cup)} under way does not count.${shortfallText(latest)}`;
    if (
      await confirmFirst(`End ${cup.name} now?`, consequence, "End it", () => api("POST", `${address}/end`))
    )
      close();
  };
  const remove = async () => {
    const consequence = "Its table and its league points go for good. The leaderboards keep what was played.";
    if (!(await confirmFirst(`Delete ${cup.name}?`, consequence, "Delete", () => api("DELETE", address))))
      return;
    close();
    location.hash = "cups";
  };
  const canEnd = cup.state === "running" && cup.heats.some(({ state }) => state === "done");
  return [canEnd && button("End now", end), button("Delete", remove)];
}

/**
 * Each room that has been closed needs another in its place.
 * @param {Cup} cup
 */
function lostRooms({ id, state, stops }) {
  const isHeld = (/** @type {string} */ room) =>
    live.venue.rooms.some(({ name, held_by_cup }) => name === room && held_by_cup === id);
  const rooms = [...new Set(stops.map(({ room }) => room))];
  return state === "running" ? rooms.filter((room) => !isHeld(room)) : [];
}

/** @param {Cup} cup */
export function openCupSettings(cup) {
  const lost = lostRooms(cup);
  const hasRounds = cup.state === "running" && cup.format !== "bracket";
  const rooms = () =>
    live.venue.rooms
      .filter(({ held_by_cup }) => !held_by_cup || (held_by_cup === cup.id && cup.format !== "bracket"))
      .map(({ name }) => ({ value: name, label: name }));

  /** Only what was changed, so that two tablets do not undo each other. @param {Record<string, string>} values */
  function changes({ name, rounds, league, ...chosen }) {
    const standIn = (/** @type {string} */ room) => chosen[`room.${lost.indexOf(room)}`];
    const stops = cup.stops.map((stop) => (standIn(stop.room) ? { room: standIn(stop.room) } : stop));
    return {
      name: name === cup.name ? undefined : name,
      rounds: hasRounds && rounds !== `${cup.rounds}` ? numberFrom(rounds) : undefined,
      league: league === undefined || league === `${cup.league ?? ""}` ? undefined : Number(league) || null,
      stops: lost.some(standIn) ? stops : undefined,
    };
  }
  return openForm({
    title: "Cup settings",
    action: "Save",
    fields: () => [
      ...lost.map((room, index) => chips(`In place of ${room}`, `room.${index}`, rooms(), null)),
      field("Name", input("name", { value: cup.name })),
      hasRounds && stepper("Rounds", "rounds", { value: cup.rounds, min: 1, max: MOST_ROUNDS }),
      hasRounds && h("small", {}, "Short of time? Fewer rounds bring the end forward."),
      leagueChips(cup.league),
    ],
    moreButtons: (close) => endings(cup, close),
    submit: (values) => api("PATCH", path`/api/cups/${cup.id}`, changes(values)),
  });
}
