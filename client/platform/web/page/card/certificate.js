// One printed page.
import { brandBanner } from "../../../../../common/web/brand.js";
import { h } from "../../../../../common/web/dom.js";
import { addressForPhones } from "../../../../../common/web/phone_address.js";
import { drawQrCode } from "../../../../../common/web/qr.js";

const PIXELS_TO_A_MODULE = 12;

/**
 * @param {import("./card.js").Story} story
 * @param {string} code the guest's
 */
export async function certificate(story, code) {
  const { name, label, brand, date, headline, occasion, figures, footnote, scene } = story;
  // Its QR code opens the card, so staff must not hand one Sam the other's.
  const owner = label !== name && h("p", {}, "For ", h("bdi", {}, label));
  const qr = h("canvas", { class: "qr", role: "img", "aria-label": "A QR code of this card's address" });
  drawQrCode(qr, (await addressForPhones(`/card#${code}`)).href, PIXELS_TO_A_MODULE);
  const page = h(
    "article",
    { class: "certificate" },
    brandBanner(brand),
    h("h1", {}, "Certificate"),
    h("h2", {}, h("bdi", {}, name)),
    h("h3", {}, headline, " · ", h("bdi", {}, occasion)),
    h("div", { class: "scene" }, scene ?? h("div", { class: "flag" })),
    h(
      "dl",
      {},
      figures.map(({ label, text }) => h("div", {}, h("dt", {}, label), h("dd", {}, text))),
    ),
    h(
      "footer",
      {},
      h("div", {}, h("b", {}, date), h("p", {}, footnote), owner),
      h("p", { class: "invitation" }, "Scan this on our Wi-Fi, to save your picture and your race."),
      qr,
    ),
  );
  page.style.borderColor = brand.color;
  await Promise.allSettled([...page.querySelectorAll("img")].map((image) => image.decode()));
  return page;
}
