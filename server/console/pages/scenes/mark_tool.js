// Lining a scan up with the real room, step by step: choose three marks, touch them in a headset, check the track.
import { api, path } from "../../../../common/web/api.js";
import { h, svg } from "../../../../common/web/dom.js";
import { badge, button, typed } from "../../lib/controls.js";
import { confirmFirst } from "../../lib/forms.js";
import { live, redraw } from "../../lib/live.js";
import { drawRibbons, FINGER_PIXELS, handle, pinned } from "./drawing.js";
import { landmarksOf, lowestFloor, nearest, spotOf, suggestMarks } from "./geometry.js";
import { LayoutLink } from "./layout_link.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Sheet} Sheet
 * @typedef {import("./types.js").Spot} Spot
 */

const MARK_COUNT = 3;

/** @param {import("./types.js").Scene} scene */
const headsetsIn = ({ name }) =>
  live.venue.stations.filter(({ bay, is_screen }) => !is_screen && (bay ?? "main") === name);

/**
 * @param {number} number
 * @param {string} title
 * @param {string} advice
 */
const step = (number, title, advice) => [
  h("h3", {}, `Step ${number} of 3: ${title}`),
  h("p", { class: "muted" }, advice),
];

/**
 * @param {Sheet} sheet
 * @param {Point[]} marks
 */
function markRows({ plan }, marks) {
  const row = (/** @type {Point} */ mark, /** @type {number} */ index) => {
    const height = Math.round(100 * (mark[1] - lowestFloor(plan)));
    return h(
      "li",
      {},
      `Mark ${index + 1}: ${height === 0 ? "on the floor" : `${height} cm above the floor`}`,
    );
  };
  return h("ul", { class: "rows" }, marks.map(row));
}

/** @param {import("../../types.js").Station} headset */
function headsetRow({ name, online, aligned }) {
  const state = !online ? badge("Off") : aligned ? badge("Lined up", "good") : badge("Not lined up", "warn");
  return h("li", {}, typed(name), state);
}

export class MarkTool {
  name = "marks";
  label = "Marks";
  /** @type {Point[] | undefined} while new ones are being chosen */
  #draft;
  /** @type {LayoutLink | undefined} */
  #link;

  /**
   * A finger on a plan is good to a few centimetres, and alignment needs better; so a mark is always a corner.
   * @param {Sheet} sheet
   * @param {Spot} spot
   */
  tap({ plan, pixel }, spot) {
    const corners = landmarksOf(plan);
    const corner = corners[nearest(corners, spot, FINGER_PIXELS * pixel)];
    if (corner && this.#draft && this.#draft.length < MARK_COUNT) this.#draft.push(corner);
  }

  /**
   * The layout of the scene's race, or else of its first room.
   * @param {Sheet} sheet
   */
  #track({ scene }) {
    const races = live.venue.rooms.filter(({ game }) => game === "race").map(({ name }) => name);
    const room = scene.rooms.find(({ name }) => races.includes(name)) ?? scene.rooms.at(0);
    if (!room) return undefined;
    if (this.#link?.room !== room.name) this.#link = new LayoutLink(room.name);
    this.#link.follow(room.layout_revision);
    return this.#link.layout;
  }

  /** @param {Sheet} sheet */
  overlay(sheet) {
    const corners = this.#draft ? landmarksOf(sheet.plan) : [];
    return [
      !this.#draft && drawRibbons(this.#track(sheet)?.ribbons ?? [], lowestFloor(sheet.plan)),
      corners.map((corner) => pinned(sheet, spotOf(corner), "corner", svg("circle", { r: 5 }))),
      (this.#draft ?? sheet.scene.marks).map((mark, index) => handle(sheet, mark, index, "mark")),
    ];
  }

  /** @param {Point[] | undefined} draft */
  #startWith(draft) {
    this.#draft = draft;
    redraw();
  }

  /** @param {Sheet} sheet */
  #save({ scene }) {
    const submit = () =>
      api("PATCH", path`/api/scenes/${scene.name}`, { marks: this.#draft }).then(() =>
        this.#startWith(undefined),
      );
    if (scene.marks.length === 0) return submit();
    return confirmFirst(
      "Replace the marks?",
      "Every headset in this scene will have to touch the new ones.",
      "Replace",
      submit,
    );
  }

  /** @param {Sheet} sheet */
  #choosing(sheet) {
    const draft = this.#draft;
    const suggested = suggestMarks(sheet.plan);
    const advice = draft
      ? "Tap three corners that will not move: 1 and 2 at least two paces apart, and 3 well to one side."
      : "A scan from a file does not know where the real room is. Choose three corners on the plan, for a headset to touch.";
    const buttons = draft
      ? [
          button("Save marks", () => this.#save(sheet), {
            kind: "primary",
            disabled: draft.length < MARK_COUNT,
          }),
          button("Start again", () => this.#startWith([])),
          button("Cancel", () => this.#startWith(undefined)),
        ]
      : button("Choose marks", () => this.#startWith([]), { kind: "primary" });
    const suggest = suggested.length > 0 && button("Suggest three", () => this.#startWith(suggested));
    return [
      ...step(1, "choose three places", advice),
      h("div", { class: "actions" }, buttons, suggest),
      markRows(sheet, draft ?? []),
    ];
  }

  /** @param {Sheet} sheet */
  #checking(sheet) {
    const layout = this.#track(sheet);
    const link = this.#link;
    const lines = "Under Set up in the headset, the scan's lines should lie on the real walls and furniture.";
    if (!layout || !link) return step(3, "check it", `${lines} Then give this scene a room, under Rooms.`);
    return [
      ...step(
        3,
        "check it",
        `${lines} In the room ${link.room}, the ${layout.world_name} should lie on them as it does here. Then press Lock.`,
      ),
      !layout.world &&
        button(`Build a ${layout.world_name}`, () => link.send("PUT", {}), {
          kind: "primary",
          disabled: layout.busy,
        }),
    ];
  }

  /** @param {Sheet} sheet */
  panel(sheet) {
    if (this.#draft || sheet.scene.marks.length === 0) return this.#choosing(sheet);
    const headsets = headsetsIn(sheet.scene);
    const touching = step(
      2,
      "touch them in a headset",
      "Put a numbered sticker on each place in the real room. Put on a headset, and touch 1, 2 and 3 as it asks. Each headset does this once.",
    );
    return [
      ...(headsets.some(({ aligned }) => aligned) ? this.#checking(sheet) : touching),
      markRows(sheet, sheet.scene.marks),
      headsets.length > 0
        ? h("ul", { class: "rows" }, headsets.map(headsetRow))
        : h(
            "p",
            { class: "cause" },
            "No headset is in this scene yet. Pair one, or move one here, under Headsets.",
          ),
      h(
        "div",
        { class: "actions" },
        button("Choose marks", () => this.#startWith([])),
      ),
    ];
  }
}
