// Two tablets at one desk: each sees what it did, and what the other did, also after a restart.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { screenshot } from "./browser.js";
import { causeBeside, goTo, openConsole, press } from "./staff.js";
import { SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

/** @typedef {import("playwright-core").Page} Page */

const UPRIGHT = { width: 768, height: 1024 };
const LONG_NAME = "Geburtstagskinderbrille-links";
const SCAN = JSON.parse(readFileSync(SAMPLE_ROOM, "utf8"));

/** @param {Venue} venue */
const settled = (venue) =>
  waitFor(async () => {
    const layout = await venue.api("GET", "/api/rooms/Lounge/layout");
    return !layout.busy && layout;
  }, "the build");

/** @param {import("node:test").TestContext} t */
async function openDesk(t) {
  const venue = await Venue.open(t);
  await venue.api("POST", "/api/rooms", { name: "Lounge", game: "race", bay: "main" });
  await venue.api("PUT", "/api/scenes/main/scan", SCAN);
  await venue.api("PUT", "/api/rooms/Lounge/layout", { seed: 1 });
  await settled(venue);
  await venue.api("PATCH", "/api/rooms/Lounge/layout", { edit: "done" });
  const left = await openConsole(t, venue, { viewport: UPRIGHT, hasTouch: true });
  const right = await left.context().newPage();
  await right.goto(left.url());
  return { venue, left, right };
}

/**
 * Once every dialog has closed.
 * @param {Page} page
 * @param {string | RegExp} text
 */
const toast = (page, text) => page.locator("#toasts").getByText(text).waitFor();

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} action
 */
async function giveName(page, name, action) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page.getByRole("dialog"), action);
}

test("two tablets set up one room, and tell a headset that is off", async (t) => {
  const { venue, left, right } = await openDesk(t);
  for (const page of [left, right]) {
    await goTo(page, "Rooms");
    await press(page, "Set up");
  }
  await left.getByRole("textbox", { name: "Laps" }).fill("7");
  await right.getByRole("textbox", { name: "Computer players" }).fill("2");
  await press(left, "Save");
  await toast(left, "Lounge is saved.");
  await press(right, "Save");
  await left.getByText(/7 laps.*2 computer players.*Bay: main/).waitFor();

  const outside = [40, 41, 42].map((x) => [x, 0, x % 2]);
  await venue.api("PUT", "/api/rooms/Lounge/layout", { markers: outside });
  await right.getByText("The room plays the last track that worked.").waitFor();
  await venue.api("PATCH", "/api/rooms/Lounge/layout", { edit: "cancel" });

  const [code] = await venue.startStations(1);
  await venue.api("POST", "/api/stations", { code, name: LONG_NAME });
  await venue.api("POST", "/api/tracks", { name: LONG_NAME, room: "Lounge" });
  for (const width of [320, 768, 1920]) {
    await right.setViewportSize({ width, height: 1024 });
    for (const title of await right.getByRole("navigation").getByRole("link").allTextContents()) {
      await goTo(right, title);
      await right.getByRole("heading", { name: title, level: 1 }).waitFor();
      if (title === "Scenes") await right.getByText("In use").waitFor();
      await screenshot(right, `console-${width}-${title.replace(" ", "-").toLowerCase()}`);
      const overflow = await right.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok(overflow <= 0, `${title} is ${overflow} px too wide at ${width} px`);
    }
  }

  await venue.programs.at(-1)?.stop();
  await goTo(left, "Headsets");
  await left.getByText("Offline").waitFor();
  await press(left, "Manage");
  await press(left, "Message");
  await press(left, "Five minutes left.");
  await press(left, "Send");
  await toast(left, `Not shown on ${LONG_NAME}: offline`);
});

