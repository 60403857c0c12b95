// Sending a scan, and choosing among the rooms of a file that has several.
import { api, path } from "../../../../common/web/api.js";
import { toast } from "../../lib/controls.js";
import { chips, field, input, mistakeIn, openForm } from "../../lib/forms.js";
import { live } from "../../lib/live.js";

/** @typedef {{format: string, room: number, rooms: {name: string, floor_area: number}[]}} Report */

/** The bay that a headset is in unless staff say otherwise. */
const FIRST_SCENE = "main";
const MOST_MEGABYTES = 64;

/**
 * @param {string} scene
 * @param {File} file
 * @param {Record<string, string>} query
 * @returns {Promise<Report>}
 */
const send = (scene, file, query) =>
  api("PUT", `${path`/api/scenes/${scene}/scan`}?${new URLSearchParams(query)}`, file);

/**
 * @param {Report} report
 * @param {(room: string) => unknown} sendRoom
 */
function offerOtherRooms({ room, rooms }, sendRoom) {
  const choices = rooms.map(({ name, floor_area }, index) => ({
    value: index + 1,
    label: `${name || `Room ${index + 1}`}, ${floor_area.toFixed(0)} m²`,
    disabled: floor_area === 0,
  }));
  return openForm({
    title: `This scan has ${rooms.length} rooms`,
    action: "Use this room",
    fields: () => chips("The largest was taken. Which do you want?", "room", choices, room),
    submit: (values) => sendRoom(values.room),
  });
}

/**
 * @param {import("./types.js").Scene | undefined} scene
 * @param {string} suggestion for a new one's name
 */
function fieldsFor(scene, suggestion) {
  const frames = [
    { value: "false", label: "Clear them" },
    { value: "true", label: "Keep them" },
  ];
  return [
    !scene && field("Name of the space", input("name", { value: suggestion })),
    field(
      "Scan",
      input("file", { type: "file", accept: ".json,application/json" }),
      "A JSON room scan from a Quest, an iPhone or Chicane itself. A headset can also send its own, from Set up.",
    ),
    scene?.scan &&
      chips("Marks and zones fit only a scan with the same origin", "same_frame", frames, "false"),
  ];
}

/**
 * @param {import("./types.js").Scene | undefined} scene to replace the scan of; or none, to add one
 * @returns {Promise<string | undefined>} the scene's name, if it got a scan
 */
export async function uploadScan(scene) {
  const suggestion = live.venue.scenes.length === 0 ? FIRST_SCENE : "";
  let made = scene?.name;
  /** @type {(() => unknown) | undefined} */
  let followUp;
  /** @type {(values: import("../../lib/forms.js").Values, form: HTMLFormElement) => Promise<void>} */
  const submit = async ({ name, same_frame = "false" }, form) => {
    const file = /** @type {HTMLInputElement} */ (form.elements.namedItem("file")).files?.[0];
    if (!file) throw mistakeIn("file", "choose a file");
    if (file.size > MOST_MEGABYTES << 20)
      throw mistakeIn("file", `it is over the limit of ${MOST_MEGABYTES} MB`);
    if (!scene && made !== name.trim()) made = (await api("POST", "/api/scenes", { name })).name;
    const target = made ?? "";
    const report = await send(target, file, { same_frame });
    followUp =
      report.rooms.length > 1
        ? () => offerOtherRooms(report, (room) => send(target, file, { same_frame, room }))
        : () => toast(`Read ${file.name}.`);
  };
  const isDone = await openForm({
    title: "Upload a scan",
    action: "Upload",
    fields: () => fieldsFor(scene, suggestion),
    submit,
  });
  await followUp?.();
  return isDone ? made : undefined;
}
