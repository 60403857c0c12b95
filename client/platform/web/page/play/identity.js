// Who this page is. With a join key in its address it is a player of its own, for as long as the tab lasts.
// Otherwise it is this browser's station, which staff pair once.
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Identity
 * @property {string} [joinKey]
 * @property {string} [token] 16 bytes in hex, with which a join key returns to its seat
 * @property {string} [stationKey] the secret half, 32 bytes in hex
 * @property {string} [knownServer] the id of the server that the station is paired with, in hex; or empty
 * @property {string} [pairingToken] from a link that pairs once; it is never stored
 * @property {string} [name]
 * @property {string} [room]
 * @property {string} [game] for a room that is not there yet
 * @property {string} [bay]
 */

const TOKEN_SIZE = 16;
const STATION_KEY_SIZE = 32;

/**
 * Not URLSearchParams, which would take the plus signs in a key for spaces.
 * @param {string} name
 */
function fromAddress(name) {
  const field = location.hash
    .slice(1)
    .split("&")
    .find((each) => each.startsWith(`${name}=`));
  const escaped = name === "key" ? field?.replaceAll("+", "%2B") : field;
  return new URLSearchParams(escaped).get(name)?.trim() ?? "";
}

/**
 * @param {import("./storage.js").Shelf} shelf
 * @param {string} name
 * @param {number} size
 */
function keptSecret(shelf, name, size) {
  const stored = recall(shelf, name);
  if (new RegExp(`^[0-9a-f]{${2 * size}}$`).test(stored)) return { secret: stored, isKept: true };
  const bytes = crypto.getRandomValues(new Uint8Array(size));
  const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { secret, isKept: keep(shelf, name, secret) };
}

/** The address's fields move into the tab's storage, so that a key is not left on show or shared by mistake. */
function takeFields() {
  const names = ["key", "name", "room", "game", "bay"];
  if (!location.hash) return Object.fromEntries(names.map((name) => [name, recall("sessionStorage", name)]));
  const fields = Object.fromEntries(names.map((name) => [name, fromAddress(name)]));
  if (names.every((name) => keep("sessionStorage", name, fields[name]))) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  return fields;
}

/** @returns {{identity: Identity, isKept: boolean}} */
export function findIdentity() {
  const pairingToken = fromAddress("pair");
  const { key, ...wishes } = takeFields();
  if (key) {
    const { secret, isKept } = keptSecret("sessionStorage", "token", TOKEN_SIZE);
    return { identity: { ...wishes, joinKey: key, token: secret }, isKept };
  }
  const { secret, isKept } = keptSecret("localStorage", "station", STATION_KEY_SIZE);
  const knownServer = recall("localStorage", "server");
  return { identity: { ...wishes, stationKey: secret, knownServer, pairingToken }, isKept };
}

/**
 * @param {Identity} identity
 * @param {string} server what the app now knows
 */
export function rememberServer(identity, server) {
  if (!identity.stationKey || server === identity.knownServer) return;
  identity.knownServer = server;
  identity.pairingToken = "";
  keep("localStorage", "server", server);
}

/**
 * Where a reload is to return. The server knows that of a station, and staff may move it meanwhile.
 * @param {Identity} identity
 * @param {string} room "" for none
 */
export function rememberRoom(identity, room) {
  identity.room = identity.joinKey ? room : "";
  identity.game = "";
  keep("sessionStorage", "room", identity.room);
  keep("sessionStorage", "game", "");
}

/** From the next load on, the tab is this browser's station. */
export function forgetJoinKey() {
  keep("sessionStorage", "key", "");
  keep("sessionStorage", "room", "");
  history.replaceState(null, "", location.pathname + location.search);
}
