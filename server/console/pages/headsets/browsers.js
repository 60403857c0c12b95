// The addresses that bring a browser in to play: the plain one, and a link that also pairs it.
import { Refusal, api } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { addressForPlayers } from "../../../../common/web/phone_address.js";
import { drawQrCode } from "../../../../common/web/qr.js";
import { openDialog } from "../../lib/forms.js";

const CERTIFICATE = "If it warns that the connection is not private, choose Advanced, then Proceed.";
const NOT_BUILT = "this server was built without the players' page; run make all, and restart it";

/** It is built with /play, and so a headless build has neither. */
function loadQrLibrary() {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Refusal(NOT_BUILT));
    document.head.append(h("script", { src: "/common/web/qrcode.js", onload: resolve, onerror }));
  });
}

/**
 * @param {string} title
 * @param {string} path
 * @param {string} advice
 */
async function showAddress(title, path, advice) {
  const [address] = await Promise.all([addressForPlayers(path), "qrcode" in window || loadQrLibrary()]);
  const canvas = h("canvas", { class: "qr-code", role: "img", "aria-label": "A QR code of the address" });
  drawQrCode(canvas, address.href);
  void openDialog(title, () => [
    canvas,
    h("a", { class: "play-address", href: address.href, target: "_blank" }, address.href),
    h("p", { class: "muted" }, advice, " ", address.protocol === "https:" && CERTIFICATE),
  ]);
}

export function openPlayAddress() {
  const advice =
    "Open this in a headset's browser, or on a phone or laptop. It shows a code to pair it with.";
  return showAddress("Play in a browser", "/play", advice);
}

/** @param {{name?: string, bay?: string, replaces?: number}} terms */
export async function openPairingLink(terms) {
  const { token, seconds } = await api("POST", "/api/pairing-links", terms);
  const advice = `The first browser to open this is paired, with no code. It works once, within ${seconds / 60} minutes.`;
  return showAddress("Pairing link", `/play#pair=${token}`, advice);
}
