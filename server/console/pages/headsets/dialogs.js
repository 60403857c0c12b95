import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { button, toast } from "../../lib/controls.js";
import { chips, confirmFirst, field, input, openForm } from "../../lib/forms.js";
import { bayChoices, roomChoices } from "../../lib/venue.js";

/** @typedef {import("../../types.js").Station} Station */

const USUAL_MESSAGES = [
  "Five minutes left.",
  "Please take the headset off.",
  "Stay where you are; someone is coming.",
];

/** @param {string | null} chosen */
function bayField(chosen) {
  const bays = bayChoices();
  return bays.length > 1 && chips("Bay", "bay", bays, chosen);
}

export function openPairing() {
  return openForm({
    title: "Pair a headset",
    action: "Pair",
    fields: () => [
      field(
        "Code",
        input("code", { class: "code", inputmode: "numeric", autofocus: true }),
        "Start Chicane on the headset, and look inside.",
      ),
      field("Name", input("name"), "What is written on it, such as Red 1. Left empty, it gets a number."),
      bayField(null),
    ],
    async submit({ code, name, bay }) {
      const station = await api("POST", "/api/stations", { code, name: name.trim() || undefined, bay });
      toast(`${station.name} is paired.`);
    },
  });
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
      for (const { id } of stations) await api("POST", path`/api/stations/${id}/message`, { text });
      toast("The message is sent.");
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
 * Only what staff change is sent, so that saving a name does not undo a move that the guest has made meanwhile.
 * @param {Station} station as it was when they tapped it
 */
export function openHeadset(station) {
  const changed = (/** @type {string | undefined} */ value, /** @type {string | null} */ before) =>
    value === (before ?? "") ? undefined : value;
  return openForm({
    title: station.name,
    action: "Save",
    fields: () => [
      chips("Send it to", "room", roomChoices("Staging"), station.room ?? ""),
      field("Name", input("name", { value: station.name })),
      !station.is_screen && bayField(station.bay),
    ],
    moreButtons: (close) => [
      button("Message", () => openMessage([station]).then((isSent) => isSent && close())),
      button("Remove", () => revoke(station).then((isDone) => isDone && close()), { kind: "quiet" }),
    ],
    submit({ name, bay, room }) {
      const destination = changed(room, station.room);
      return api("PATCH", path`/api/stations/${station.id}`, {
        name: changed(name, station.name),
        bay: changed(bay, station.bay),
        room: destination === "" ? null : destination,
      });
    },
  });
}
