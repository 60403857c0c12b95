// Questions about a floor plan.

/**
 * @typedef {import("./types.js").Plan} Plan
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Spot} Spot
 */

/** Above the floor. Anything taller is a cupboard, and nothing is placed on it. */
const HIGHEST_TOP = 1.3;
const CORNER_SINE = 0.7;
const CORNER_SIDE = 0.3;
const REACH = 0.25; // from free floor to a corner

/**
 * @param {number[]} point
 * @returns {Spot}
 */
export const spotOf = (point) => [point[0], point[2]];

/**
 * @param {Spot} a
 * @param {Spot} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Spot[]} outline
 * @param {Spot} spot
 */
function contains(outline, [x, z]) {
  return outline.reduce((isInside, [ax, az], index) => {
    const [bx, bz] = outline[(index + 1) % outline.length];
    return isInside !== (az > z !== bz > z && x < ax + ((z - az) * (bx - ax)) / (bz - az));
  }, false);
}

/** @param {Spot[]} spots */
export function boundsOf(spots) {
  const [xs, zs] = [spots.map(([x]) => x), spots.map(([, z]) => z)];
  const [x, z] = [Math.min(...xs), Math.min(...zs)];
  return { x, z, width: Math.max(...xs) - x, depth: Math.max(...zs) - z };
}

/**
 * @param {import("./types.js").Box} box
 * @returns {Spot[]}
 */
export function cornersOf({ center, half, yaw }) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ].map(([along, across]) => [
    center[0] + along * half[0] * cos + across * half[2] * sin,
    center[2] - along * half[0] * sin + across * half[2] * cos,
  ]);
}

/** @param {import("./types.js").Box} box */
const topOf = (box) => box.center[1] + box.half[1];

/** @param {Plan} plan */
export const lowestFloor = (plan) => Math.min(...plan.floors.map((floor) => floor.y));

/** @param {Plan} plan */
const lowBoxes = (plan) => plan.boxes.filter((box) => topOf(box) < lowestFloor(plan) + HIGHEST_TOP);

/**
 * The height of the floor there, or of the furniture on it.
 * @param {Plan} plan
 * @param {Spot} spot
 */
export function surfaceAt(plan, spot) {
  const floors = plan.floors.filter((floor) => contains(floor.outline, spot));
  const boxes = lowBoxes(plan).filter((box) => contains(cornersOf(box), spot));
  return Math.max(lowestFloor(plan), ...floors.map((floor) => floor.y), ...boxes.map(topOf));
}

/**
 * @param {Plan} plan
 * @returns {Point[]}
 */
const furnitureCorners = (plan) =>
  lowBoxes(plan).flatMap((box) => cornersOf(box).map(([x, z]) => /** @type {Point} */ ([x, topOf(box), z])));

/**
 * Places that can be found again in the real room: the corners of the floor, and of the tops of furniture.
 * @param {Plan} plan
 * @returns {Point[]}
 */
export function landmarksOf(plan) {
  /** @type {(y: number) => (spot: Spot) => Point} */
  const at =
    (y) =>
    ([x, z]) => [x, y, z];
  return [
    ...plan.floors.flatMap((floor) => [floor.outline, ...floor.holes].flat().map(at(floor.y))),
    ...furnitureCorners(plan),
  ];
}

/**
 * Corners of the floor that can be told and reached: sharp, between long edges, and not behind furniture.
 * @param {Plan} plan
 * @returns {Point[]}
 */
function openCorners(plan) {
  const free = plan.clearance?.regions.flatMap(({ outline }) => outline) ?? [];
  return plan.floors.flatMap(({ y, outline }) =>
    outline
      .filter((corner, index) => {
        const [before, after] = [
          outline[(index || outline.length) - 1],
          outline[(index + 1) % outline.length],
        ];
        const sides = [distance(before, corner), distance(corner, after)];
        const isSharp = 2 * areaOf(before, corner, after) > CORNER_SINE * sides[0] * sides[1];
        return (
          isSharp && Math.min(...sides) > CORNER_SIDE && free.some((spot) => distance(spot, corner) < REACH)
        );
      })
      .map(([x, z]) => /** @type {Point} */ ([x, y, z])),
  );
}

/** @type {(a: Spot, b: Spot, c: Spot) => number} */
const areaOf = (a, b, c) => Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

/**
 * Three that span a large triangle, with its longest side first; or none, if it would be too small to align by.
 * @param {Point[]} points
 */
function spreadOut(points) {
  /** @type {(score: (spot: Spot) => number) => Point} */
  const best = (score) => points.reduce((p, q) => (score(spotOf(q)) > score(spotOf(p)) ? q : p));
  if (points.length < 3) return [];
  const first = best((spot) => distance(spot, spotOf(points[0])));
  const second = best((spot) => distance(spot, spotOf(first)));
  const third = best((spot) => areaOf(spotOf(first), spotOf(second), spot));
  const side = distance(spotOf(first), spotOf(second));
  const height = (2 * areaOf(spotOf(first), spotOf(second), spotOf(third))) / side;
  return side > 1.2 && height > 0.7 ? [first, second, third] : [];
}

/**
 * Places for the three marks. Corners of the room are best, since furniture moves.
 * @param {Plan} plan
 */
export function suggestMarks(plan) {
  const corners = spreadOut(openCorners(plan));
  return corners.length > 0 ? corners : spreadOut([...openCorners(plan), ...furnitureCorners(plan)]);
}

/**
 * The index of the nearest point within reach, or -1.
 * @param {Point[]} points
 * @param {Spot} spot
 * @param {number} reach
 */
export function nearest(points, spot, reach) {
  const distances = points.map((point) => distance(spotOf(point), spot));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/**
 * Where a new marker lengthens a loop least.
 * @param {Point[]} markers
 * @param {Spot} spot
 */
export function bestPlaceInLoop(markers, spot) {
  const detours = markers.map((marker, index) => {
    const [from, to] = [spotOf(marker), spotOf(markers[(index + 1) % markers.length])];
    return distance(from, spot) + distance(spot, to) - distance(from, to);
  });
  return detours.indexOf(Math.min(...detours)) + 1;
}
