// Choose the guests and press Start. All else has a default, and the server says what those come to.
import { api, Refusal } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { counted, sentence } from "../../../../common/web/format.js";
import { button } from "../../lib/controls.js";
import { field, input, openForm } from "../../lib/forms.js";
import { guestList } from "../../lib/guest_picker.js";
import { live, redraw } from "../../lib/live.js";
import { gameNamed, hasMatchOn, stationsByName } from "../../lib/venue.js";
import { Fetched } from "./fetched.js";
import { seatNext } from "./heats.js";
import { leagueChips } from "./league.js";
import { headsetNote, toggles } from "./toggles.js";
import { shapeText } from "./words.js";

/**
 * @import { Cup, CupShape } from "../../../../common/web/cup_types.js"
 * @import { Booking, Room } from "../../types.js"
 * @typedef {{label: string, room: string, track?: number}} Stop
 * @typedef {CupShape & {heats: number, minutes: number, minutes_available: number}} Plan
 */

/** @type {[CupShape["format"], string][]} */
const FORMATS = [
  ["heats", "Heats and a final"],
  ["grand_prix", "Grand prix"],
  ["bracket", "Bracket"],
];
const WHERE = { heats: "Room", grand_prix: "Tracks and games, in this order", bracket: "Courts" };
const MINUTES = [10, 15, 20, 30, 45, 60];

const freeRooms = () => live.venue.rooms.filter(({ held_by_cup }) => held_by_cup === null);

/**
 * Whether another group has it.
 * @param {Room} room
 */
const isBooked = ({ name }) => live.venue.stations.some(({ room, booking }) => booking && room === name);

/** @param {import("../../types.js").Station} station */
function stationNote(station) {
  if (station.cup || station.booking) return station.cup ? "in a cup" : "booked";
  const isPlaying = live.venue.rooms.some((room) => room.name === station.room && hasMatchOn(room));
  return isPlaying ? "playing" : headsetNote(station);
}

/** @param {Room} room */
const isCourt = ({ seats }) => seats === 2;

/**
 * @param {Room} room
 * @returns {Stop}
 */
const stopIn = ({ name }) => ({ label: name, room: name });

/** @param {Room} room */
const trackStops = (room) =>
  live.venue.tracks
    .filter(({ scene, game }) => scene === room.bay && game === room.game)
    .map(({ id, name }) => ({ label: `${room.name}: ${name}`, room: room.name, track: id }));

/**
 * @param {Stop[]} stops
 * @param {Stop} stop
 */
const indexOf = (stops, { room, track }) =>
  stops.findIndex((each) => each.room === room && each.track === track);

/** @param {{id: number, label: string}[]} guests */
const listOf = (guests) => guestList({ name: "guests", label: "Guests", guests });

class CupDraft {
  guests = listOf([]);
  /** @type {CupShape["format"]} */
  format = "heats";
  /** @type {Stop[]} */
  stops = [];
  /** @type {Set<number> | undefined} Once staff have chosen; until then they follow the room. */
  chosenStations;
  /** @type {Set<number>} */
  #seenOnline = new Set();
  /** @type {number | undefined} */
  minutes;
  /** @type {Fetched<Plan>} */
  plan = new Fetched();

  constructor() {
    this.#setFormat(freeRooms().every(isCourt) ? "bracket" : "heats");
  }

  get stations() {
    return this.chosenStations ?? this.#usualStations();
  }

  /** Those that are free, and stand where the room is played. One may fall asleep while the names are typed. */
  #usualStations() {
    const { rooms, stations } = live.venue;
    for (const { id, online } of stations) if (online) this.#seenOnline.add(id);
    const room = rooms.find(({ name }) => name === this.stops[0]?.room);
    const bay = room && !gameNamed(room.game).is_virtual ? room.bay : null;
    const free = stations.filter(({ id, booking, cup }) => this.#seenOnline.has(id) && !booking && !cup);
    return new Set(free.filter((each) => !bay || !each.bay || each.bay === bay).map(({ id }) => id));
  }

