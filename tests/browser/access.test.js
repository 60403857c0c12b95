import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

import { openPage, screenshot } from "./browser.js";
import { openSpectator, readQrCode, reportWhen } from "./spectator.js";
import { causeBeside, goTo, openConsole, press } from "./staff.js";
import { Venue, waitFor } from "./venue.js";

/**
 * A venue with a name in the DNS, so that the browser takes it for another machine on the LAN.
 * @param {import("node:test").TestContext} t
 * @param {object} settings
 */
function openNamedVenue(t, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "chicane-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "venue.json"), JSON.stringify({ host_name: "arcade.test", ...settings }));
  return Venue.open(t, "--config", join(folder, "venue.json"));
}

test("staff sign in with the key, set a password, and are warned on a plain LAN", async (t) => {
  const venue = await openNamedVenue(t, { tls: false });
  const page = await openPage(t);
  await page.goto(`http://arcade.test:${venue.httpPort}/`);
  await page.getByLabel("Operator's key").fill("a guess");
  await press(page, "Sign in");
  assert.equal(await causeBeside(page, "password"), "That is not the operator's key.");
  await page.getByRole("dialog").getByText("not encrypted").waitFor();
  await screenshot(page, "console-sign-in");
  await page.getByLabel("Operator's key").fill(venue.operatorKey);
  await press(page, "Sign in");
  await page.locator("#banners").getByText("not encrypted").waitFor();

  await goTo(page, "Settings");
  await page.getByLabel("New password", { exact: true }).fill("short");
  await page.getByLabel("New password again").fill("short");
  await press(page, "Save password");
  assert.match(await causeBeside(page, "password"), /at least 8/);
  await screenshot(page, "console-settings");

  await venue.server?.stop();
  await page.getByText("No connection to the server").waitFor();
  await venue.start();
  await page.getByText("No connection to the server").waitFor({ state: "hidden" });
  for (const box of await page.getByLabel("New password").all()) {
    await box.press("End");
    await box.pressSequentially(" no more");
  }
  await press(page, "Save password");
  await page.getByLabel("Current password").waitFor();
  await press(page, "Sign out");
  await page.getByLabel("Password", { exact: true }).fill("short no more");
  await press(page, "Sign in");
  await page.getByRole("heading", { name: "Settings" }).waitFor();
});

test("by default, the console moves to https before it sends the key, and gives no warning", async (t) => {
  const venue = await openNamedVenue(t);
  const page = await openPage(t, { ignoreHTTPSErrors: true });
  /** @type {string[]} */
  const posts = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await page.goto(`http://arcade.test:${venue.httpPort}/console/#key=${venue.operatorKey}`, {
    waitUntil: "commit",
  });
  await page.getByRole("navigation").waitFor();
  assert.equal(page.url(), `https://arcade.test:${venue.httpPort}/console/`);
  assert.deepEqual(posts, [`https://arcade.test:${venue.httpPort}/api/session`]);
  assert.equal(await page.getByText("not encrypted").count(), 0);
});

test("with TLS on, staff can watch, and the TV's link gives guests' phones no certificate to doubt", async (t) => {
  const venue = await openNamedVenue(t, { rooms: [{ name: "Lounge" }] });
  const page = await openSpectator(t, { ignoreHTTPSErrors: true });
  const host = `arcade.test:${venue.httpPort}`;
  await page.goto(`https://${host}/console/#key=${venue.operatorKey}`);
  const target = (/** @type {string} */ name) =>
    page.getByRole("link", { name }).evaluate((link) => /** @type {HTMLAnchorElement} */ (link).href);
  await goTo(page, "Settings");
  assert.equal(await target("TV mode"), `http://${host}/watch?tv`);
  assert.equal(await target("Watch"), `http://${host}/watch`);
  await goTo(page, "Rooms");
  await page.getByRole("article", { name: "Lounge" }).waitFor();
  await page.goto(await target("Watch"));
  await reportWhen(page, ({ isConnected, room }) => isConnected && room?.name === "Lounge");
  await page.goto(`https://${host}/watch?tv`);
  assert.equal(await readQrCode(page, "watch-qr-tls"), `http://${host}/watch`);
});

test("a page on another port of the same host, which gets the cookie sent, can do nothing with it", async (t) => {
  const venue = await Venue.open(t);
  const page = await openConsole(t, venue);
  const neighbour = createServer((_, answer) => answer.end("a neighbour")).listen(0, "127.0.0.1");
  t.after(() => neighbour.close());
  const address = await waitFor(() => neighbour.address(), "the neighbour to listen");
  await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (address).port}/`);

  const answered = page.waitForResponse(`${venue.url}/api/rooms`);
  const heard = await page.evaluate(async (url) => {
    const body = JSON.stringify({ name: "Forged", game: "race" });
    await fetch(`${url}/api/rooms`, { method: "POST", body, mode: "no-cors", credentials: "include" });
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/live`);
    return new Promise(
      (resolve) => (socket.onmessage = socket.onclose = (/** @type {Event} */ event) => resolve(event.type)),
    );
  }, venue.url);
  assert.equal(heard, "close");
  assert.ok(!(await answered).ok());
});
