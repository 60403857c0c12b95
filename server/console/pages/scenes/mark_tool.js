// The three marks that headsets touch to line up with the room.
import { api, path } from "../../../../common/web/api.js";
import { h, svg } from "../../../../common/web/dom.js";
import { button } from "../../lib/controls.js";
import { confirmFirst } from "../../lib/forms.js";
import { redraw } from "../../lib/live.js";
import { FINGER_PIXELS, handle, pinned } from "./drawing.js";
import { landmarksOf, lowestFloor, nearest, spotOf } from "./geometry.js";

/**
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Sheet} Sheet
 * @typedef {import("./types.js").Spot} Spot
 */

const MARK_COUNT = 3;

export class MarkTool {
  name = "marks";
  label = "Marks";
  /** @type {Point[] | undefined} while new ones are being chosen */
  #draft;

  /**
   * A finger on a plan is good to a few centimetres, and alignment needs better; so a mark is always a corner.
   * @param {Sheet} sheet
   * @param {Spot} spot
   */
  press({ plan, pixel }, spot) {
    const corners = landmarksOf(plan);
    const corner = corners[nearest(corners, spot, FINGER_PIXELS * pixel)];
    if (corner && this.#draft && this.#draft.length < MARK_COUNT) this.#draft.push(corner);
  }

  /** @param {Sheet} sheet */
  overlay(sheet) {
    const corners = this.#draft ? landmarksOf(sheet.plan) : [];
    return [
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
  panel(sheet) {
    const draft = this.#draft;
    const row = (/** @type {Point} */ mark, /** @type {number} */ index) => {
      const height = Math.round(100 * (mark[1] - lowestFloor(sheet.plan)));
      return h(
        "li",
        {},
        `Mark ${index + 1}: ${height === 0 ? "on the floor" : `${height} cm above the floor`}`,
      );
    };
    const advice = draft
      ? "Tap three corners that will not move: 1 and 2 at least two paces apart, and 3 well to one side. Then put a numbered sticker on each."
      : "Each headset touches these once, to line up with the room. Marks that are set from a headset can be anywhere, and are more exact.";
    const buttons = draft
      ? [
          button("Save marks", () => this.#save(sheet), {
            kind: "primary",
            disabled: draft.length < MARK_COUNT,
          }),
          button("Start again", () => this.#startWith([])),
          button("Cancel", () => this.#startWith(undefined)),
        ]
      : button("Choose marks", () => this.#startWith([]));
    return [
      h("p", { class: "muted" }, advice),
      h("div", { class: "actions" }, buttons),
      h("ul", { class: "rows" }, (draft ?? sheet.scene.marks).map(row)),
    ];
  }
}
