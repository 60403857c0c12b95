// Guests in Meta's emulated Quest 3, against the real server.
/* global quest */
import assert from "node:assert/strict";
import { test } from "node:test";

import { add, apply, distance, lookingAt } from "./poses.js";
import { importCapture, worstError } from "./rooms.js";
import {
  assertLinedUp,
  CHECKPOINTS,
  finishers,
  openBay,
  openRoom,
  ORIGINS,
  placeCheckpoints,
  startMatch,
  uploadedScene,
} from "./visit.js";
import { EYES, STANDING } from "./wearer.js";

/** @import { Wearer } from "./wearer.js" */

/**
 * How much of the game each eye has around the middle of its picture, from 0 to 1.
 * @param {Buffer} pixels
 */
function coverAtMiddle(pixels) {
  const REACH = 3;
  return [0.25, 0.75].map((share) => {
    let sum = 0;
    for (let y = -REACH; y < REACH; y++) {
      for (let x = -REACH; x < REACH; x++)
        sum += pixels[4 * ((EYES.height / 2 + y) * EYES.width + share * EYES.width + x) + 3];
    }
    return sum / (255 * (2 * REACH) ** 2);
  });
}

/** @param {Wearer} wearer */
async function assertTableHidesTrack(wearer) {
  const start = [CHECKPOINTS[0][0], 0, CHECKPOINTS[0][2]];
  await wearer.moveHead(lookingAt(add(start, [-0.1, 0.7, -0.7]), start));
  for (const cover of coverAtMiddle(await wearer.look("webxr-race"))) assert.ok(cover > 0.5, `${cover}`);
  await wearer.moveHead(lookingAt([2.1, 0.75, -0.4], start));
  assert.deepEqual(coverAtMiddle(await wearer.look("webxr-behind-the-table")), [0, 0]);
  await wearer.moveHead(STANDING);
  for (const value of [1, 0]) await wearer.press("b-button", value); // the menu may have come after them
}

test("with controllers, a guest sets up the bay, lays a track and races, and stays lined up", async (t) => {
  const { venue, wearer } = await openBay(t);
  assert.deepEqual(await wearer.page.evaluate(() => [quest.modesAsked, quest.ratesAsked[0]]), [
    ["immersive-ar"],
    120,
  ]);
  await wearer.align();
  const error = worstError(await uploadedScene(venue), ORIGINS[0], importCapture(venue, "living_room"));
  t.diagnostic(`the uploaded living room is within ${(1000 * error).toFixed(3)} mm of its import`);
  assert.ok(error < 0.02);

  const room = await openRoom(wearer, "Race");
  await wearer.takePulse();
  await placeCheckpoints(wearer);
  assert.ok((await wearer.takePulse()) > 0);
  await assertTableHidesTrack(wearer);
  await startMatch(wearer, { goal: 1, rivals: 0 });
  for (const side of [1, -1]) {
    await wearer.pushStick(side, 0);
    await wearer.wait(({ app }) => app.car.wheel * side > 0.5);
  }
  await wearer.pushStick(0, 0);
  for (const page of ["match", ""]) {
    if (wearer.seen.app.page === "match" && page) await wearer.poke("Keep playing");
    for (const value of [1, 0]) await wearer.press("b-button", value);
    if (!page) await wearer.squeeze(1); // the rails steer a car that is left alone
    await wearer.waitForApp({ page });
  }
  await wearer.waitForApp({ phase: "results" });
  await wearer.squeeze(0);
  assert.deepEqual(await finishers(venue), ["Ada"]);

  await t.test("through a reload, with another origin", async () => {
    await wearer.page.reload();
    await wearer.page.getByText(`You are in ${room}.`).waitFor();
    wearer.origin = ORIGINS[1];
    await wearer.enter();
    await assertLinedUp(wearer);
    assert.equal(wearer.seen.app.room, room);
  });
  await t.test("through a recentring, without a jump", async () => {
    await wearer.act((origin) => quest.recentre(origin), (wearer.origin = ORIGINS[2]));
    assert.ok(wearer.seen.app.is_aligned);
    await assertLinedUp(wearer);
  });
  await t.test("through sleep", async () => {
    await wearer.act(() => quest.device.updateVisibilityState("hidden"));
    await wearer.waitForStation({ online: true, worn: false, room });
    await wearer.act((origin) => quest.recentre(origin), (wearer.origin = ORIGINS[0]));
    await wearer.act(() => quest.device.updateVisibilityState("visible"));
    await assertLinedUp(wearer);
  });
  await t.test("through a lost session", async () => {
    await wearer.act(() => quest.device.activeSession.end());
    await wearer.waitForStation({ online: true, worn: false, room });
    wearer.origin = ORIGINS[1];
    await wearer.enter();
    await assertLinedUp(wearer);
  });
});

