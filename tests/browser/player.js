// /play in Chromium, drawn in software, and worked as a player would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { SAMPLE_ROOM, waitFor } from "./venue.js";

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
 * Bots with a track in the sample room, who start a long race when somebody else is ready.
 * @param {import("./venue.js").Venue} venue
 * @param {string} room
 * @param {number} count
 */
export function startWaitingBots(venue, room, count) {
  const flags = ["--room", room, "--scan", SAMPLE_ROOM, "--count", count, "--laps", 20, "--seconds", 900];
  return venue.startBots(...flags, "--await-guest").waitForOutput(/has a track/);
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
  await page.evaluate(() => Reflect.set(window, "report", undefined)); // it may have moved since the last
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

/** Real touches, through the browser's own input pipeline. */
export class Thumbs {
  #page;
  #session;
  /** @type {Map<number, {x: number, y: number}>} */
  #down = new Map();

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#session = page.context().newCDPSession(page);
  }

  /**
   * Lands a finger, or moves it.
   * @param {number} id
   * @param {{x: number, y: number}} place
   */
  async hold(id, place) {
    const type = this.#down.has(id) ? "touchMove" : "touchStart";
    this.#down.set(id, place);
    const touchPoints = [...this.#down].map(([id, place]) => ({ id, ...place }));
    await (await this.#session).send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async letGo() {
    this.#down.clear();
    await (await this.#session).send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /**
   * A button of the menu is first dragged onto the screen, if it is below it.
   * @param {string} label
   * @param {"buttons" | "touch"} group
   */
  async tap(label, group = "buttons") {
    const height = this.#page.viewportSize()?.height ?? 0;
    let place = await placeOf(this.#page, label, group);
    while (place.y > height - 10) {
      await this.hold(0, { x: place.x, y: height - 30 });
      await this.hold(0, { x: place.x, y: height - 250 });
      await this.letGo();
      place = await placeOf(this.#page, label, group);
    }
    await this.hold(0, place);
    await this.letGo();
  }
}
