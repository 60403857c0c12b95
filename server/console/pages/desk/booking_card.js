import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { clock, moment, sentence } from "../../../../common/web/format.js";
import { badge, button, toast, typed, waitOutDoubleTap } from "../../lib/controls.js";
import { chips, mistakeIn, openForm } from "../../lib/forms.js";
import { live } from "../../lib/live.js";
import { gameNamed, hasMatchOn, roomChoices } from "../../lib/venue.js";
import { handicapLabel, openHandicaps, openMessage } from "../headsets/dialogs.js";
import { startButton } from "../rooms/match.js";
import { nextTurn, openParty, waitingIn } from "./party.js";

/** @typedef {import("../../types.js").Booking} Booking */

const EXTRA_MINUTES = 5;
const NEARLY_OVER_SECONDS = 120;

/** @param {Booking} booking */
const stationsOf = ({ id }) => live.venue.stations.filter(({ booking }) => booking === id);

/** @param {Booking} booking */
const roomsOf = (booking) =>
  live.venue.rooms.filter(({ name }) => stationsOf(booking).some(({ room }) => room === name));

/** @param {Booking} booking */
function openEnding(booking) {
  const names = booking.players.map(({ name }) => name).join(", ");
  const room = roomsOf(booking).find(hasMatchOn);
  const ways = room && [
    { value: "later", label: `After this ${gameNamed(room.game).match_name}` },
    { value: "now", label: "Right now" },
  ];
  return openForm({
    title: "End this booking?",
    action: "End booking",
    isFinal: true,
    fields: () => [
      h("p", {}, "The time that is left is lost, and the headsets go back to staging: ", typed(names), "."),
      ways && chips("When", "when", ways, booking.state === "ending" ? "now" : "later"),
    ],
    submit: ({ when }) => api("POST", path`/api/bookings/${booking.id}/end`, { at_once: when === "now" }),
  });
}

/** @param {Booking} booking */
function openMove(booking) {
  return openForm({
    title: "Move the group",
    action: "Move",
    fields: () => chips("To", "room", roomChoices("Staging"), null),
    async submit({ room }) {
      if (room === undefined) throw mistakeIn("room", "choose where to");
      await api("POST", path`/api/bookings/${booking.id}/move`, { room: room || null });
    },
  });
}

/** @param {Booking} booking */
function timeBadge({ state, seconds_left, clock_running }) {
  if (state === "paused") return badge("Paused", "warn");
  if (state === "ending") return badge("Last match", "warn");
  if (!clock_running) return badge("Clock stopped", "warn");
  return seconds_left <= NEARLY_OVER_SECONDS && badge("Nearly over", "warn");
}

/**
 * `from` makes one change of two tablets' taps. The wait makes one of a double tap, whose second half may come
 * after the card has been brought up to date.
 * @param {Booking} booking
 * @param {"extend" | "shorten"} verb
 * @param {number} minutes
 */
async function changeTime({ id, seconds_booked }, verb, minutes) {
  await api("POST", path`/api/bookings/${id}/${verb}`, { minutes, from: seconds_booked });
  toast(`${minutes} min ${verb === "extend" ? "added" : "taken back"}.`);
  await waitOutDoubleTap();
}

/** @param {Booking} booking */
function addedTime(booking) {
  const added = booking.seconds_added / 60;
  const minutes = Math.min(added, EXTRA_MINUTES);
  return (
    added > 0 &&
    h(
      "p",
      { class: "added", "data-key": "added" },
      h("small", {}, `${added} min added`),
      button(`Take back ${minutes} min`, () => changeTime(booking, "shorten", minutes), { kind: "quiet" }),
    )
  );
}

/**
 * Who cannot play, and why: a line for each reason.
 * @param {Booking} booking
 */
