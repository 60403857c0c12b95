import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { clock, moment } from "../../../../common/web/format.js";
import { badge, button, toast, typed } from "../../lib/controls.js";
import { chips, openForm } from "../../lib/forms.js";
import { live } from "../../lib/live.js";
import { gameNamed, hasMatchOn, roomChoices } from "../../lib/venue.js";
import { openMessage } from "../headsets/dialogs.js";
import { startButton } from "../rooms/match.js";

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
      if (room === undefined) return;
      for (const { id } of stationsOf(booking))
        await api("PATCH", path`/api/stations/${id}`, { room: room || null });
    },
  });
}

/** @param {Booking} booking */
function timeBadge({ state, seconds_left }) {
  if (state === "paused") return badge("Paused", "warn");
  if (state === "ending") return badge("Finishing the last match", "warn");
  return seconds_left <= NEARLY_OVER_SECONDS && badge("Nearly over", "warn");
}

/** @param {Booking} booking */
function controls(booking) {
  const order = (/** @type {string} */ verb) => () => api("POST", path`/api/bookings/${booking.id}/${verb}`);
  const extend = async () => {
    await api("POST", path`/api/bookings/${booking.id}/extend`, { minutes: EXTRA_MINUTES });
    toast(`${EXTRA_MINUTES} minutes added.`);
  };
  return h(
    "div",
    { class: "actions even" },
    button(`+${EXTRA_MINUTES} min`, extend),
    booking.state === "paused"
      ? button("Resume", order("resume"), { kind: "primary" })
      : button("Pause", order("pause"), { disabled: booking.state === "ending" }),
    button("Move", () => openMove(booking)),
    button("Message", () => openMessage(stationsOf(booking))),
    button("End", () => openEnding(booking)),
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
        h("div", { class: "time-left", role: "timer" }, clock(booking.seconds_left)),
        h("small", {}, typed(where), ` · since ${moment(booking.started_at)}`),
      ),
      h("div", { class: "corner" }, warning, canStart && startButton(rooms[0])),
    ),
    h("progress", { max: booking.seconds_booked, value: booking.seconds_left }),
    h(
      "ul",
      { class: "guests" },
      booking.players.map(({ name }) => h("li", {}, typed(name))),
    ),
    controls(booking),
  );
}
