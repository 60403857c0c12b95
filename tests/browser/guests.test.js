import assert from "node:assert/strict";
import test from "node:test";

import { assertFitsEverySize, SCREENS } from "./browser.js";
import { goTo, openConsole, press } from "./staff.js";
import { SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

/** @import { Page } from "playwright-core" */

const CONTROLS = "button:not(.suggestion), input:not([type=search]), li, h1, p, nav a";

/**
 * @param {import("node:test").TestContext} t
 * @param {number} count of its headsets, from Red 1 on
 */
async function openVenue(t, count) {
  const venue = await Venue.open(t, "--room", "Lounge", "--scene", SAMPLE_ROOM);
  for (const [index, code] of (await venue.startStations(count)).entries()) {
    await venue.api("POST", "/api/stations", { code, name: `Red ${index + 1}` });
  }
  return venue;
}

/**
 * @param {Page} page
 * @param {string} name
 */
const dialog = (page, name) => page.getByRole("dialog", { name, exact: true });

test("staff launch a party with a returning guest, and swap guests and a headset as it runs", async (t) => {
  const venue = await openVenue(t, 4);
  const sam = await venue.api("POST", "/api/guests", { name: "Sam" });
  await venue.api("PATCH", `/api/guests/${sam.id}`, { color: "pink", handicap: 1 });
  const page = await openConsole(t, venue);
  /** @param {Record<string, number | null>} expected each guest's station */
  const expectParty = (expected) =>
    waitFor(async () => {
      /** @type {{bookings: import("../../server/console/types.js").Booking[]}} */
      const { bookings } = await venue.api("GET", "/api/bookings");
      const party = bookings[0]?.party ?? [];
      return (
        party.length === Object.keys(expected).length &&
        party.every(({ name, station }) => expected[name] === station)
      );
    }, JSON.stringify(expected));

  await press(page, "New booking");
  await page.getByLabel("Guest on Red 1").fill("sa");
  await page.getByRole("group", { name: "Returning guests" }).getByText("Sam").click();
  await page.getByLabel("Guest on Red 2").fill("Sam");
  await page.getByRole("textbox", { name: "More guests" }).pressSequentially("<i>Zoë</i>\nKofi");
  await assertFitsEverySize(page, "guests-booking", CONTROLS);
  await press(page, "Launch");
  await expectParty({ Sam: 1, "Sam #2": 2, "<i>Zoë</i>": null, Kofi: null });
  await page.locator(".guests li", { hasText: "Sam +10%" }).waitFor();

  await page.getByRole("button", { name: "Next turn" }).dblclick();
  await page.locator(".guests li", { hasText: "Kofi" }).waitFor();
  await expectParty({ Sam: null, "Sam #2": null, "<i>Zoë</i>": 1, Kofi: 2 });

  // The headsets change hands on another tablet while the dialog is open.
  await press(page, "Handicap");
  const handicaps = { Kofi: "+20%", "Sam #2": "+30%" };
  for (const [name, label] of Object.entries(handicaps)) {
    await page.getByRole("group", { name, exact: true }).getByRole("radio", { name: label }).check();
  }
  await assertFitsEverySize(page, "guests-handicaps", "dialog, dialog legend, dialog .chips");
  await venue.api("POST", "/api/bookings/1/turn", { guests: [1, 2] });
  await press(page, "Save");
  await page.locator(".guests li", { hasText: "Sam #2 +30%" }).waitFor();
  await venue.api("POST", "/api/bookings/1/turn", { guests: [3, 4] });
  await page.locator(".guests li", { hasText: "Kofi +20%" }).waitFor();

  await press(page, "Party");
  await press(page.getByRole("listitem", { name: "Red 2" }), "Swap");
  await page.getByRole("radio", { name: "Red 4" }).check();
  await press(dialog(page, "Swap Red 2"), "Swap");
  await press(page, "Add a headset");
  await page.getByRole("radio", { name: "Red 3" }).check();
  await press(dialog(page, "Add a headset"), "Add");
  await press(page.getByRole("listitem", { name: "Red 1" }), "Hand over");
  await page.getByRole("textbox", { name: "Or someone else" }).fill("Mei");
  await press(dialog(page, "Who wears Red 1?"), "Hand over");
  await press(page, "Remove Sam #2");
  await press(page, "Remove");
  await expectParty({ Sam: 3, Mei: 1, "<i>Zoë</i>": null, Kofi: 4 });
  await assertFitsEverySize(page, "guests-party", CONTROLS);
  assert.equal((await venue.api("GET", "/api/usage")).bookings, 1);

  await venue.api("DELETE", `/api/guests/${sam.id}`); // who still wears a headset
  await press(page, "Cards");
  const print = await page.getByRole("link", { name: "Print all certificates" }).getAttribute("href");
  assert.equal(print?.split(",").length, 3);
});

test("staff find a guest by code, see their bests, and merge, hide and erase one Sam of three", async (t) => {
  const venue = await openVenue(t, 1);
  const sams = [];
  for (let i = 0; i < 3; i++) sams.push(await venue.api("POST", "/api/guests", { name: "Sam" }));
  await venue.api("PATCH", "/api/rooms/Lounge", { goal: 1 });
  await venue.api("POST", "/api/bookings", {
    players: [{ station: 1, guest: sams[2].id }],
    minutes: 5,
    room: "Lounge",
  });
  const page = await openConsole(t, venue);
  await goTo(page, "Guests");
  await page.getByText("3 guests").waitFor();
  await assertFitsEverySize(page, "guests-list", CONTROLS);
  await page.getByLabel("Find by name or code").fill(`${venue.url}/card#${sams[1].code}`);
  await page.getByText("1 guest").waitFor();
  await page.locator(".tile").click();

  await press(page, "Edit");
  await page.getByRole("radio", { name: "Cyan" }).check();
  await page.getByRole("radio", { name: "Off" }).check();
  await assertFitsEverySize(page, "guests-edit", CONTROLS);
  await press(page, "Save");
  await press(page, "Merge");
  await page.getByRole("group", { name: "Returning guests" }).getByText("Sam #3").click();
  await press(page, "Merge for good");
  await page.getByRole("region", { name: "Bests" }).getByText("Lounge").waitFor();
  await page.getByRole("region", { name: "History" }).getByText("Lounge").first().waitFor();
  await assertFitsEverySize(page, "guests-profile", CONTROLS);
  const { color, assist, station } = await venue.api("GET", `/api/guests/${sams[1].id}`);
  assert.deepEqual([color, assist, station], ["cyan", false, 1]);

  await press(page, "Hide");
  await page.getByText("screens say Guest").waitFor();
  await press(page, "Erase");
  await press(page, "Erase for good");
  await page.getByText("Nobody matches").waitFor();
  assert.deepEqual((await venue.api("GET", "/api/guests")).guests, [sams[0]]);
});

test("a phone joins the queue, outlasts a kill, is launched in one tap, and comes back as itself", async (t) => {
  const venue = await openVenue(t, 2);
  const page = await openConsole(t, venue);
  const queue = page.getByRole("region", { name: "Queue" });
  await press(queue, "Open");
  await page.getByRole("radio", { name: "Lounge" }).check();
  await press(page, "Save");
  await queue.getByRole("button", { name: "Queue settings" }).waitFor();

  const phone = await page.context().newPage();
  await phone.setViewportSize(SCREENS.phone);
  await phone.goto(`${venue.url}/queue`);
  await phone.getByLabel("Player 1").fill("Amara");
  await phone.getByLabel("Player 2").fill("Rude word");
  await assertFitsEverySize(phone, "queue-sign-up", CONTROLS);
  await phone.getByRole("button", { name: "Join" }).click();
  await phone.getByText("Staff will check your names").waitFor();

  await press(queue, "Add to the queue");
  await page.getByRole("textbox", { name: "Who plays together?" }).fill("Kofi");
  await press(page, "Add");
  await queue.getByText("2 groups waiting").waitFor();
  await assertFitsEverySize(page, "queue-desk", CONTROLS);
  await press(queue.getByRole("listitem").first(), "Change");
  await page.getByLabel("Guest 2").fill("Ruby");
  await press(dialog(page, "Check the names"), "Approve");
  await phone.getByText("You are next").waitFor();

  await venue.server?.stop("SIGKILL");
  await venue.start();
  await phone.reload();
  await phone.getByRole("heading", { name: "No wait" }).waitFor();
  await page.reload();
  await queue.locator(".next-up").getByText("Ruby").waitFor();
  await queue.getByRole("button", { name: "Launch next" }).dblclick();
  await phone.getByText("It's your turn!").waitFor();
  await phone.getByRole("listitem").filter({ hasText: "Ruby" }).getByText("Red 2").waitFor();
  await assertFitsEverySize(phone, "queue-called", CONTROLS);
  await queue.getByText("That takes 1 headset, and 0 are free.").waitFor();

  await press(phone, "Queue again");
  await phone.getByLabel("Amara").check();
  await press(phone, "Join");
  await press(queue, "Approve");
  await phone.getByText("1 group is ahead of you").waitFor();
  assert.equal((await venue.api("GET", "/api/guests")).total, 3);
});
