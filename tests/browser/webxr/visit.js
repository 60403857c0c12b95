// The steps of a guest's visit that several tests share.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { Venue, waitFor } from "../venue.js";
import { add, distance, inRoom } from "./poses.js";
import { storedScene } from "./rooms.js";
import { Wearer } from "./wearer.js";

/** Places for tracking space's origin in the room. Its height is the floor's. */
export const ORIGINS = [
  { yaw: 2.1, position: [1.3, 0, -0.4] },
  { yaw: -0.8, position: [-2.0, 0, 1.1] },
  { yaw: -2.9, position: [0.4, 0, 2.0] },
];

/** A short lap on the living room's open floor. */
export const CHECKPOINTS = [
  [0.1, 0.05, -0.5],
  [0.4, 0.05, 1.2],
  [-0.7, 0.05, 1.1],
];

const POLL_MS = 500; // each look starts two programs
const FAR_CORNER = [3, 0, -2.4];

/**
 * A venue, and its first headset, paired and in the game.
 * @param {import("node:test").TestContext} test
 * @param {Partial<Parameters<typeof Wearer.arrive>[2]> & {hasBareHands?: boolean}} options
 */
export async function openBay(test, { hasBareHands = false, ...options } = {}) {
  const venue = await Venue.open(test);
  const wearer = await Wearer.arrive(test, venue, { origin: ORIGINS[0], ...options });
  wearer.hasBareHands = hasBareHands;
  await wearer.pair("Ada");
  await wearer.enter();
  return { venue, wearer };
}

/**
 * The bay's scan, once it has furniture.
 * @param {Venue} venue
 * @param {(scene: any) => unknown} condition
 */
export function uploadedScene(venue, condition = (scene) => scene.boxes?.length > 0) {
  return waitFor(async () => {
    const [bay] = (await venue.api("GET", "/api/scenes")).scenes;
    const scene = bay?.scan && !bay.busy && storedScene(venue);
    return scene && condition(scene) ? scene : void (await sleep(POLL_MS));
  }, `a scan with ${condition}`);
}

/**
 * The first headset's origin became the scene's.
 * @param {Wearer} wearer
 */
export async function assertLinedUp(wearer) {
  await wearer.wait((seen) => seen.tracked && seen.app.is_aligned);
  assert.ok(distance(wearer.seesAt(FAR_CORNER), inRoom(ORIGINS[0], FAR_CORNER)) < 0.002);
  await wearer.waitForStation({ aligned: true, worn: true });
}

/**
 * @param {Wearer} wearer
 * @param {string} title of the game
 */
export async function openRoom(wearer, title) {
  await wearer.poke("New room");
  await wearer.poke(title);
  return (await wearer.waitForApp({ page: "room", has_track: true, is_busy: false })).room;
}

/**
 * Each is put down above its place, and dragged there.
 * @param {Wearer} wearer
 */
export async function placeCheckpoints(wearer) {
  await wearer.poke("Edit track");
  await wearer.poke("Clear");
  await wearer.wait(({ app }) => app.checkpoints.length === 0);
  for (const [index, point] of CHECKPOINTS.entries()) {
    await wearer.moveTip(add(point, [0, 0.2, 0]));
    await wearer.squeeze(1);
    await wearer.moveTip(point);
    await wearer.squeeze(0);
    await wearer.wait(
      ({ app }) => app.checkpoints[index] && distance(wearer.seesAt(app.checkpoints[index]), point) < 0.005,
    );
  }
  await wearer.poke("Flat");
  await wearer.waitForApp({ has_track: true, is_busy: false });
  await wearer.poke("Done");
}

/**
 * @param {Wearer} wearer
 * @param {object} settings of the room
 */
export async function startMatch(wearer, settings) {
  await wearer.venue.api("PATCH", `/api/rooms/${encodeURIComponent(wearer.seen.app.room)}`, settings);
  await wearer.poke("Ready");
  await wearer.rest();
  await wearer.waitForApp({ phase: "playing" });
}

/**
 * The names of those who finished the venue's only match.
 * @param {Venue} venue
 * @returns {Promise<string[]>}
 */
export async function finishers(venue) {
  const result = await waitFor(async () => (await venue.api("GET", "/api/results")).results[0], "a result");
  return result.players.filter(({ finished }) => finished).map(({ name }) => name);
}
