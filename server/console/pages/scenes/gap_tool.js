// The room's regions and the gaps between them, as a guest on foot meets them.
import { h, svg } from "../../../../common/web/dom.js";
import { capital, sentence } from "../../../../common/web/format.js";
import { caption, lineThrough, shapeOf } from "./drawing.js";
import { distance } from "./geometry.js";

/**
 * @typedef {import("./types.js").Gap} Gap
 * @typedef {import("./types.js").Sheet} Sheet
 * @typedef {import("./types.js").Spot} Spot
 */

const CAPTION_PIXELS = 34;
const GOLDEN_ANGLE = 137.5; // so that neighbours seldom share a hue

/**
 * Rounded down, but not for the sake of a number's last digits: 100 * 0.57 is just under 57.
 * @param {Gap} gap
 */
const centimetres = (gap) => Math.floor(100 * gap.width + 0.001);

/**
 * @param {import("./types.js").Plan} plan
 * @returns {Gap[]}
 */
const gapsOf = ({ clearance }) => [
  ...(clearance?.gaps ?? []),
  ...(clearance?.narrow_passages ?? []).map((passage) => ({ ...passage, narrow_walkway: true })),
];

/** @param {Gap} gap */
function placeOf({ sides, length, leads_to_door }) {
  if (length === undefined) return `${capital(sides[0])} and ${sides[1]}`;
  return `${leads_to_door ? "The way to a door" : `A passage by the ${sides[0]}`}, ${length.toFixed(1)} m long`;
}

/** @param {import("./types.js").Plan} plan */
export const narrowWalkways = (plan) => gapsOf(plan).filter((gap) => gap.narrow_walkway);

/**
 * Warnings first, then the widest, leaving out any that would cover another.
 * @param {Sheet} sheet
 * @param {Gap[]} gaps
 */
function captions(sheet, gaps) {
  /** @type {Spot[]} */
  const taken = [];
  return [...gaps]
    .sort((p, q) => Number(q.narrow_walkway) - Number(p.narrow_walkway) || q.width - p.width)
    .map((gap) => {
      /** @type {Spot} */
      const middle = [(gap.a[0] + gap.b[0]) / 2, (gap.a[1] + gap.b[1]) / 2];
      if (taken.some((other) => distance(other, middle) < CAPTION_PIXELS * sheet.pixel)) return undefined;
      taken.push(middle);
      return caption(sheet, middle, `${centimetres(gap)}`, gap.narrow_walkway ? "width narrow" : "width");
    });
}

/** @type {import("./types.js").Tool} */
export const gapTool = {
  name: "gaps",
  label: "Gaps",

  overlay(sheet) {
    const [regions, gaps] = [sheet.plan.clearance?.regions ?? [], gapsOf(sheet.plan)];
    return [
      regions.map(({ outline }, index) =>
        svg("path", { d: shapeOf(outline), fill: `hsl(${index * GOLDEN_ANGLE} 60% 60% / 22%)` }),
      ),
      gaps.map((gap) =>
        svg("path", { class: gap.narrow_walkway ? "gap narrow" : "gap", d: lineThrough([gap.a, gap.b]) }),
      ),
      captions(sheet, gaps),
    ];
  },

  panel({ plan }) {
    if (plan.clearance_problem) return h("p", { class: "cause" }, sentence(plan.clearance_problem));
    const narrow = narrowWalkways(plan);
    const row = (/** @type {Gap} */ gap) =>
      h("li", {}, h("span", {}, placeOf(gap)), h("b", {}, `${centimetres(gap)} cm`));
    const advice =
      narrow.length > 0
        ? "A guest in a headset needs 90 cm to walk through. Widen these, or keep guests away from them:"
        : "No walkway is under 90 cm.";
    return [
      h("p", { class: "muted" }, `Widths are in centimetres. ${advice}`),
      h("ul", { class: "rows" }, narrow.map(row)),
    ];
  },
};
