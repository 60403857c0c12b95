// The emulator's captured rooms, and how far what a headset uploaded is from our import of the same file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "../venue.js";
import { apply, distance, inRoom, poseAt } from "./poses.js";

/** @import { Origin, Point } from "./poses.js" */

export const MODULES = join(ROOT, "build/js/node_modules");

const LARGE = { maxBuffer: 1 << 28 };
const PRINT_STORED_SCAN = `
import sqlite3, sys
rows = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True).execute("SELECT bytes FROM scenes JOIN bays ON scenes.id = scene_id")
sys.stdout.buffer.write(b"".join(row[0] for row in rows))`;

/** @param {string} name */
const pathOf = (name) => join(MODULES, `@iwer/sem/captures/${name}.json`);

/** @param {string} name */
export const readCapture = (name) => readFileSync(pathOf(name), "utf8");

/**
 * As a scene file.
 * @param {import("../venue.js").Venue} venue
 * @param {string} name
 */
export function importCapture(venue, name) {
  const saved = join(venue.folder, `${name}.json`);
  execFileSync(join(ROOT, "build/bin/chicane"), ["scene", pathOf(name), "--save", saved]);
  return JSON.parse(readFileSync(saved, "utf8"));
}

/**
 * The bay's scan as a scene file, from the database: no route gives the mesh.
 * @param {import("../venue.js").Venue} venue
 */
export function storedScene(venue) {
  const input = execFileSync(
    "/usr/bin/python3",
    ["-c", PRINT_STORED_SCAN, join(venue.data, "chicane.db")],
    LARGE,
  );
  return (
    input.length > 0 &&
    JSON.parse(String(execFileSync(join(ROOT, "build/tests/print_scene"), { input, ...LARGE })))
  );
}

/** @param {any} scene */
function triangleCorners({ mesh }) {
  /** @param {string} text */
  const bytesOf = (text) => new Uint8Array(Buffer.from(text, "base64")).buffer;
  const vertices = new Float32Array(bytesOf(mesh.vertices));
  return Array.from(new Uint32Array(bytesOf(mesh.indices)), (i) => [...vertices.subarray(3 * i, 3 * i + 3)]);
}

/**
 * @param {any} scene
 * @returns {Record<string, Point[]>} the corners of each kind of thing
 */
function landmarks({ floors, walls, doors = [], boxes }) {
  const signs = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1]);
  const cornersOfUpright = ({ a, b, y0, y1 }) => [a, b].flatMap(([x, z]) => [y0, y1].map((y) => [x, y, z]));
  const found = {
    floors: floors.flatMap(({ y, outline, holes = [] }) =>
      [outline, ...holes].flat().map(([x, z]) => [x, y, z]),
    ),
    walls: walls.flatMap(cornersOfUpright),
    doors: doors.flatMap(cornersOfUpright),
  };
  for (const { label, center, half, yaw } of boxes) {
    const corners = signs.map((sign) =>
      apply(
        poseAt(center, yaw),
        half.map((size, i) => size * sign[i]),
      ),
    );
    (found[label] ??= []).push(...corners);
  }
  return found;
}

/**
 * The worst of any corner of a floor, wall, door, box or triangle, and of the ceiling, in metres.
 * @param {any} uploaded
 * @param {Origin} origin of its frame, in the room
 * @param {any} imported
 */
export function worstError(uploaded, origin, imported) {
  const [found, expected] = [landmarks(uploaded), landmarks(imported)];
  /** @param {Record<string, Point[]>} kinds */
  const counts = (kinds) =>
    Object.fromEntries(Object.entries(kinds).map(([kind, points]) => [kind, points.length]));
  assert.deepEqual(counts(found), counts(expected));
  const errors = Object.entries(expected).flatMap(([kind, points]) =>
    points.map((point) => Math.min(...found[kind].map((other) => distance(point, inRoom(origin, other))))),
  );
  const [corners, expectedCorners] = [triangleCorners(uploaded), triangleCorners(imported)];
  assert.equal(corners.length, expectedCorners.length);
  const worstCorner = corners.reduce(
    (worst, point, i) => Math.max(worst, distance(inRoom(origin, point), expectedCorners[i])),
    0,
  );
  return Math.max(
    ...errors,
    worstCorner,
    Math.abs(uploaded.ceiling_y + origin.position[1] - imported.ceiling_y),
  );
}
