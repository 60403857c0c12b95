// Two headsets' pages, a phone and native bots, in one bay and one race.
import assert from "node:assert/strict";
import { test } from "node:test";

import { SCREENS } from "../browser.js";
import { placeOf, playAddress, seenWhen, Thumbs } from "../player.js";
import { openSpectator } from "../spectator.js";
import { waitFor } from "../venue.js";
import { add, distance, inTracking } from "./poses.js";
import { CHECKPOINTS, finishers, openBay, openRoom, ORIGINS, uploadedScene } from "./visit.js";
import { MARKS, Wearer } from "./wearer.js";

/** Each is 3 mm. */
const TREMBLES = [
  [0.002, -0.001, 0.002],
  [-0.001, 0.002, -0.002],
  [0.002, 0.002, -0.001],
];

test("two pages agree on the start line, and race a phone and native bots", async (t) => {
  const { venue, wearer: ada } = await openBay(t);
  const arriving = Wearer.arrive(t, venue, { origin: ORIGINS[1], room: "" });
  await ada.align();
  await uploadedScene(venue);
  const room = await openRoom(ada, "Race");
  const path = `/api/rooms/${encodeURIComponent(room)}`;

  const bo = await arriving;
  await bo.pair("Bo");
  await bo.enter();
  await bo.align(MARKS.map((mark, i) => add(mark, TREMBLES[i])));
  await bo.poke(room);
  await venue.api("PUT", `${path}/layout`, {
    markers: CHECKPOINTS.map((point) => inTracking(ORIGINS[0], point)),
    seed: 1,
  });
  const starts = [];
  for (const wearer of [ada, bo]) {
    const { app } = await wearer.wait(
      ({ app }) => app.checkpoints?.length === CHECKPOINTS.length && app.has_track && !app.is_busy,
    );
    starts.push(wearer.seesAt(app.checkpoints[0]));
  }
  assert.ok(distance(ada.seen.head.slice(0, 3), bo.seen.head.slice(0, 3)) > 1, "they stand in one place");
  t.diagnostic(`the two start lines are ${(1000 * distance(starts[0], starts[1])).toFixed(1)} mm apart`);
  assert.ok(distance(starts[0], starts[1]) < 0.01);

  const phone = await openSpectator(t, { viewport: SCREENS.phone, hasTouch: true, isMobile: true });
  const thumbs = new Thumbs(phone);
  await phone.goto(playAddress(venue, { room, name: "Mia" }));
  await seenWhen(phone, (seen) => seen.page === "room");
  const bots = venue.startBots("--room", room, "--count", 2, "--laps", 1);
  await waitFor(
    async () => (await venue.api("GET", "/api/rooms")).rooms[0].players === 5,
    `the bots: ${bots.output}`,
  );
  await Promise.all([thumbs.tap("Ready"), ...[ada, bo].map((wearer) => wearer.poke("Ready"))]);
  await Promise.all([ada, bo].map((wearer) => wearer.rest().then(() => wearer.squeeze(1))));
  await thumbs.hold(0, await placeOf(phone, "Go", "touch"));

  const names = await finishers(venue);
  assert.equal(names.length, 5, names.join());
  for (const name of ["Ada", "Bo", "Mia"]) assert.ok(names.includes(name), name);
  for (const wearer of [ada, bo])
    assert.equal((await wearer.waitForApp({ phase: "results" })).link.hash_mismatches, 0);
});
