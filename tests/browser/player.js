// /play in Chromium, drawn in software, and worked as a player would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { waitFor } from "./venue.js";

/** @import { Page } from "playwright-core" */
/** @import { Description } from "../../client/platform/web/page/play/description.js" */

/**
 * The address that takes a seat with the join key.
 * @param {import("./venue.js").Venue} venue
 * @param {Record<string, string>} fields
 */
export function playAddress(venue, fields) {
  const key = readFileSync(join(venue.data, "join.key"), "utf8").trim();
  return `${venue.url}/play?sharp#${new URLSearchParams({ key, ...fields })}`;
}

/**
 * The first of the app's descriptions that passes.
 * @param {Pick<Page, "evaluate">} page
 * @param {(seen: Description) => unknown} condition
 */
export async function seenWhen(page, condition) {
  /** @type {Description | undefined} */
  let seen;
  const look = async () => {
    // A page that is reloading cannot be asked.
    seen = await page.evaluate(() => Reflect.get(window, "report")).catch(() => undefined);
    return seen && condition(seen) ? seen : undefined;
  };
  return waitFor(look, String(condition)).catch((error) => assert.fail(`${error}: ${JSON.stringify(seen)}`));
}

/**
 * Where one of the app's buttons is, in the page's pixels, once it is there.
 * @param {Page} page
 * @param {string} label
 * @param {"buttons" | "touch"} group
 */
export async function placeOf(page, label, group = "buttons") {
  const [x, y] = (await seenWhen(page, (seen) => seen[group]?.[label]))[group][label];
  const scale = await page
    .locator("canvas")
    .evaluate((canvas) => canvas.clientWidth / Reflect.get(canvas, "width"));
  return { x: x * scale, y: y * scale };
}

/**
 * @param {Page} page
 * @param {string} label
 */
export async function click(page, label) {
  const { x, y } = await placeOf(page, label);
  await page.mouse.click(x, y);
}
