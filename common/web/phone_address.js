// The addresses at which a guest's phone or headset can open this server's pages.
import { pollJson } from "./api.js";

const USUAL_PORTS = { "http:": "80", "https:": "443" };

/** @param {URL} address */
const isLoopback = (address) => /^(localhost|127\.[\d.]+)$/.test(address.hostname);

/**
 * @param {string} path with any query and fragment
 * @param {"http:" | "https:"} protocol to use if the server's own port takes both
 */
async function addressOf(path, protocol) {
  const address = new URL(path, location.href);
  // A screen that is plugged into the server calls it localhost, which would lead a phone nowhere.
  if (isLoopback(address)) address.hostname = (await pollJson("/watch/host"))?.host ?? address.hostname;
  const session = await pollJson("/api/session");
  if (session?.has_tls && !session.is_proxied) {
    const port = address.port || USUAL_PORTS[/** @type {typeof protocol} */ (address.protocol)];
    address.protocol = protocol;
    address.port = port;
  }
  return address;
}

/**
 * Plain, since a phone would warn of the server's own certificate.
 * @param {string} path
 */
export const addressForPhones = (path) => addressOf(path, "http:");

/**
 * With TLS, without which a browser allows no headset.
 * @param {string} path
 */
export const addressForPlayers = (path) => addressOf(path, "https:");
