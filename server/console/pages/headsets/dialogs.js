import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { button, toast } from "../../lib/controls.js";
import { chips, confirmFirst, field, input, openForm } from "../../lib/forms.js";
import { redraw } from "../../lib/live.js";
import { bayChoices, roomChoices, stationsByName } from "../../lib/venue.js";
import { openPairingLink } from "./browsers.js";

/** @typedef {import("../../types.js").Station} Station */
/** @typedef {import("../../lib/forms.js").Values} Values */

const USUAL_MESSAGES = [
  "Five minutes left.",
  "Please take the headset off.",
  "Stay where you are; someone is coming.",
];

export const HANDICAPS = ["None", "+10%", "+20%", "+30%"].map((label, value) => ({ value, label }));

/** @param {Station} station */
export const handicapLabel = ({ handicap }) => HANDICAPS[handicap].label;

/** The bay that a headset goes to if nobody chooses. */
const USUAL_BAY = "main";

/** @param {string | null} chosen */
function bayField(chosen) {
  const bays = bayChoices();
  const only = bays.length === 1 ? bays[0].value : null;
  return bays.some(({ value }) => value !== USUAL_BAY) && chips("Bay", "bay", bays, chosen ?? only);
}

/**
 * A device that has lost its storage shows a new code, while its station stands offline.
 * @param {string} chosen
 * @param {(id: string) => void} onChoice
 */
function replacesField(chosen, onChoice) {
  const choices = stationsByName()
    .filter(({ id, online }) => !online || `${id}` === chosen)
    .map(({ id, name }) => ({ value: `${id}`, label: name }));
  return (
    choices.length > 0 &&
    chips("It is", "replaces", [{ value: "", label: "New" }, ...choices], chosen, onChoice)
  );
}

/** @param {Values} values */
function termsOf({ name, bay, replaces }) {
  return replaces ? { replaces: Number(replaces) } : { name: name.trim() || undefined, bay };
}

export async function openPairing() {
  let replaces = "";
  let paired = "";
  const choose = (/** @type {string} */ id) => {
    replaces = id;
    redraw();
  };
  await openForm({
    title: "Pair a headset",
    action: "Pair",
    className: "pairing",
    fields: () => [
      field(
        "Code",
        input("code", { class: "code", inputmode: "numeric", autofocus: true }),
        "Start Chicane on the headset, or open it in its browser, and look inside.",
      ),
      replacesField(replaces, choose),
      replaces && h("p", { class: "muted" }, "It takes over that headset's name, bay, booking and seat."),
      !replaces &&
        field("Name", input("name"), "What is written on it, such as Red 1. Left empty, it gets a number."),
      !replaces && bayField(null),
    ],
    moreButtons: (close) =>
      button("Use a link instead", async () => {
        const form = /** @type {HTMLFormElement} */ (document.querySelector("dialog.pairing form"));
        await openPairingLink(termsOf(/** @type {Values} */ (Object.fromEntries(new FormData(form)))));
        close();
      }),
    async submit(values) {
      const station = await api("POST", "/api/stations", { code: values.code, ...termsOf(values) });
      paired = station.name;
    },
  });
  if (paired) toast(`${paired} is paired.`);
}

/** @param {Station[]} stations */
export function openMessage(stations) {
  const fillIn = (/** @type {string} */ text) => (/** @type {Event} */ event) => {
    const box = /** @type {HTMLButtonElement} */ (event.currentTarget).form?.elements.namedItem("text");
    if (box instanceof HTMLInputElement) box.value = text;
  };
  return openForm({
    title: stations.length === 1 ? `Message ${stations[0].guest ?? stations[0].name}` : "Message the group",
    action: "Send",
    fields: () => [
      h(
        "div",
        { class: "actions wrapping" },
        USUAL_MESSAGES.map((text) =>
          h("button", { type: "button", class: "button", autofocus: true, onclick: fillIn(text) }, text),
        ),
      ),
      field("Message", input("text")),
    ],
    async submit({ text }) {
      /** @type {Station[]} */
      const told = [];
      for (const { id } of stations)
        told.push(await api("POST", path`/api/stations/${id}/message`, { text }));
      const away = told.filter(({ online }) => !online).map(({ name }) => name);
      if (away.length === 0) toast("The message is sent.");
      else toast(`Not shown on ${away.join(", ")}: offline. It will show there on reconnecting.`, "warn");
    },
  });
}

