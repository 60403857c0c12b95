// Chromium, from PATH or from $CHROMIUM.
import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { PATIENCE_MS, ROOT } from "./venue.js";

export const SCREENS = {
  phone: { width: 390, height: 844 },
  tablet: { width: 1180, height: 820 },
  desktop: { width: 1920, height: 1080 },
};

export const FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  // Names under .test are this machine, and no other name is anywhere.
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/**
 * @param {string} name
 * @param {string} variable of the environment, which may give its path instead
 */
export function findProgram(name, variable) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  assert.ok(path, `there is no ${name} on PATH; install it, or set ${variable}`);
  return path;
}

/** @param {string[]} flags */
export const launchChromium = (flags) =>
  chromium.launch({ executablePath: findProgram("chromium", "CHROMIUM"), args: [...FLAGS, ...flags] });

/**
 * A page in a browser that ends with the test. An uncaught error in the page fails the test.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions & {flags?: string[]}} options
 */
export async function openPage(test, { flags = ["--disable-gpu"], ...options } = {}) {
  const browser = await launchChromium(flags);
  const context = await browser.newContext({ viewport: SCREENS.tablet, locale: "en-GB", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {Error[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/**
 * Saves build/screenshots/NAME.png, for a person to look at.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  const folder = join(ROOT, "build/screenshots");
  mkdirSync(folder, { recursive: true });
  return page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}

const SIZES = [
  { width: 320, height: 640 },
  { width: 768, height: 1024 },
  { width: 1920, height: 1080 },
];

/**
 * Nothing that matches may run off the screen or out of its own box. It leaves a screenshot of each size.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {string} selector
 */
export async function assertFitsEverySize(page, name, selector) {
  const usual = page.viewportSize() ?? SCREENS.phone;
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const overflowing = await page
      .locator(selector)
      .evaluateAll((elements) =>
        elements
          .filter(
            (each) =>
              each.getBoundingClientRect().right > innerWidth || each.scrollWidth > each.clientWidth + 1,
          )
          .map((each) => each.textContent),
      );
    await screenshot(page, `${name}-${size.width}`);
    assert.deepEqual(overflowing, [], `at ${size.width} px`);
  }
  await page.setViewportSize(usual);
}
