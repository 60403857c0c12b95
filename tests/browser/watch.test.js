import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertFitsEverySize, SCREENS } from "./browser.js";
import { drawFrame, openSpectator, readQrCode, reportWhen } from "./spectator.js";
import { ROOT, SAMPLE_ROOM, Venue, waitFor } from "./venue.js";

/** @import { Page } from "playwright-core" */

const ROOM = "<b>Café & co";

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const distance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

/**
 * Real touches: each finger goes from its first point to its second.
 * @param {Page} page
 * @param {number[][]} fingers
 */
async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  /** @param {number} at */
  const points = (at) => fingers.map((finger, id) => ({ id, x: finger[at], y: finger[at + 1] }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(0) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(2) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a friend with a phone", async (t) => {
  const venue = await Venue.open(t);
  const page = await openSpectator(t, { viewport: SCREENS.phone, hasTouch: true });
  /** @type {string[]} */
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  /** @param {string} name */
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  await page.goto(`${venue.url}/watch?room=Attic&sharp`);
  await page.getByText('There is no room called "Attic".').waitFor();
  const bots = venue.startBots("--room", ROOM, "--scan", SAMPLE_ROOM, "--count", 3, "--laps", 2);

  await t.test("chooses a room, and sees its standings live", async () => {
    await page.locator("#choose").tap();
    await page.getByRole("link", { name: ROOM }).tap();
    await page.locator("#standings").getByRole("button", { name: "bot-3" }).waitFor();
    assert.equal(await page.locator("#title").textContent(), ROOM);
  });

  await t.test("reads the times that the server stored, from a game stepped to the same bits", async () => {
    assert.equal(await bots.exitCode, 0, bots.output);
    const [result] = (await venue.api("GET", "/api/results")).results;
    await page.locator("#choose").tap();
    await page.locator("#replays").getByRole("link").tap();
    const { replay, hashChecks, hashMismatches } = await reportWhen(page, ({ replay }) => replay);
    assert.ok(hashChecks > 50 && hashMismatches === 0, `${hashMismatches} of ${hashChecks}`);

    await page.getByRole("slider").press("End");
    await reportWhen(page, (report) => report.replay?.at === replay?.length);
    const winner = result.players.find((/** @type {any} */ player) => player.place === 1);
    const [place, name, laps, time, best] = await page
      .locator("#standings tbody tr:first-child td")
      .allTextContents();
    assert.deepEqual([place, name, laps], ["1", winner.name, "2"]);
    assert.ok(Math.abs(Number(time) - winner.time) < 0.01 && Math.abs(Number(best) - winner.best) < 0.01);
  });

  await t.test("plays the replay again with the sound on, and pauses it", async () => {
    await tap("Sound");
    await tap("Pause");
    await reportWhen(page, ({ replay }) => replay && replay.at > 0 && replay.at < replay.length / 2);
    await waitFor(() => page.evaluate(() => Reflect.get(window, "loudness") > 0.001), "sound");
    await tap("Sound");
    await tap("Pause");
    await page.getByRole("slider").fill("5");
    await reportWhen(page, ({ replay }) => replay?.at === 5);
  });

  await t.test("sees the game drawn, with a tag in the leader's colour", async () => {
    const { match } = await reportWhen(page, ({ match }) => match);
    await waitFor(async () => {
      const { shares, error } = await drawFrame(page, match?.players[0].color ?? "", "#000000");
      assert.equal(error, 0);
      return shares[0] > 0.0005 && shares[1] < 0.1;
    }, "the tag to fade in");
  });

  await t.test("turns the orbit with one finger and zooms with two", async () => {
    const { viewer: before } = await reportWhen(page, () => true);
    await swipe(page, [100, 300, 300, 300]);
    const { viewer: turned } = await reportWhen(page, ({ viewer }) => distance(viewer, before) > 2);
    await swipe(page, [170, 300, 120, 300], [220, 300, 270, 300]);
    await reportWhen(page, ({ viewer }) => viewer[1] < 0.6 * turned[1]);
  });

  await t.test("taps a player, and rides behind them and with them", async () => {
    await page.locator("#standings").getByRole("button", { name: "bot-2" }).tap();
    for (const [label, least, most] of /** @type {const} */ ([
      ["Third person", 0.2, 0.6],
      ["First person", 0, 0.1],
    ])) {
      await tap(label);
      await reportWhen(page, ({ match, viewer }) => {
        const gap = distance(viewer, match?.players.find(({ name }) => name === "bot-2")?.position ?? []);
        return gap > least && gap < most;
      });
    }
    await tap("Orbit");
  });

  await t.test("goes back to the room with the browser's own button", async () => {
    await page.goBack();
    await reportWhen(page, ({ replay, room }) => !replay && room?.name === ROOM);
  });

  await t.test("is told when the server goes, and is back in the room when it returns", async () => {
    await venue.server?.stop();
    await page.getByText("Reconnecting…").waitFor();
    await venue.start();
    await reportWhen(
      page,
      ({ isConnected, room, hasWorld }) => isConnected && room?.name === ROOM && hasWorld,
    );
    await page.locator("#notice").waitFor({ state: "hidden" });
  });

  await t.test("can watch every other game too", async () => {
    const folders = readdirSync(join(ROOT, "common/games"), { withFileTypes: true });
    const names = folders.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    for (const game of names.filter((name) => name !== "race" && name !== "registry")) {
      const players = venue.startBots("--room", game, "--game", game, "--scan", SAMPLE_ROOM, "--count", 2);
      await page.locator("#choose").tap();
      await page.locator("#rooms").getByRole("link", { name: game }).tap();
      const first = await reportWhen(page, ({ match }) => match?.game === game && match.stage === "play");
      const last = await reportWhen(page, ({ hashChecks }) => hashChecks > first.hashChecks + 20);
      assert.equal(last.hashMismatches, 0, game);
      assert.equal(await page.locator("#standings tbody tr").count(), 2, game);
      if (game === "maze") assert.match(String(await page.locator("#figures").textContent()), /Left\d+Time/);
      assert.equal((await drawFrame(page)).error, 0, game);
      await players.stop();
    }
  });

  await t.test("has needed nothing but the server", () => {
    assert.deepEqual([...new Set(requested.map((url) => new URL(url).origin))], [venue.url]);
  });
});

