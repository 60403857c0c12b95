// Sending a scan, and answering what it leaves open: which of its rooms, and a mesh's way up or unit.
import { api, path } from "../../../../common/web/api.js";
import { h } from "../../../../common/web/dom.js";
import { sentence } from "../../../../common/web/format.js";
import { button, toast } from "../../lib/controls.js";
import { chips, field, input, mistakeIn, openDialog, openForm } from "../../lib/forms.js";
import { live, redraw } from "../../lib/live.js";

/**
 * @typedef {object} Report
 * @property {number} room
 * @property {{name: string, floor_area: number}[]} rooms
 * @property {string | null} warning
 * @property {{error: number}} [match]
 */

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

const ORIGINS = [
  { value: "match", label: "Yes, keep them" },
  { value: "same_frame", label: "Yes, with the same origin" },
  { value: "new", label: "No, clear them" },
];

/** What the server may have to ask about a mesh, by the field that it refuses. */
const QUESTIONS = {
  up: {
    label: "Which way is up in the file?",
    choices: ["y", "z", "x", "-y", "-z", "-x"].map((value) => ({ value, label: value })),
  },
  unit: {
    label: "What is the file's unit?",
    choices: [
      { value: "m", label: "Metres" },
      { value: "cm", label: "Centimetres" },
      { value: "mm", label: "Millimetres" },
      { value: "in", label: "Inches" },
      { value: "ft", label: "Feet" },
    ],
  },
};

/**
 * @param {import("./types.js").Scene | undefined} scene
 * @param {string} suggestion for a new one's name
 * @param {Set<string>} asked
 */
function fieldsFor(scene, suggestion, asked) {
  return [
    !scene && field("Name of the space", input("name", { value: suggestion })),
    field(
      "Scan",
      input("file", { type: "file" }),
      "From a phone or a Quest: GLB, OBJ, PLY, RoomPlan's USDZ, or JSON. A headset can also send its own, from Set up.",
    ),
    Object.entries(QUESTIONS).map(
      ([name, { label, choices }]) =>
        asked.has(name) && chips(label, name, [{ value: "auto", label: "Find it" }, ...choices], "auto"),
    ),
    scene?.scan && chips("Is it the same room, with its marks, zones and tracks?", "match", ORIGINS, "match"),
  ];
}

/**
 * @param {File} file
 * @param {Report} report
 */
function announce(file, { warning, match }) {
  const matched = match ? ` It lies on the old scan within ${Math.ceil(100 * match.error)} cm.` : "";
  if (!warning) return toast(`Read ${file.name}.${matched}`);
  return openDialog("Check this scan", (close) => [
    h("p", {}, sentence(warning)),
    h(
      "p",
      { class: "muted" },
      "Tracks may run through real things. Export the scan again, or scan the room again.",
    ),
    button("I will check it", close, { kind: "primary" }),
  ]);
}

/**
 * @param {import("./types.js").Scene | undefined} scene to replace the scan of; or none, to add one
 * @returns {Promise<string | undefined>} the scene's name, if it got a scan
 */
export async function uploadScan(scene) {
  const suggestion = live.venue.scenes.length === 0 ? FIRST_SCENE : "";
  let made = scene?.name;
  /** @type {Set<string>} */
  const asked = new Set();
  /** @type {(() => unknown) | undefined} */
  let followUp;
  /** @param {import("../../../../common/web/api.js").Refusal} refusal */
  const ask = (refusal) => {
    if (refusal.field in QUESTIONS) asked.add(refusal.field);
    redraw();
    throw refusal;
  };
  const askAll = () => {
    for (const name of Object.keys(QUESTIONS)) asked.add(name);
    redraw();
  };
  /** @type {(values: import("../../lib/forms.js").Values, form: HTMLFormElement) => Promise<void>} */
  const submit = async ({ name, match = "new", up = "auto", unit = "auto" }, form) => {
    const file = /** @type {HTMLInputElement} */ (form.elements.namedItem("file")).files?.[0];
    if (!file) throw mistakeIn("file", "choose a file");
    if (file.size > MOST_MEGABYTES << 20)
      throw mistakeIn(
        "file",
        `it is over the limit of ${MOST_MEGABYTES} MB; export it with less detail, or as OBJ or PLY`,
      );
    const target = scene?.name ?? name.trim();
    if (!target) throw mistakeIn("name", "give it a name");
    const query = { up, unit, match: `${match === "match"}`, same_frame: `${match === "same_frame"}` };
    let report = await send(target, file, { ...query, create: `${!scene}` }).catch(ask);
    made = target;
    followUp = async () => {
      if (report.rooms.length > 1 && !report.match)
        await offerOtherRooms(
          report,
          async (room) => (report = await send(target, file, { ...query, room })),
        );
      await announce(file, report);
    };
  };
  const isDone = await openForm({
    title: "Upload a scan",
    action: "Upload",
    fields: () => fieldsFor(scene, suggestion, asked),
    submit,
    moreButtons: () =>
      asked.size < Object.keys(QUESTIONS).length && button("Way up and unit", askAll, { kind: "quiet" }),
  });
  await followUp?.();
  return isDone ? made : undefined;
}
