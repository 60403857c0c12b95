import assert from "node:assert/strict";
import test from "node:test";

import { openPage } from "./browser.js";
import { Venue } from "./venue.js";

test("a browser that has not signed in sees the rooms but not the stations", async (t) => {
  const venue = await Venue.open(t);
  const page = await openPage(t);
  assert.equal((await page.goto(`${venue.url}/api/rooms`))?.status(), 200);
  assert.equal(await page.evaluate(async () => (await fetch("/api/stations")).status), 401);
});