test("a TV, here with no WebGL", async (t) => {
  const venue = await Venue.open(t, "--name", "Pixel Palace");
  const page = await openSpectator(t, {
    viewport: { width: 1280, height: 720 },
    flags: ["--disable-gpu", "--disable-3d-apis"],
  });
  await page.goto(`http://arcade.test:${venue.httpPort}/watch?tv`);

  await t.test("says why it has no picture", async () => {
    await page.getByText("This browser has no WebGL 2").waitFor();
  });

  await t.test("shows a QR code that leads a phone to this server", async () => {
    await page.getByRole("heading", { name: "Pixel Palace" }).waitFor();
    assert.equal(await readQrCode(page, "watch-qr"), `http://arcade.test:${venue.httpPort}/watch`);
  });

  await t.test(
    "shows the queue's own code while that is open, and only the names that staff approve",
    async () => {
      await venue.api("PATCH", "/api/queue", { open: true });
      for (const [index, name] of ["Rude", "<b>Zoë</b>"].entries())
        await venue.api("PUT", `/api/queue/tickets/${`${index}`.repeat(32)}`, { members: [{ name }] });
      await venue.api("POST", "/api/queue/groups/2/approve");
      await page.locator("#queue-groups").getByText("<b>Zoë</b>").waitFor();
      assert.equal(await page.getByText("Rude").count(), 0);
      const codes = (await readQrCode(page, "watch-queue")).split("\n");
      assert.ok(codes.includes(`http://arcade.test:${venue.httpPort}/queue`), `${codes}`);
      await assertFitsEverySize(page, "watch-queue", "#queue-sign");
      await venue.api("DELETE", "/api/queue/groups/2");
      await venue.api("PATCH", "/api/queue", { open: false });
      await page.locator("#queue-sign").waitFor({ state: "hidden" });
    },
  );

  await t.test(
    "finds a match by itself, cuts between cameras, replays the finish though everyone has left, and then shows the leaderboard",
    async () => {
      const bots = venue.startBots("--room", ROOM, "--scan", SAMPLE_ROOM, "--count", 2, "--laps", 1);
      await page.locator("#caption").getByText(ROOM).waitFor();
      await page.locator("#interlude").waitFor({ state: "hidden" });
      await reportWhen(page, ({ camera }) => camera !== "orbit");
      await page.locator("#slow-motion").waitFor();
      const { match } = await reportWhen(page, ({ camera, replay }) => replay && camera === "trackside");
      assert.equal(await bots.exitCode, 0, bots.output);
      const [board] = (await venue.api("GET", "/api/leaderboards")).boards;
      assert.equal(match?.players.find(({ seat }) => seat === match.followed)?.name, board.rows[0].name);
      const first = page.locator("#leaderboard tr:first-child td");
      await waitFor(() => first.first().isVisible(), "the leaderboard");
      assert.deepEqual(await first.allTextContents(), ["1", board.rows[0].name, board.rows[0].text]);
    },
  );

  await t.test("loads the page again when the server comes back with a newer one", async () => {
    await venue.server?.stop();
    await page.route("**/edition.txt", (route) =>
      route.request().method() === "HEAD"
        ? route.fulfill({ headers: { etag: 'W/"newer"' } })
        : route.continue(),
    );
    await Promise.all([page.waitForEvent("load"), venue.start()]);
    await page.getByRole("heading", { name: "Pixel Palace" }).waitFor();
  });
});
