// The QR code that takes a phone to this page.
import { addressOf, currentChoice } from "./address.js";
import { byId, setText } from "./dom.js";
import { fetchJson } from "./server.js";

/**
 * @typedef {object} QrCode What qrcode-generator makes.
 * @property {(text: string) => void} addData
 * @property {() => void} make
 * @property {() => number} getModuleCount
 * @property {(row: number, column: number) => boolean} isDark
 */

const SMALLEST_THAT_FITS = 0;
const QUIET_MODULES = 4;
const HTTPS_PORT = "443";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} text
 */
function drawCode(canvas, text) {
  /** @type {QrCode} */
  const code = Reflect.get(window, "qrcode")(SMALLEST_THAT_FITS, "M");
  code.addData(text);
  code.make();
  const count = code.getModuleCount();
  canvas.width = canvas.height = count + 2 * QUIET_MODULES;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "black";
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      if (code.isDark(row, column)) pen.fillRect(QUIET_MODULES + column, QUIET_MODULES + row, 1, 1);
    }
  }
}

async function addressForPhones() {
  const address = new URL(addressOf({ room: currentChoice().room }), location.href);
  // A phone would warn of the server's own certificate, and the same port takes plain HTTP.
  if (address.protocol === "https:" && (await fetchJson("/api/session"))?.has_tls) {
    address.protocol = "http:";
    address.port = location.port || HTTPS_PORT;
  }
  // A TV that is plugged into the server calls it localhost, which would lead a phone nowhere.
  if (/^(localhost|127\.[\d.]+)$/.test(address.hostname)) {
    address.hostname = (await fetchJson("/watch/host"))?.host ?? address.hostname;
  }
  return address;
}

export async function showInvitation() {
  const address = await addressForPhones();
  drawCode(byId("qr", HTMLCanvasElement), address.href);
  setText(byId("address"), address.host + address.pathname);
}
