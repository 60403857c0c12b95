import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./browser.js";
import { click, playAddress, seenWhen, startWaitingBots } from "./player.js";
import { drawFrame, openSpectator } from "./spectator.js";
import { Venue, waitFor } from "./venue.js";

const LAPTOP = { width: 800, height: 600 };
const YELLOW = "#ffc629";

/** Runs in the page: a gamepad that a test can work, and that notes how it is shaken. */
function plugInGamepad() {
  const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
  const playEffect = async (/** @type {string} */ _, /** @type {object} */ effect) =>
    Reflect.set(window, "rumble", effect);
  const gamepad = { index: 0, buttons, axes: [0, 0], vibrationActuator: { playEffect } };
  Reflect.set(navigator, "getGamepads", () => [null, gamepad]);
  Reflect.set(window, "gamepad", gamepad);
}

test("a laptop with the join key", async (t) => {
  const venue = await Venue.open(t);
  const page = await openSpectator(t, { viewport: LAPTOP });
  await page.addInitScript(plugInGamepad);
  const name = "Zoë <b>& co";
  await startWaitingBots(venue, "Den", 1);
  await page.goto(playAddress(venue, { room: "Den", name }));

  await t.test("is seated with no question, and the key leaves the address", async () => {
    await seenWhen(page, (seen) => seen.room === "Den" && seen.seat === 1);
    assert.equal(new URL(page.url()).hash, "");
    assert.deepEqual((await venue.api("GET", "/api/stations")).stations, []);
  });

  await t.test("presses the yellow button with Enter, and drives with the arrows, aloud", async () => {
    await seenWhen(page, (seen) => seen.buttons.Ready && seen.texts.includes(`${name} (you)`));
    const { shares, error } = await drawFrame(page, YELLOW);
    assert.ok(shares[0] > 0.01 && error === 0, `${shares} ${error}`);
    await click(page, "Assist on"); // or the car would never touch a rail
    await seenWhen(page, (seen) => seen.buttons["Assist off"]);
    await page.keyboard.press("Enter");
    await seenWhen(page, (seen) => seen.is_entrant && seen.phase === "playing");
    await page.keyboard.down("ArrowUp");
    await seenWhen(page, (seen) => seen.car.speed > 0.3);
    await page.keyboard.down("ArrowLeft");
    await seenWhen(page, (seen) => seen.car.wheel < 0);
    await page.waitForFunction(() => Reflect.get(window, "loudness") > 0.001);
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.up("ArrowUp");
  });

  await t.test("takes an item from a box, and uses it with the space bar", async () => {
    await page.keyboard.down("ArrowUp"); // the rails steer a car that is left alone
    await seenWhen(page, (seen) => seen.car.item && seen.message.includes("space bar"));
    await page.keyboard.up("ArrowUp");
    const isEmptyHanded = async () => {
      await page.keyboard.press("Space"); // again, if it was spinning
      return !(await seenWhen(page, (seen) => seen.car)).car.item;
    };
    await waitFor(isEmptyHanded, "the item to be used");
  });

  await t.test("steers with a gamepad, and feels the rail", async () => {
    await page.evaluate(() => {
      const gamepad = Reflect.get(window, "gamepad");
      gamepad.buttons[7] = { pressed: true, value: 1 };
      gamepad.axes[0] = 1;
    });
    await seenWhen(page, (seen) => seen.car.wheel > 0);
    await page.waitForFunction(() => Reflect.get(window, "rumble")?.strongMagnitude > 0);
  });

  await t.test("is back in its car after a reload", async () => {
    await page.reload();
    const seen = await seenWhen(page, (seen) => seen.room && seen.car);
    assert.deepEqual([seen.seat, seen.is_entrant, seen.link?.hash_mismatches], [1, true, 0]);
  });

  await t.test("leaves with the mouse, and stays away after a reload", async () => {
    await page.keyboard.press("Escape");
    await click(page, "Leave");
    await seenWhen(page, (seen) => seen.page === "staging");
    await page.reload();
    assert.equal((await seenWhen(page, (seen) => seen.buttons.Den)).buttons.Quit, undefined);
  });

  await t.test("fits its picture to a new size of window, and to a denser screen", async () => {
    const session = await page.context().newCDPSession(page);
    for (const deviceScaleFactor of [1, 1.5]) {
      const metrics = { width: 600, height: 400, deviceScaleFactor, mobile: false };
      await session.send("Emulation.setDeviceMetricsOverride", metrics);
      await page
        .locator(`#picture[width="${600 * deviceScaleFactor}"][height="${400 * deviceScaleFactor}"]`)
        .waitFor();
    }
    await session.detach();
  });

  await t.test("is told what to do about a wrong key", async () => {
    await page.goto(playAddress(venue, { key: "wrong", room: "Den" }));
    await page.getByText("The join key in this address is wrong").waitFor();
    await page.getByRole("button", { name: "Pair this browser" }).click();
    await seenWhen(page, (seen) => seen.page === "pairing");
  });
});

