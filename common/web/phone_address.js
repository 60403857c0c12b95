// The address at which a guest's phone can open one of this server's pages.
import { pollJson } from "./api.js";

const HTTPS_PORT = "443";

/** @param {string} path with any query */
export async function addressForPhones(path) {
  const address = new URL(path, location.href);
  // A phone would warn of the server's own certificate, and the same port takes plain HTTP.
  const session = await pollJson("/api/session");
  if (address.protocol === "https:" && session?.has_tls && !session.is_proxied) {
    address.protocol = "http:";
    address.port = location.port || HTTPS_PORT;
  }
  // A TV that is plugged into the server calls it localhost, which would lead a phone nowhere.
  if (/^(localhost|127\.[\d.]+)$/.test(address.hostname)) {
    address.hostname = (await pollJson("/watch/host"))?.host ?? address.hostname;
  }
  return address;
}
