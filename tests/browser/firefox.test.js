// Debian's Firefox, on a display of its own, in `make demo`'s venue. Playwright drives only its own build, so this
// speaks WebDriver BiDi through Puppeteer.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { findProgram } from "./browser.js";
import { seenWhen } from "./player.js";
import { drawFrame, instrument, reportWhen } from "./spectator.js";
import { PATIENCE_MS, ROOT, waitFor } from "./venue.js";

/**
 * Runs a program until the test ends, and gives the first match of a pattern in what it prints.
 * @param {import("node:test").TestContext} test
 * @param {RegExp} pattern
 * @param {string[]} command
 */
function runUntil(test, pattern, [program, ...words]) {
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  test.after(() => child.kill() && ended);
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  return waitFor(() => pattern.exec(output), `${program} to print ${pattern}`);
}

test("a newcomer with Firefox and the demo", async (t) => {
  /** @type {import("puppeteer-core").Browser | undefined} */
  let browser = undefined;
  t.after(() => browser?.close());
  const [[, play, watch], [, display]] = await Promise.all([
    runUntil(t, /Play: +(\S+)\s+Watch: +(\S+)\n/, [join(ROOT, "deploy/demo")]),
    runUntil(t, /(\d+)\n/, ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x700x24"]),
  ]);
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "FIREFOX"),
    headless: false, // headless, it has no WebGL
    env: { ...process.env, DISPLAY: `:${display}` },
    timeout: PATIENCE_MS,
    // Every name is this machine, so that the browser's own errands go nowhere.
    extraPrefsFirefox: {
      "webgl.force-enabled": true,
      "network.dns.forceResolve": "127.0.0.1",
      "network.proxy.type": 0,
    },
    defaultViewport: { width: 640, height: 480 },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.evaluateOnNewDocument(instrument);
  /** @type {any} its `evaluate` is as Playwright's */
  const anyPage = page;

  await t.test("opens the Play address, presses Enter, and is racing the bots", async () => {
    await page.goto(play);
    await seenWhen(anyPage, (seen) => seen.buttons.Ready && seen.texts.includes("bot-3"));
    const { shares, error } = await drawFrame(anyPage, "#ffc629");
    assert.ok(shares[0] > 0.01 && error === 0, `${shares} ${error}`);
    // Compiling shaders in software can stall the page until it must reconnect, and a press is lost meanwhile.
    await waitFor(async () => {
      await page.keyboard.press("Enter");
      return (await seenWhen(anyPage, () => true)).is_entrant;
    }, "the race to start");
    await page.keyboard.down("ArrowUp");
    const seen = await seenWhen(anyPage, (seen) => seen.is_entrant && seen.car?.speed > 0.3);
    assert.equal(seen.link?.hash_mismatches, 0);
  });

  await t.test("watches that race, stepped to the same bits", async () => {
    await page.goto(`${watch}?room=Play`);
    const report = await reportWhen(anyPage, ({ match, hashChecks }) => match && hashChecks > 20);
    assert.deepEqual([report.match?.players.length, report.hashMismatches], [4, 0]);
    const { shares, error } = await drawFrame(anyPage, "#000000");
    assert.ok(shares[0] < 0.5 && error === 0, `${shares} ${error}`);
    assert.deepEqual(errors, []);
  });
});
