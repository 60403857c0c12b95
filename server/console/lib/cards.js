// What guests take home: the QR code of a guest's own card, and certificates.
import { api, unlessGone } from "../../../common/web/api.js";
import { h } from "../../../common/web/dom.js";
import { addressForPhones } from "../../../common/web/phone_address.js";
import { button, linkButton } from "./controls.js";
import { openDialog } from "./forms.js";
import { openQrDialog } from "./qr_dialog.js";

/**
 * @param {number} id
 * @returns {Promise<{id: number, label: string, code: string}>}
 */
const fetchGuest = (id) => api("GET", `/api/guests/${id}`);

/**
 * A link, since a browser blocks a tab that a script opens after waiting for the server.
 * @param {string} label
 * @param {{code: string}[]} guests
 */
function printLink(label, guests) {
  const href = `/card?print#${guests.map(({ code }) => code).join()}`;
  return h("div", { class: "actions" }, linkButton(label, "download", { href, target: "_blank" }));
}

/** @param {number} id a guest's */
export async function openCard(id) {
  const guest = await fetchGuest(id);
  await openQrDialog(`${guest.label}'s card`, await addressForPhones(`/card#${guest.code}`), () =>
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "muted" },
        "Show this only to that guest. On the venue's Wi-Fi, it gives their phone their picture and their race.",
      ),
      printLink("Print certificate", [guest]),
    ),
  );
}

/**
 * A group's cards, to hand round the tablet or to print.
 * @param {number[]} ids of guests. A party keeps an erased one while they wear a headset, and a cup has a merged one twice.
 */
export async function openCards(ids) {
  const records = await Promise.all([...new Set(ids)].map((id) => unlessGone(fetchGuest(id))));
  const guests = records.flatMap((guest) => guest ?? []);
  void openDialog("Cards and certificates", () => [
    h("p", { class: "muted" }, "Tap a guest for the QR code of their card. Each certificate has it too."),
    h(
      "div",
      { class: "actions" },
      guests.map(({ id, label }) => button(label, () => openCard(id))),
    ),
    printLink("Print all certificates", guests),
  ]);
}
