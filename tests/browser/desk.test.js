import assert from "node:assert/strict";
import test from "node:test";

import { SCREENS, screenshot } from "./browser.js";
import { causeBeside, openConsole, press } from "./staff.js";
import { Venue, waitFor } from "./venue.js";

const HEADSETS = ["Red 1", "Red 2", "Red 3", "Blue 1"];

test("the desk shows its mode, adds time once and takes it back, and says who has no seat", async (t) => {
  const venue = await Venue.open(t);
  for (const [index, code] of (await venue.startStations(HEADSETS.length)).entries()) {
    await venue.api("POST", "/api/stations", { code, name: HEADSETS[index] });
  }
  for (const [name, game] of Object.entries({ Lounge: "race", Attic: "race", Court: "curveball" })) {
    await venue.api("POST", "/api/rooms", { name, game });
  }
  const page = await openConsole(t, venue);
  await page.locator(".mode b", { hasText: "Free play" }).waitFor();
  await press(page, "New booking");
  for (const [index, name] of ["Amara", "Kofi", "Zoë"].entries()) {
    await page.getByLabel(`Guest on ${HEADSETS[index]}`).fill(name);
  }
  await page.getByRole("radio", { name: "Lounge" }).check();
  await press(page, "Launch");
  await page.getByText("The venue is now in Bookings only").waitFor();

  const card = page.locator('.booking[data-key="1"]');
  const booked = async () => (await venue.api("GET", "/api/bookings/1")).seconds_booked / 60;
  // The worst double tap ends after the card has changed. Its 1.5 s are stretched, for a machine that is slow.
  await page.evaluate(
    "{ const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 1500 ? 1e6 : ms); }",
  );
  await press(card, "+5 min");
  await card.getByText("5 min added", { exact: true }).waitFor();
  await press(card, "+5 min");

  await press(card, "Move");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: "Court" }).check();
  await press(dialog, "Move");
  assert.match(await causeBeside(page, "room"), /Court has 2 free seats, and the group is 3/);
  await press(dialog, "Cancel");

  const players = [{ station: 4, name: "Mei" }];
  await venue.api("POST", "/api/bookings", { players, minutes: 15, room: "Attic" });
  await venue.api("DELETE", "/api/rooms/Attic");
  await page.getByText("Mei has no seat: Attic has been closed.").waitFor();
  await page.getByText("Clock stopped").waitFor();
  await page.locator(".tile", { hasText: "Mei" }).getByText("No seat").waitFor();
  await page.locator(".toast").waitFor({ state: "hidden" });
  await screenshot(page, "desk-tablet");
  await page.setViewportSize(SCREENS.phone);
  await screenshot(page, "desk-phone");

  assert.equal(await booked(), 25);
  await press(card, "Take back 5 min");
  await waitFor(async () => (await booked()) === 20, "the time to be taken back");
  await press(page, "Change");
  await press(page, "Switch");
  await page.locator(".mode b", { hasText: "Free play" }).waitFor();
});