test("a browser as a station", async (t) => {
  const venue = await Venue.open(t);
  await venue.api("POST", "/api/rooms", { name: "Den", game: "curveball" });
  const page = await openSpectator(t, { viewport: LAPTOP });
  const stations = async () => (await venue.api("GET", "/api/stations")).stations;
  /** @param {boolean} hidden */
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);

  await t.test("gets no seat until staff approve its code", async () => {
    await page.goto(`${venue.url}/play?sharp#room=Den&name=Sofa`);
    const seen = await seenWhen(
      page,
      (seen) => /only watch/.test(seen.message) && seen.texts.some((text) => /^\d{4}$/.test(text)),
    );
    assert.equal(seen.room, undefined);
    await venue.api("POST", "/api/stations", { code: seen.texts.find((text) => /^\d{4}$/.test(text)) });
    await seenWhen(page, (seen) => seen.page === "staging");
  });

  await t.test("is moved and messaged like any other, over a link that is measured", async () => {
    const [{ id }] = await stations();
    await venue.api("PATCH", `/api/stations/${id}`, { room: "Den" });
    await venue.api("POST", `/api/stations/${id}/message`, { text: "Two minutes" });
    await seenWhen(page, (seen) => seen.seat === 0 && seen.message.includes("Two minutes"));
    assert.ok((await stations())[0].link.round_trip_ms > 0);
  });

  await t.test("returns to its seat after a reload, and after a locked screen", async () => {
    await page.reload();
    await seenWhen(page, (seen) => seen.seat === 0);
    await setHidden(true);
    await waitFor(async () => !(await stations())[0].link, "the page to hang up");
    await setHidden(false);
    await seenWhen(page, (seen) => seen.seat === 0 && seen.link?.is_open && seen.link.connections === 2);
  });

  await t.test("gives way to a second tab, until it is asked to play again", async () => {
    const second = await page.context().newPage();
    await second.goto(`${venue.url}/play?sharp`);
    await page.getByText("The game is open in another tab.").waitFor();
    await seenWhen(second, (seen) => seen.seat === 0);
    await page.getByRole("button", { name: "Play here" }).click();
    await second.getByText("The game is open in another tab.").waitFor();
    await second.close();
    await seenWhen(page, (seen) => seen.seat === 0 && seen.link?.is_open && seen.link.connections === 1);
    assert.equal((await stations()).length, 1);
  });

  await t.test("reloads itself after the server is updated, and is still paired", async () => {
    await venue.server?.stop();
    await page.route("**/edition.txt", (route) => route.fulfill({ headers: { etag: "new" } }));
    await Promise.all([page.waitForEvent("load"), venue.start()]);
    await seenWhen(page, (seen) => seen.buttons["Call staff"]);
  });
});

test("a browser that lacks something says what to do", async (t) => {
  const venue = await Venue.open(t);
  const page = await openSpectator(t, { viewport: LAPTOP });
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto(`http://venue.test:${venue.httpPort}/play?sharp`);
  await page.getByText("Allow cookies and site data").waitFor();
  await page.getByText(`open https://venue.test:${venue.httpPort}/play`).waitFor();
  await seenWhen(page, (seen) => seen.page === "pairing");

  const blind = await openPage(t, { flags: ["--disable-3d-apis"] });
  await blind.goto(`${venue.url}/play`);
  await blind.getByText("no WebGL 2, which the game needs. Turn on").waitFor();
});
