// Questions that several pages ask of the live venue.
import { live } from "./live.js";

/**
 * @typedef {import("../types.js").Room} Room
 * @typedef {import("./forms.js").Choice} Choice
 */

/** @param {string} name */
export function gameNamed(name) {
  return live.venue.games.find((game) => game.name === name) ?? live.venue.games[0];
}

/** In the order of their labels on the shelf: "Headset 2" before "Headset 10". */
export function stationsByName() {
  return [...live.venue.stations].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** @param {Room} room */
export function hasMatchOn(room) {
  return room.phase === "countdown" || room.phase === "playing";
}

/**
 * @param {string} nowhere the label of the choice of no room, whose value is empty
 * @returns {Choice[]}
 */
export function roomChoices(nowhere) {
  const label = (/** @type {Room} */ { name, players }) => (players > 0 ? `${name} (${players} in)` : name);
  return [
    { value: "", label: nowhere },
    ...live.venue.rooms.map((room) => ({ value: room.name, label: label(room) })),
  ];
}

/** @returns {Choice[]} */
export function bayChoices() {
  return live.venue.scenes.map(({ name }) => ({ value: name, label: name }));
}

/**
 * Such as "Cars: Trucks", for each of a game's options that has a value here.
 * @param {string} game
 * @param {Record<string, number>} values
 */
export function optionTexts(game, values) {
  return gameNamed(game)
    .options.filter(({ name }) => name in values)
    .map(({ name, label, choices }) => `${label}: ${choices?.[values[name]] ?? values[name]}`);
}
