// Points are [x, y, z], and a pose is [x, y, z, qx, qy, qz, qw], as in the trace.

/** @typedef {number[]} Point */
/** @typedef {{yaw: number, position: Point}} Origin */

/** @type {(a: Point, b: Point, scale?: number) => Point} */
export const add = (a, b, scale = 1) => a.map((value, i) => value + scale * b[i]);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...add(a, b, -1));

/** @type {(a: Point, b: Point) => Point} */
const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];

/** @type {(pose: number[], point: Point) => Point} */
export function apply(pose, point) {
  const axis = pose.slice(3, 6);
  return add(add(pose.slice(0, 3), point), cross(axis, add(cross(axis, point), point, pose[6])), 2);
}

/** @type {(position: Point, yaw: number, pitch?: number) => number[]} */
export function poseAt(position, yaw, pitch = 0) {
  const [sy, cy, sp, cp] = [Math.sin(yaw / 2), Math.cos(yaw / 2), Math.sin(pitch / 2), Math.cos(pitch / 2)];
  return [...position, cy * sp, sy * cp, -sy * sp, cy * cp];
}

/** @type {(eye: Point, target: Point) => number[]} */
export function lookingAt(eye, target) {
  const [x, y, z] = add(target, eye, -1);
  return poseAt(eye, Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
}

/** @type {(origin: Origin, tracked: Point) => Point} */
export const inRoom = ({ position, yaw }, tracked) => apply(poseAt(position, yaw), tracked);

/** @type {(origin: Origin, point: Point) => Point} */
export const inTracking = ({ position, yaw }, point) =>
  apply(poseAt([0, 0, 0], -yaw), add(point, position, -1));
