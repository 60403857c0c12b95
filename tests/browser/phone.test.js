import assert from "node:assert/strict";
import { test } from "node:test";

import { SCREENS } from "./browser.js";
import { placeOf, playAddress, seenWhen, startWaitingBots, Thumbs } from "./player.js";
import { drawFrame, openSpectator, saveFrame } from "./spectator.js";
import { Venue } from "./venue.js";

const UPRIGHT = SCREENS.phone;
const SIDEWAYS = { width: UPRIGHT.height, height: UPRIGHT.width };

test("a child with a phone", async (t) => {
  const venue = await Venue.open(t);
  const page = await openSpectator(t, { viewport: UPRIGHT, hasTouch: true, isMobile: true });
  const thumbs = new Thumbs(page);
  await page.addInitScript(() =>
    Reflect.set(navigator, "vibrate", () => Reflect.set(window, "hasBuzzed", true)),
  );

  /** With SCREENSHOTS set, saves the screen both ways up. Drawing in software is too slow to do that always. */
  async function look(/** @type {string} */ name) {
    const before = page.viewportSize() ?? UPRIGHT;
    for (const [way, size] of process.env.SCREENSHOTS ? Object.entries({ UPRIGHT, SIDEWAYS }) : []) {
      await page.setViewportSize(size);
      await page.waitForTimeout(900); // for the camera to glide
      await saveFrame(page, `play-${name}-${way.toLowerCase()}`);
    }
    await page.setViewportSize(before);
  }

  /** Makes a room of that game from the menus, and starts a match in it. */
  async function play(/** @type {string} */ title) {
    await thumbs.tap("Menu", "touch");
    const { room = "" } = await seenWhen(page, (seen) => seen.page === "match");
    await thumbs.tap("Leave");
    await seenWhen(page, (seen) => seen.buttons[room]); // the list moves the buttons below it
    await thumbs.tap("New room");
    await thumbs.tap(title);
    await thumbs.tap("Ready");
    await seenWhen(page, (seen) => seen.phase === "playing");
  }

  await t.test("lays a checkpoint and raises it, with taps alone", async () => {
    await startWaitingBots(venue, "Den", 2);
    await page.goto(playAddress(venue, { room: "Den", name: "Mia" }));
    await seenWhen(page, (seen) => seen.seat === 2 && seen.page === "room");
    await look("lobby");
    await thumbs.tap("Edit track");
    await thumbs.tap("Clear");
    await seenWhen(page, (seen) => seen.checkpoints.length === 0);
    await thumbs.hold(0, { x: 195, y: 220 });
    await thumbs.letGo();
    const [[, height]] = (await seenWhen(page, (seen) => seen.checkpoints.length === 1)).checkpoints;
    await thumbs.tap("Higher");
    await seenWhen(page, (seen) => seen.checkpoints[0][1] > height + 0.05);
    await thumbs.tap("Place for me");
    await seenWhen(page, (seen) => seen.has_track && !seen.is_busy);
    await look("editor");
    await thumbs.tap("Done");
  });

  await t.test("races the bots with two thumbs, either way up, and feels the rail", async () => {
    await thumbs.tap("Assist on"); // or the car would never touch a rail
    await seenWhen(page, (seen) => seen.buttons["Assist off"]);
    await thumbs.tap("Ready");
    await seenWhen(page, (seen) => seen.phase === "playing" && seen.is_entrant);
    await look("race");
    for (const [size, side] of /** @type {const} */ ([
      [UPRIGHT, -1],
      [SIDEWAYS, 1],
    ])) {
      await page.setViewportSize(size);
      await seenWhen(page, (seen) => seen.touch.Go[0] > size.width - 100 && seen.touch.Go[0] < size.width);
      const steering = await placeOf(page, "Steer", "touch");
      await thumbs.hold(0, await placeOf(page, "Go", "touch"));
      await seenWhen(page, (seen) => seen.car.speed > 0.2);
      await thumbs.hold(1, { x: steering.x + 60 * side, y: steering.y });
      await seenWhen(page, (seen) => seen.car.wheel * side > 0);
      await thumbs.letGo();
    }
    await thumbs.hold(0, await placeOf(page, "Go", "touch"));
    await page.waitForFunction(() => Reflect.get(window, "hasBuzzed"));
    await thumbs.letGo();
    await thumbs.tap("Menu", "touch");
    const { shares, error } = await drawFrame(page, "#ffc629");
    assert.ok(shares[0] > 0.03 && error === 0, `${shares} ${error}`);
    await thumbs.tap("Keep playing");
  });

  // tests/client/app_touch_test.c plays these with fingers.
  for (const title of process.env.SCREENSHOTS ? ["Curveball", "City", "Maze"] : []) {
    await t.test(`reaches ${title} through the menus`, async () => {
      await play(title);
      await look(title.toLowerCase());
    });
  }
});