/**
 * Staff change the room's game, and the guest starts a match of it.
 * @param {Wearer} wearer
 * @param {string} game
 */
async function playNext(wearer, game) {
  const room = `/api/rooms/${encodeURIComponent(wearer.seen.app.room)}`;
  if (wearer.seen.app.phase === "playing") await wearer.venue.api("POST", `${room}/match/abort`);
  await wearer.venue.api("PATCH", room, { game });
  await wearer.waitForApp({ game, page: "room", has_track: true, is_busy: false });
  await startMatch(wearer, {});
}

test("with bare hands, a guest does the same, and plays each other game", async (t) => {
  const { venue, wearer } = await openBay(t, { hasBareHands: true });
  assert.equal(wearer.seen.right.kind, "bare");
  await wearer.align();
  await uploadedScene(venue);
  await openRoom(wearer, "Race");
  await placeCheckpoints(wearer);
  await startMatch(wearer, { goal: 1, rivals: 0 });
  const level = wearer.tip();
  for (const side of [1, -1]) {
    await wearer.moveTip(add(level, [0, -0.5 * side, 0]));
    await wearer.wait(({ app }) => app.car.wheel * side > 0.5);
  }
  await wearer.moveTip(level);
  await wearer.squeeze(1);
  await wearer.waitForApp({ phase: "results" });
  await wearer.squeeze(0);
  assert.deepEqual(await finishers(venue), ["Ada"]);

  await t.test("City", async () => {
    await playNext(wearer, "city");
    assert.equal(wearer.seen.app.town.speed, 0);
    await wearer.squeeze(1);
    await wearer.wait(({ app }) => app.town.speed > 0.05);
    await wearer.squeeze(0);
    await wearer.moveHead(lookingAt(STANDING.slice(0, 3), [0, 0, -0.8]));
    await wearer.look("webxr-city");
    await wearer.moveHead(STANDING);
  });
  await t.test("Maze", async () => {
    await playNext(wearer, "maze");
    const start = wearer.seen.app.runner.position;
    const pulls = [
      [1, 0, 0],
      [0, 0, 1],
      [-1, 0, 0],
      [0, 0, -1],
    ];
    await wearer.squeeze(1);
    const pinched = wearer.tip();
    for (let i = 0; distance(wearer.seen.app.runner.position, start) < 0.05; i++) {
      assert.ok(i < 100, "the runner does not move");
      await wearer.moveTip(add(pinched, pulls[i % pulls.length], 0.1));
      await wearer.act(() => undefined, undefined, 10);
    }
    await wearer.squeeze(0);
    await wearer.moveHead(lookingAt(STANDING.slice(0, 3), wearer.seesAt(start)));
    await wearer.look("webxr-maze");
    await wearer.moveHead(STANDING);
  });
  await t.test("Curveball", async () => {
    await playNext(wearer, "curveball");
    await wearer.look("webxr-curveball");
    await wearer.wait(({ app }) => app.court.is_own_ball);
    for (let i = 0; wearer.seen.app.court.hits === 0; i++) {
      assert.ok(i < 100, "the hand never hits the ball");
      await wearer.moveTip(apply(STANDING, [0.05, -0.25, [-0.25, -0.55, -0.85][i % 3]]));
    }
  });
});
