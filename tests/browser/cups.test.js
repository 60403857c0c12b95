import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { assertFitsEverySize, SCREENS, screenshot } from "./browser.js";
import { openCard, playSavedRace, saveFromCard } from "./card.js";
import { openSpectator } from "./spectator.js";
import { goTo, openConsole, press } from "./staff.js";
import { SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

/**
 * @import { Page } from "playwright-core"
 * @import { Cup } from "../../common/web/cup_types.js"
 */

const PARTY = [
  "Sam",
  "Zoë",
  "<b>Max</b>",
  "ليلى",
  "Sam",
  "山田",
  "Priya",
  "Tom",
  "Wilhelmina-Rose",
  "Ed",
  "Ana",
  "Kit",
];
const SHORT_LAP = [
  [0.0, 0.02, -0.5],
  [0.6, 0.02, 0.4],
  [-0.6, 0.02, 0.4],
];
const BOXES = "html, dialog, .card:not(.scrolls), .button";

/**
 * With eight bots as its headsets.
 * @param {import("node:test").TestContext} t
 */
async function openVenue(t) {
  const venue = await Venue.open(t);
  // A host may show only four codes at once.
  for (const first of [1, 5]) {
    for (const [index, code] of (await venue.startStations(4)).entries()) {
      await venue.api("POST", "/api/stations", { code, name: `Headset ${first + index}` });
    }
  }
  return venue;
}

/**
 * @param {Page} tablet
 * @param {string[]} names each is typed once
 */
async function draftCup(tablet, names) {
  await goTo(tablet, "Cups");
  await press(tablet, "New cup");
  const dialog = tablet.getByRole("dialog");
  for (const name of names) {
    await dialog.getByRole("textbox", { name: "Guests" }).fill(name);
    await tablet.keyboard.press("Enter");
  }
  return dialog;
}

/**
 * @param {Venue} venue
 * @param {number} count of heats that are done
 * @returns {Promise<Cup>}
 */
const cupAfter = (venue, count) =>
  waitFor(async () => {
    /** @type {Cup} */
    const cup = await venue.api("GET", "/api/cups/1");
    return cup.heats.filter(({ state }) => state === "done").length === count ? cup : undefined;
  }, `${count} heats`);

/**
 * @param {Page} page
 * @param {Cup} cup
 */
async function expectPodium(page, { standings }) {
  const podium = page.getByRole("list", { name: "Podium" });
  await podium.waitFor();
  assert.deepEqual(
    await podium.locator("bdi").allTextContents(),
    standings.slice(0, 3).map(({ name }) => name),
  );
}

/**
 * @param {import("node:test").TestContext} t
 * @param {Venue} venue
 */
async function openTv(t, venue) {
  const tv = await openSpectator(t, { viewport: { width: 1280, height: 720 } });
  await tv.goto(`${venue.url}/watch?tv`);
  return tv;
}

/**
 * A friend's phone, in the TV's browser, with the cup's sheet open.
 * @param {Page} tv
 * @param {Venue} venue
 * @param {RegExp} name of the cup's button
 */
async function openOnPhone(tv, venue, name) {
  const phone = await tv.context().newPage();
  await phone.setViewportSize(SCREENS.phone);
  await phone.goto(`${venue.url}/watch`);
  const button = phone.getByRole("button", { name });
  await button.waitFor();
  await screenshot(phone, "phone-cup-button");
  await button.click();
  return phone;
}

/**
 * @param {Page} phone
 * @param {string} name of its screenshots
 */
async function expectFitsPhone(phone, name) {
  for (const size of [{ width: 844, height: 390 }, { width: 320, height: 640 }, SCREENS.phone]) {
    await phone.setViewportSize(size);
    await screenshot(phone, `${name}-${size.width}`);
    assert.equal(await phone.getByRole("dialog").evaluate((each) => each.scrollWidth - each.clientWidth), 0);
  }
}

/**
 * Nobody can scroll a TV.
 * @param {Page} tv
 * @param {string} name of its screenshot
 */
async function expectAllOnTv(tv, name) {
  await screenshot(tv, name);
  const hidden = await tv
    .locator("#scoreboard > div")
    .evaluateAll((halves) => halves.map((half) => half.scrollHeight - half.clientHeight));
  assert.deepEqual(hidden, [0, 0]);
}

/** @param {import("node:test").TestContext} t */
async function runParty(t) {
  const venue = await openVenue(t);
  await venue.api("PUT", "/api/scenes/Hall/scan?create=true", JSON.parse(readFileSync(SAMPLE_ROOM, "utf8")));
  await venue.api("POST", "/api/rooms", { name: "Lounge", game: "race", bay: "Hall", goal: 1 });
  await venue.api("PUT", "/api/rooms/Lounge/layout", { markers: SHORT_LAP });
  await venue.api("PATCH", "/api/desk", { mode: "bookings_only" });
  const [tablet, tv] = await Promise.all([openConsole(t, venue), openTv(t, venue)]);

  await goTo(tablet, "Cups");
  await press(tablet, "New league");
  await tablet.getByRole("dialog").getByLabel("Name").fill("Saturdays");
  await press(tablet, "Add league");
  const dialog = await draftCup(tablet, PARTY);
  await dialog.getByRole("textbox", { name: "Name", exact: true }).fill("Sam is 10!");
  await dialog.getByRole("radio", { name: "Saturdays" }).check();
  await dialog.getByText("3 rounds, then a final for 8").waitFor();
  await assertFitsEverySize(tablet, "cup-new", BOXES);
  await press(dialog, "Start");

  const first = await waitFor(
    async () => (await venue.api("GET", "/api/cups")).cups[0] && cupAfter(venue, 1),
    "a cup",
  );
  const upNext = first.next[0].players.map(({ name, station_name }) => `${name}${station_name}`);
  await tv.getByRole("heading", { name: "Up next" }).waitFor();
  assert.deepEqual((await tv.locator("#scoreboard li").allTextContents()).sort(), upNext.sort());
  assert.equal(await tv.locator("#scoreboard tr").count(), PARTY.length);
  await expectAllOnTv(tv, "tv-cup");
  const phone = await openOnPhone(tv, venue, /^Sam is 10!/);
  const sheet = phone.getByRole("dialog", { name: "Sam is 10!" });
  assert.deepEqual((await sheet.getByRole("listitem").allTextContents()).sort(), upNext);
  assert.deepEqual(
    await sheet.getByRole("row").allTextContents(),
    first.standings.map(({ place, name, points }) => `${place}${name}${points}`),
  );
  await expectFitsPhone(phone, "phone-cup");

  await press(tablet, "Settings");
  await press(tablet, "End now");
  const question = tablet.getByRole("dialog", { name: "End Sam is 10! now?" });
  await question.getByText("6 guests would get no points for round 1.").waitFor();
  await press(question, "Cancel");
  await press(tablet.getByRole("dialog", { name: "Cup settings" }), "Cancel");

  await tablet.getByRole("button", { name: "Next heat" }).dblclick();
  await waitFor(async () => (await venue.api("GET", "/api/cups/1")).heats[1]?.state === "playing", "a race");
  await venue.server?.stop("SIGKILL");
  await assertFitsEverySize(tablet, "cup-running", BOXES);
  await venue.start();
  const second = await cupAfter(venue, 2);
  assert.deepEqual(second.heats[0], first.heats[0]);
  assert.deepEqual(
    second.heats.flatMap(({ players }) => players.map(({ name }) => name)).sort(),
    PARTY.map((name, index) => (index === 4 ? "Sam #2" : name)).sort(),
  );

  // The cake is early.
  await press(tablet, "Settings");
  await tablet.getByRole("dialog").getByRole("textbox", { name: "Rounds" }).fill("1");
  await press(tablet, "Save");
  await tablet.getByRole("article", { name: "Up next" }).getByRole("heading", { name: "Final" }).waitFor();
  await screenshot(tablet, "console-cup");
  await press(tablet, "Next heat");
  await press(tablet, "Stop");
  const cup = await cupAfter(venue, 3);
  await tablet.getByText("Podium").waitFor();
  await press(tablet, "Stop it");
  await tablet.getByText("That heat is no longer being played.").waitFor();
  await press(tablet, "Cancel");
  const { results } = await venue.api("GET", "/api/results");
  const guestsOf = (/** @type {{guest: number | null}[]} */ rows) => rows.map(({ guest }) => guest);
  assert.deepEqual([cup.state, results.length], ["finished", 3]);
  assert.deepEqual(guestsOf(results[0].players).sort(), guestsOf(second.standings.slice(0, 8)).sort());
  assert.deepEqual(guestsOf(cup.standings.slice(0, 8)), guestsOf(results[0].players));
  assert.equal((await venue.api("GET", "/api/guests")).guests.length, PARTY.length);
  await expectPodium(tablet, cup);
  await assertFitsEverySize(tablet, "cup-finished", BOXES);

  const sam = cup.standings.filter(({ name }) => name === "Sam #2")[0];
  await tablet.getByRole("table").getByRole("button", { name: "Sam #2" }).click();
  await tablet.getByRole("dialog", { name: "Sam #2's card" }).waitFor();
  await tablet.keyboard.press("Escape");
  await tablet.getByRole("link", { name: "Saturdays" }).click();
  await tablet.getByRole("row", { name: `1 ${cup.standings[0].name} 1 1 25` }).waitFor();
  await assertFitsEverySize(tablet, "league", BOXES);
  const card = await openCard(t, venue, sam.guest ?? 0);
  assert.match(
    (await card.locator("#poster").getAttribute("alt")) ?? "",
    RegExp(`^Sam, ${sam.place}.* of 12`),
  );
  const file = await saveFromCard(card, venue);
  await expectPodium(tv, cup);
  await expectAllOnTv(tv, "tv-podium");
  await expectPodium(phone, cup);
  await sheet.getByRole("row", { name: `1 ${cup.standings[0].name} 25` }).waitFor();
  await expectFitsPhone(phone, "phone-podium");

  await venue.server?.stop();
  const { players } = await playSavedRace(t, file);
  assert.ok(players.some(({ name, hasFinished }) => name.startsWith("Sam") && hasFinished));
}

/** @param {import("node:test").TestContext} t */
async function runBracket(t) {
  const venue = await openVenue(t);
  for (const court of "ABCD") {
    await venue.api("POST", "/api/rooms", { name: `Court ${court}`, game: "curveball", goal: 1 });
  }
  const [tablet, tv] = await Promise.all([openConsole(t, venue), openTv(t, venue)]);
  const dialog = await draftCup(tablet, PARTY.slice(0, 8));
  await dialog.getByText("A bracket of 3 rounds").waitFor();
  await press(dialog, "Start");
  await tablet.getByRole("group", { name: "Bracket" }).waitFor();
  const quarters = await cupAfter(venue, 4);
  assert.equal(new Set(quarters.heats.map(({ room }) => room)).size, 4);

  const [winner, loser] = quarters.heats[0].players;
  const has = tablet.getByText(loser.name, { exact: true });
  await press(tablet.getByRole("article", { name: "Quarter-final" }).filter({ has }), "Correct");
  await press(tablet, `Move ${loser.name} up`);
  await press(tablet, "Save this order");
  await tablet.getByRole("article", { name: "Up next" }).getByText(loser.name, { exact: true }).waitFor();
  await assertFitsEverySize(tablet, "bracket", BOXES);
  const phone = await openOnPhone(tv, venue, /^Cup/);
  assert.equal(await phone.locator(".tie .won").count(), 4);
  await expectFitsPhone(phone, "phone-bracket");
  await phone.close();
  await press(tablet, "Next match");
  await cupAfter(venue, 6);
  await press(tablet, "Next match");
  const cup = await cupAfter(venue, 7);

  const played = (/** @type {number | null} */ id) =>
    cup.heats.filter(({ players }) => players.some(({ guest }) => guest === id)).length;
  assert.deepEqual(
    cup.standings.map(({ guest }) => played(guest)),
    [3, 3, 2, 2, 1, 1, 1, 1],
  );
  assert.equal(played(winner.guest), 1);
  const { results } = await venue.api("GET", "/api/results");
  assert.deepEqual([results.length, results[0].players[0].guest], [7, cup.standings[0].guest]);
  await expectPodium(tablet, cup);
  await expectPodium(tv, cup);
  assert.equal(await tv.locator(".tie .won").count(), 7);
  await expectAllOnTv(tv, "tv-bracket");
}

/** @param {import("node:test").TestContext} t */
async function runBusyDay(t) {
  const venue = await Venue.open(t);
  for (const [index, code] of (await venue.startStations(3)).entries()) {
    await venue.api("POST", "/api/stations", { code, name: `Headset ${index + 1}` });
  }
  for (const name of "ABCDE") await venue.api("POST", "/api/rooms", { name, game: "city" });
  await venue.api("POST", "/api/bookings", {
    players: [{ station: 1, name: "Sam" }],
    minutes: 30,
    room: "A",
  });
  const tablet = await openConsole(t, venue);
  const dialog = await draftCup(tablet, ["Sam", "Kit"]);
  await dialog.getByText(/About \d+ minutes/).waitFor();
  assert.deepEqual(await dialog.getByRole("button", { pressed: true }).locator("bdi").allTextContents(), [
    "Heats and a final",
    "B",
    "Headset 2",
    "Headset 3",
    "20",
  ]);
  await press(dialog, "Grand prix");
  await dialog.getByRole("button", { name: /^C City/ }).click();
  await press(dialog, "Start");
  await tablet.getByRole("article", { name: "On now in B" }).waitFor();

  for (const name of "BC") await venue.api("DELETE", `/api/rooms/${name}`);
  await tablet.getByRole("alert").getByText("B has been closed").waitFor();
  await press(tablet, "Settings");
  for (const [lost, name] of ["BD", "CE"]) {
    await tablet
      .getByRole("group", { name: `In place of ${lost}` })
      .getByRole("radio", { name })
      .check();
  }
  await press(tablet, "Save");
  await tablet
    .getByRole("article", { name: "Up next" })
    .getByRole("heading", { name: "Round 1 · D" })
    .waitFor();

  for (const name of ["Sam #2", "Kit"]) {
    await press(tablet.getByRole("table"), name);
    await press(tablet, "They have left");
  }
  await tablet.getByText("Nobody played, so nobody has a place.").waitFor();
  await goTo(tablet, "Cups");
  await tablet.getByRole("link", { name: /Nobody played$/ }).waitFor();
}

// Each mostly waits for its bots.
describe("cups", { concurrency: true }, () => {
  test(
    "twelve guests on eight headsets go through heats, a kill and a final, and take a race home",
    runParty,
  );
  test("eight guests play a Curveball bracket over four courts", runBracket);
  test(
    "a cup keeps clear of a booked group, outlives two rooms, and has no winner if nobody plays",
    runBusyDay,
  );
});