/**
 * A guest's goes to their own record, since the headsets may change hands while the dialog is open.
 * @param {Station[]} stations as they were when staff tapped, so that only what they change is sent
 * @param {import("../../types.js").PartyMember[]} waiting guests who have no headset just now
 */
export function openHandicaps(stations, waiting = []) {
  const drivers = [
    ...stations.map(({ id, name, guest, guest_id, handicap }) => ({
      name: guest ?? name,
      address: guest_id ? path`/api/guests/${guest_id}` : path`/api/stations/${id}`,
      handicap,
    })),
    ...waiting.map(({ guest, name, handicap }) => ({ name, address: path`/api/guests/${guest}`, handicap })),
  ];
  return openForm({
    title: "Handicaps",
    action: "Save",
    className: "handicaps",
    fields: () => [
      h(
        "p",
        {},
        "A quicker car for a child, from their next race and on later visits. At +30%, a beginner keeps up with a practised driver.",
      ),
      ...drivers.map(({ name, handicap }, index) => chips(name, `handicap.${index}`, HANDICAPS, handicap)),
    ],
    async submit(values) {
      for (const [index, { address, handicap: before }] of drivers.entries()) {
        const handicap = Number(values[`handicap.${index}`]);
        if (handicap !== before) await api("PATCH", address, { handicap });
      }
    },
  });
}

/** @param {Station} station */
function revoke({ id, name }) {
  const consequence = "It leaves its game and its booking now, and cannot play until it is paired again.";
  return confirmFirst(`Remove ${name}?`, consequence, "Remove", () =>
    api("DELETE", path`/api/stations/${id}`),
  );
}

/**
 * @param {Station} station
 * @param {() => void} close
 */
function leaveField({ id, name, setup_seconds_left }, close) {
  const isAllowed = setup_seconds_left !== null;
  const toggle = async () => {
    await api(isAllowed ? "DELETE" : "POST", path`/api/stations/${id}/setup`);
    close();
    toast(isAllowed ? `${name} is ready for a guest.` : `${name} now has Set up in its menu.`);
  };
  return h(
    "div",
    { class: "field", "data-key": "leave" },
    h("div", { class: "actions" }, button(isAllowed ? "End set-up" : "Allow set-up", toggle)),
    h(
      "small",
      {},
      "Lets it replace the bay's scan and marks, and quit: for 15 minutes, or until it is booked.",
    ),
  );
}

/**
 * Only what staff change is sent, so that saving a name does not undo a move that the guest has made meanwhile.
 * @param {Station} station as it was when they tapped it
 */
export function openHeadset(station) {
  const changed = (/** @type {string | undefined} */ value, /** @type {string | null} */ before) =>
    value === (before ?? "") ? undefined : value;
  return openForm({
    title: station.name,
    action: "Save",
    fields: (close) => [
      chips("Send it to", "room", roomChoices("Staging"), station.room ?? ""),
      field("Name", input("name", { value: station.name })),
      !station.is_screen && bayField(station.bay),
      !station.is_screen && leaveField(station, close),
    ],
    moreButtons: (close) => [
      button("Message", () => openMessage([station]).then((isSent) => isSent && close())),
      button("Handicap", () => openHandicaps([station]).then((isSaved) => isSaved && close())),
      button("Remove", () => revoke(station).then((isDone) => isDone && close()), { kind: "quiet" }),
    ],
    async submit({ name, bay, room }) {
      const destination = changed(room, station.room);
      const saved = await api("PATCH", path`/api/stations/${station.id}`, {
        name: changed(name, station.name),
        bay: changed(bay, station.bay),
        room: destination === "" ? null : destination,
      });
      toast(`${saved.name} is saved.`);
    },
  });
}
