import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { openPage, screenshot } from "./browser.js";
import { openSpectator } from "./spectator.js";
import { causeBeside, goTo, press } from "./staff.js";
import { SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

/** @import { Page } from "playwright-core" */

const GUESTS = ["<b>Zoë</b>", "=ليلى"];

/**
 * @param {Page} page
 * @param {Venue} venue
 */
async function pairHeadsets(page, venue) {
  for (const [index, code] of (await venue.startStations(GUESTS.length)).entries()) {
    await press(page.locator("#banners"), "Pair");
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Name").fill(`Red ${index + 1}`);
    await dialog.getByLabel("Code").fill("none");
    await press(dialog, "Pair");
    assert.match(await causeBeside(page, "code"), /No headset is showing that code/);
    await dialog.getByLabel("Code").fill(code);
    await press(dialog, "Pair");
    await page.locator(".tile", { hasText: `Red ${index + 1}` }).waitFor();
  }
}

/** @param {Page} page */
async function uploadScan(page) {
  await goTo(page, "Scenes");
  await press(page, "Choose a file");
  const broken = { name: "broken.json", mimeType: "application/json", buffer: Buffer.from('{"walls": [') };
  await page.getByLabel("Scan", { exact: true }).setInputFiles(broken);
  await press(page, "Upload");
  assert.match(await causeBeside(page, "file"), /line 1/i);
  await page.getByLabel("Scan", { exact: true }).setInputFiles(SAMPLE_ROOM);
  await press(page, "Upload");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/**
 * @param {Page} page
 * @param {Venue} venue
 */
async function makeTrack(page, venue) {
  await goTo(page, "Rooms");
  await press(page, "New room");
  await page.getByRole("textbox", { name: "Name" }).fill("Lounge");
  await page.getByRole("radio", { name: "Race" }).check();
  await page.getByRole("textbox", { name: "Laps" }).fill("1");
  await press(page, "Open room");
  await page.getByRole("link", { name: "Layout" }).click();
  const newWorld = (/** @type {string | null} */ old) =>
    waitFor(async () => {
      const [{ world, is_busy }] = (await venue.api("GET", "/api/rooms")).rooms;
      return !is_busy && world !== old && world;
    }, "a track");
  const first = await newWorld(null);
  await press(page, "New track");
  await newWorld(first);
  await press(page, "Save this track");
  await page.getByRole("dialog").getByLabel("Name").fill("Sofa Sprint");
  await press(page, "Save");
  await page.getByText("Sofa Sprint").first().waitFor();
  await screenshot(page, "console-scenes");
}

/** @param {Page} page */
async function launchBooking(page) {
  await goTo(page, "Front desk");
  await press(page, "New booking");
  await page.getByLabel("Guest on Red 1").click();
  for (const guest of GUESTS) {
    await page.keyboard.type(guest);
    await page.keyboard.press("Enter");
  }
  await page.getByRole("radio", { name: "10", exact: true }).check();
  await page.getByRole("radio", { name: "Lounge" }).check();
  await press(page, "Launch");
  await page.getByRole("timer").filter({ hasText: /^9:/ }).waitFor();
  assert.deepEqual(await page.locator(".guests li").allTextContents(), GUESTS);
  await screenshot(page, "console-desk");
}

/**
 * @param {import("node:test").TestContext} t
 * @param {Page} page
 */
async function watchRace(t, page) {
  await goTo(page, "Rooms");
  const address = await page.getByRole("link", { name: "Watch" }).getAttribute("href");
  assert.equal(address, "/watch?room=Lounge");
  const spectator = await openSpectator(t, {});
  await spectator.goto(new URL(address, page.url()).href);
  for (const guest of GUESTS) await spectator.locator("#standings tbody tr", { hasText: guest }).waitFor();
  await spectator.close();
}

/** @param {Page} page */
async function endBooking(page) {
  await goTo(page, "Front desk");
  await press(page, "End");
  await press(page, "End booking");
  await page.getByText("Nobody is booked in").waitFor();
  assert.deepEqual(await page.locator(".tile small").allTextContents(), ["Staging", "Staging"]);
}

/**
 * @param {Page} page
 * @param {string} link
 */
async function download(page, link) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: link }).click(),
  ]);
  assert.match(file.suggestedFilename(), /^[a-z]+-\d{4}-\d\d-\d\d\.csv$/);
  return readFileSync(await file.path(), "utf8");
}

test("one member of staff runs a shift, from signing in to the day's export", async (t) => {
  const venue = await Venue.open(t);
  const page = await openPage(t, { hasTouch: true });
  await page.goto(venue.url);
  await page.getByLabel("Operator's key").fill(venue.operatorKey);
  await press(page, "Sign in");
  await pairHeadsets(page, venue);
  await uploadScan(page);
  await makeTrack(page, venue);
  await launchBooking(page);
  await watchRace(t, page);

  await goTo(page, "Results");
  await page.getByRole("radio", { name: "All time" }).check();
  const board = page.getByRole("article", { name: "Sofa Sprint" });
  for (const guest of GUESTS) await board.getByText(guest).waitFor();
  await screenshot(page, "console-results");
  const results = await download(page, "Results CSV");
  assert.match(results, /,race,Lounge,\w{32},1,[12],<b>Zoë<\/b>,0,/);
  assert.match(results, /,'=ليلى,/);
  assert.match(await download(page, "Usage CSV"), /\r\n1,[-\d :]+,Lounge,2,/);

  await page.getByLabel("Find a name").fill("ZOË");
  await board.getByText(GUESTS[1]).waitFor({ state: "hidden" });
  await board.getByText(GUESTS[0]).click();
  await press(page, "Hide this name");
  await board.getByText(GUESTS[0]).waitFor({ state: "hidden" });
  await press(page, "Show again");
  await board.getByText(GUESTS[0]).waitFor();
  await endBooking(page);
});