function obstacles({ state, players }) {
  const heldUp = players.filter(({ waiting, seated }) => waiting && (state === "running" || !seated));
  return [...new Set(heldUp.map(({ waiting }) => waiting ?? ""))].map((reason) => {
    const those = heldUp.filter(({ waiting }) => waiting === reason);
    const names = those.map(({ name }, index) => [index > 0 && ", ", typed(name)]);
    const lead = those[0].seated ? ": " : ` ${those.length > 1 ? "have" : "has"} no seat: `;
    return h("p", { class: "caution", "data-key": reason }, names, lead, typed(reason), ".");
  });
}

/** @param {import("../../types.js").Room} room */
function countdown({ game, seconds_to_start, seated }) {
  const late = seated.filter(({ ready }) => !ready).map(({ name }) => name);
  const text = sentence(`the ${gameNamed(game).match_name} starts in ${seconds_to_start} s`);
  return (
    seconds_to_start > 0 &&
    h("p", { class: "caution", "data-key": "countdown" }, text, " Not ready: ", typed(late.join(", ")), ".")
  );
}

/** @param {Booking} booking */
function controls(booking) {
  const order = (/** @type {string} */ verb) => () => api("POST", path`/api/bookings/${booking.id}/${verb}`);
  return h(
    "div",
    { class: "actions even" },
    button(`+${EXTRA_MINUTES} min`, () => changeTime(booking, "extend", EXTRA_MINUTES)),
    booking.state === "paused"
      ? button("Resume", order("resume"), { kind: "primary" })
      : button("Pause", order("pause"), { disabled: booking.state === "ending" }),
    button("Move", () => openMove(booking), { disabled: booking.state === "ending" }),
    button("Party", () => openParty(booking)),
    button("Message", () => openMessage(stationsOf(booking))),
    button("Handicap", () => openHandicaps(stationsOf(booking), waitingIn(booking))),
    button("End", () => openEnding(booking)),
  );
}

/** @param {Booking["players"][number]} player */
function guestItem({ station, name }) {
  const headset = live.venue.stations.find(({ id }) => id === station);
  const handicap = headset?.handicap ? ` ${handicapLabel(headset)}` : "";
  return h("li", { "data-headset": headset?.guest && headset.name }, typed(name), handicap);
}

/** @param {Booking} booking */
function turns(booking) {
  const names = waitingIn(booking).flatMap(({ name }, index) => [index > 0 && ", ", typed(name)]);
  const disabled = booking.state === "ending" || roomsOf(booking).some(hasMatchOn);
  return (
    names.length > 0 &&
    !stationsOf(booking).some(({ cup }) => cup) &&
    h(
      "p",
      { class: "added", "data-key": "turns" },
      h("span", {}, h("small", {}, "Waiting: "), names),
      button("Next turn", () => nextTurn(booking), { disabled }),
    )
  );
}

/** @param {Booking} booking */
export function bookingCard(booking) {
  const rooms = roomsOf(booking);
  const warning = timeBadge(booking);
  const canStart = booking.state === "running" && rooms.length === 1 && !hasMatchOn(rooms[0]);
  const where = rooms.map(({ name }) => name).join(", ") || "Staging";
  return h(
    "article",
    { class: `card booking ${warning ? "warn" : "good"}`, "data-key": booking.id },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h(
          "div",
          { class: "time-left", role: "timer" },
          clock(booking.last_match_seconds ?? booking.seconds_left),
        ),
        h("small", {}, typed(where), ` · since ${moment(booking.started_at)}`),
      ),
      h("div", { class: "corner" }, warning, canStart && startButton(rooms[0])),
    ),
    h("progress", { max: booking.seconds_booked, value: booking.seconds_left }),
    h("ul", { class: "guests" }, booking.players.map(guestItem)),
    // Whatever comes and goes is below the buttons, so that none of those moves under a finger.
    controls(booking),
    turns(booking),
    addedTime(booking),
    obstacles(booking),
    booking.state === "running" && rooms.map(countdown),
  );
}