  /** @param {number} id */
  #flipStation(id) {
    this.chosenStations = this.stations;
    if (!this.chosenStations.delete(id)) this.chosenStations.add(id);
  }

  /** @param {CupShape["format"]} format */
  #setFormat(format) {
    const isOurs = (/** @type {Room} */ { name }) =>
      live.venue.stations.some(({ id, room }) => room === name && this.chosenStations?.has(id));
    const rank = (/** @type {Room} */ room) => (isOurs(room) ? 0 : isBooked(room) ? 2 : 1);
    const rooms = freeRooms().sort((a, b) => rank(a) - rank(b));
    const courts = rooms.filter((room) => isCourt(room) && room.players === 0);
    const first = rooms.find((room) => !isCourt(room)) ?? rooms[0];
    const tracks = first && format === "grand_prix" ? trackStops(first).slice(0, 3) : [];
    this.format = format;
    if (format === "bracket" && courts.length > 0) this.stops = courts.map(stopIn);
    else this.stops = tracks.length > 1 ? tracks : first ? [stopIn(first)] : [];
  }

  /** @param {Booking} booking */
  #takeParty({ id, party }) {
    const stations = live.venue.stations.filter(({ booking }) => booking === id);
    const room = freeRooms().find(({ name }) => stations.some((station) => station.room === name));
    this.guests = listOf(party.map(({ guest, name }) => ({ id: guest, label: name })));
    this.chosenStations = new Set(stations.map((station) => station.id));
    if (room) [this.format, this.stops] = [isCourt(room) ? "bracket" : "heats", [stopIn(room)]];
    redraw();
  }

  #parties() {
    const offer = (/** @type {Booking} */ booking) =>
      button(`${booking.party[0].name}'s party of ${booking.party.length}`, () => this.#takeParty(booking), {
        icon: "plus",
      });
    const isInCup = (/** @type {number} */ id) =>
      live.venue.stations.every(({ booking, cup }) => booking !== id || cup);
    const bookings = live.venue.bookings.filter(({ id, party }) => party.length > 1 && !isInCup(id));
    return (
      bookings.length > 0 &&
      h("div", { class: "actions wrapping", "data-key": "parties" }, bookings.map(offer))
    );
  }

  #where() {
    const isTour = this.format === "grand_prix";
    const stops = freeRooms().flatMap((room) => [stopIn(room), ...(isTour ? trackStops(room) : [])]);
    const choice = (/** @type {Stop} */ stop) => {
      const index = indexOf(this.stops, stop);
      const game = live.venue.rooms.find(({ name }) => name === stop.room)?.game ?? "";
      const title = gameNamed(game).title;
      const flip = () => {
        if (this.format === "heats") this.stops = [stop];
        else this.stops = index < 0 ? [...this.stops, stop] : this.stops.filter((_, each) => each !== index);
      };
      const note = isTour && index >= 0 ? `${index + 1}` : title !== stop.room && title;
      return { label: stop.label, isOn: index >= 0, flip, note };
    };
    return toggles(WHERE[this.format], this.stops.length > 0 ? "room" : "stops", stops.map(choice));
  }

  #headsets() {
    const choices = stationsByName().map((station) => ({
      label: station.name,
      isOn: this.stations.has(station.id),
      note: stationNote(station),
      flip: () => this.#flipStation(station.id),
    }));
    return toggles("Headsets", "stations", choices);
  }

  #time() {
    const chosen = this.minutes ?? this.plan.answer?.minutes_available;
    const choices = MINUTES.map((minutes) => ({
      label: `${minutes}`,
      isOn: minutes === chosen,
      flip: () => (this.minutes = minutes),
    }));
    return this.format !== "bracket" && toggles("Minutes", "minutes", choices);
  }

  #settings() {
    const stops = this.stops.map(({ room, track }) => ({ room, track }));
    const stations = stationsByName().flatMap(({ id }) => (this.stations.has(id) ? id : []));
    return { format: this.format, stops, stations, minutes: this.minutes };
  }

  #forecast() {
    const guests = this.guests.known();
    const count = this.guests.count();
    if (count < 2) return "Add at least two guests.";
    void this.plan.ask("/api/cups/plan", { ...this.#settings(), guests, new_guests: count - guests.length });
    const { answer, refusal } = this.plan;
    if (refusal || !answer) return refusal && h("span", { class: "caution" }, sentence(refusal.message));
    const isLong = answer.minutes > answer.minutes_available && this.format !== "bracket";
    return [
      h("b", {}, shapeText(answer)),
      `About ${counted(answer.minutes, "minute")}, with ${counted(answer.heats, "change")} of headsets.`,
      isLong &&
        h("span", { class: "caution" }, `That is over the ${answer.minutes_available} that there are.`),
    ];
  }

  fields() {
    const formats = FORMATS.map(([format, label]) => ({
      label,
      isOn: format === this.format,
      flip: () => format === this.format || this.#setFormat(format),
    }));
    return [
      this.#parties(),
      this.guests.draw(),
      h("p", { class: "forecast", role: "status", "data-key": "plan" }, this.#forecast()),
      field("Name", input("name", { placeholder: "Cup", autocapitalize: "words" })),
      toggles("Kind", "format", formats),
      this.#where(),
      this.#headsets(),
      this.#time(),
      leagueChips(null),
    ];
  }

  /** @param {import("../../lib/forms.js").Values} values */
  async start({ name, league }) {
    const details = { name: name.trim() || undefined, league: Number(league) || undefined };
    /** @type {Cup} */
    const cup = await api("POST", "/api/cups", {
      ...this.#settings(),
      ...details,
      guests: await this.guests.ids(),
    });
    // The cup's page says why, if its first heat has to wait.
    await seatNext(cup).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    location.hash = `cups/${cup.id}`;
  }
}

export function openNewCup() {
  const draft = new CupDraft();
  return openForm({
    title: "New cup",
    action: "Start",
    className: "wide",
    fields: () => draft.fields(),
    submit: (values) => draft.start(values),
  });
}
