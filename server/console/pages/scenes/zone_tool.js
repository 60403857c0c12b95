// Keep-out zones, drawn as rectangles that line up with the room.
import { api, path } from "../../../../common/web/api.js";
import { h, svg } from "../../../../common/web/dom.js";
import { button, typed } from "../../lib/controls.js";
import { confirmFirst, field, input, mistakeIn, openForm } from "../../lib/forms.js";
import { shapeOf } from "./drawing.js";
import { distance } from "./geometry.js";

/**
 * @typedef {import("./types.js").Sheet} Sheet
 * @typedef {import("./types.js").Spot} Spot
 * @typedef {import("./types.js").Zone} Zone
 */

const LEAST_SIDE = 0.1;

/**
 * A scan is seldom square to its own axes, so the rectangle follows the longest wall.
 * @param {import("./types.js").Plan} plan
 * @param {Spot} from
 * @param {Spot} to
 * @returns {Spot[]}
 */
function rectangle({ walls }, from, to) {
  const [longest] = [...walls].sort((p, q) => distance(q.a, q.b) - distance(p.a, p.b));
  const angle = longest ? Math.atan2(longest.b[1] - longest.a[1], longest.b[0] - longest.a[0]) : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const along = (to[0] - from[0]) * cos + (to[1] - from[1]) * sin;
  return [
    from,
    [from[0] + along * cos, from[1] + along * sin],
    to,
    [to[0] - along * cos, to[1] - along * sin],
  ];
}

/**
 * A save replaces the whole list, so one that is made from an older plan would undo the last change.
 * @param {Sheet} sheet
 */
const isStale = ({ scene, plan }) => scene.busy || plan.scan !== scene.scan;

export class ZoneTool {
  name = "zones";
  label = "Keep out";
  /** @type {Spot[]} */
  #outline = [];
  /** @type {Sheet | undefined} as last drawn, which goes on while a dialog is open */
  #latest;

  /**
   * @param {Sheet} sheet
   * @param {Spot} spot
   */
  press(sheet, spot) {
    if (!sheet.scene.locked) this.#outline = rectangle(sheet.plan, spot, spot);
  }

  get isHolding() {
    return this.#outline.length > 0;
  }

  /**
   * @param {Sheet} sheet
   * @param {Spot} spot
   */
  drag(sheet, spot) {
    if (this.isHolding) this.#outline = rectangle(sheet.plan, this.#outline[0], spot);
  }

  /** @param {Sheet} sheet */
  async release(sheet) {
    const outline = this.#outline;
    const [a, b, c] = outline;
    if (this.isHolding && Math.min(distance(a, b), distance(b, c)) >= LEAST_SIDE) {
      const name = `keep_outs[${sheet.plan.keep_outs.length}].label`;
      await openForm({
        title: "New keep-out zone",
        action: "Add zone",
        fields: () => field("What is here?", input(name, { value: "Players" })),
        submit: (values) => this.#save(sheet, (zones) => [...zones, { label: values[name], outline }]),
      });
    }
    this.#outline = [];
  }

  /**
   * @param {Sheet} sheet
   * @param {(zones: Zone[]) => Zone[]} change
   */
  #save(sheet, change) {
    const latest = this.#latest ?? sheet;
    if (isStale(latest)) throw mistakeIn("", "the last change is still being made; try again in a moment");
    return api("PATCH", path`/api/scenes/${latest.scene.name}`, { keep_outs: change(latest.plan.keep_outs) });
  }

  /**
   * @param {Sheet} sheet
   * @param {Zone} zone
   */
  #remove(sheet, zone) {
    const isOther = (/** @type {Zone} */ other) => JSON.stringify(other) !== JSON.stringify(zone);
    return confirmFirst(`Remove ${zone.label}?`, "Games can then be built there.", "Remove", () =>
      this.#save(sheet, (zones) => zones.filter(isOther)),
    );
  }

  overlay() {
    return this.#outline.length > 0 && svg("path", { class: "zone", d: shapeOf(this.#outline) });
  }

  /** @param {Sheet} sheet */
  panel(sheet) {
    this.#latest = sheet;
    const zones = sheet.plan.keep_outs;
    const row = (/** @type {Zone} */ zone) =>
      h(
        "li",
        {},
        typed(zone.label),
        button(`Remove ${zone.label}`, () => this.#remove(sheet, zone), {
          icon: "close",
          iconOnly: true,
          kind: "quiet",
          disabled: sheet.scene.locked || isStale(sheet),
        }),
      );
    return [
      h(
        "p",
        { class: "muted" },
        "Drag across the plan where players stand or a door swings. Nothing is built there. " +
          "Racers get their spots inside a zone that is called Players or Drivers.",
      ),
      sheet.scene.locked &&
        h("p", { class: "caution" }, "The scene is locked. Unlock it to change its zones."),
      h("ul", { class: "rows" }, zones.map(row)),
    ];
  }
}
