// Questions about a floor plan.

/**
 * @typedef {import("./types.js").Plan} Plan
 * @typedef {import("./types.js").Point} Point
 * @typedef {import("./types.js").Spot} Spot
 */

/** Above the floor. Anything taller is a cupboard, and nothing is placed on it. */
const HIGHEST_TOP = 1.3;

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
    ...lowBoxes(plan).flatMap((box) => cornersOf(box).map(at(topOf(box)))),
  ];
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