test("two tablets edit, save and rename, and a swipe or a bad file changes nothing", async (t) => {
  const { venue, left, right } = await openDesk(t);
  const first = await settled(venue);
  const showsMarkers = (/** @type {Page} */ page, /** @type {number} */ count) =>
    waitFor(async () => (await page.locator(".handle").count()) === count, `${count} checkpoints`);
  for (const page of [left, right]) await goTo(page, "Scenes");
  await showsMarkers(left, first.markers.length);

  await left.bringToFront();
  const plan = await left.locator(".plan").boundingBox();
  assert.ok(plan);
  const finger = await left.context().newCDPSession(left);
  const [x, y] = [plan.x + 4, plan.y + plan.height - 10];
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const up of [20, 60, 120])
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await left.waitForFunction(() => scrollY > 0);
  await press(left, "Clear");
  await right.getByText("the room plays the faint one").waitFor();
  assert.ok(await right.getByRole("button", { name: "Save this track" }).isDisabled());
  await screenshot(right, "scenes-cleared");
  await press(right, "Undo");
  await showsMarkers(left, first.markers.length);
  assert.equal((await settled(venue)).can_undo, false, "the swipe was an edit");

  await left.locator(".handle").first().scrollIntoViewIfNeeded();
  const handle = await left.locator(".handle").first().boundingBox();
  assert.ok(handle);
  const at = (/** @type {number} */ down) => [{ x: handle.x + 15, y: handle.y + 15 + down }];
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const down of [10, 20, 30])
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(down) });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await waitFor(async () => (await settled(venue)).world !== first.world, "the drag");
  await press(left, "Cancel changes");
  await waitFor(async () => (await settled(venue)).world === first.world, "the first track");

  await press(left, "Save this track");
  await giveName(left, "Sofa GP", "Save");
  await press(right, "Rename Sofa GP");
  await giveName(right, "Couch GP", "Rename");
  await left.locator(".saved").getByText("Couch GP").waitFor();
  await venue.api("PATCH", "/api/rooms/Lounge", { options: { class: 0 } });
  await press(left, "Use");
  await toast(left, "Lounge now has Couch GP, and with it Cars: Coupes.");

  await press(left, "Rename");
  await giveName(left, "Hall", "Rename");
  await right.getByRole("heading", { name: "Hall" }).waitFor();
  await press(right, "Delete");
  await toast(right, /Hall is in use.*Lounge/);
  await press(right, "Add a scene");
  await right.getByLabel("Name of the space").fill("Loft");
  const file = { name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{\n]") };
  await right.getByLabel("Scan", { exact: true }).setInputFiles(file);
  await press(right, "Upload");
  await causeBeside(right, "file");
  await press(right.getByRole("dialog"), "Cancel");
  assert.equal((await venue.api("GET", "/api/scenes")).scenes.length, 1);

  const [across, , down] = first.ribbons[0][0];
  const outline = [-1, 1, 1, -1].map((side, i) => [across + 0.2 * side, down + (i < 2 ? -0.2 : 0.2)]);
  await venue.api("PATCH", "/api/scenes/Hall", { keep_outs: [{ label: "Post", outline }], locked: true });
  await venue.server?.stop("SIGKILL");
  await left.getByText("No connection").waitFor();
  await venue.start();
  await left.getByText("No connection").waitFor({ state: "hidden" });
  await left.getByText("No longer fits").waitFor();
  await press(left, "Use");
  await toast(left, "Couch GP no longer fits");
  await screenshot(left, "scenes-misfit");

  await right.getByRole("radio", { name: "Keep out" }).check();
  await right.getByText("Unlock it to change its zones.").waitFor();
  assert.ok(await right.getByRole("button", { name: "Remove Post" }).isDisabled());
  await press(right, "Unlock");
  await press(right, "Remove Post");
  await press(right.getByRole("dialog"), "Remove");
  await left.locator(".saved").getByText("No longer fits").waitFor({ state: "hidden" });
});

test("the names on a crowded plan do not overlap", async (t) => {
  const venue = await Venue.open(t);
  const desk = (/** @type {string} */ label, /** @type {number} */ x) => ({
    label,
    center: [x, 0.4, 0],
    half: [0.8, 0.4, 0.4],
    yaw: 0,
  });
  await venue.api("POST", "/api/scenes", { name: "main" });
  const boxes = [desk("TABLE", 0), desk("SCREEN", 0.1), desk("STORAGE", 2)];
  await venue.api("PUT", "/api/scenes/main/scan", { ...SCAN, boxes, keep_outs: [] });
  const page = await openConsole(t, venue);
  await goTo(page, "Scenes");
  await page.locator(".plan").getByText("storage").waitFor();
  assert.deepEqual(await page.locator(".plan .caption").allTextContents(), ["table", "storage"]);
});
