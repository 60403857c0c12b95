// A person in Meta's emulated Quest 3, at /play. They think in the room's frame, and see through the page's trace,
// which is in tracking space.
/* global quest, IWER */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { openPage, screenshot } from "../browser.js";
import { SOFTWARE_WEBGL } from "../spectator.js";
import { PATIENCE_MS, waitFor } from "../venue.js";
import { installLayers, installQuest } from "./emulator.js";
import { add, apply, distance, inRoom, poseAt } from "./poses.js";
import { MODULES, readCapture } from "./rooms.js";

/** @import { Point } from "./poses.js" */
/** @typedef {"left" | "right"} Side */

export const EYES = { width: 960, height: 480 };

/** On the living room's two desks and side table. */
export const MARKS = [
  [-1.6, 0.77, -1.3],
  [2.5, 0.61, 1.0],
  [-1.6, 0.79, 0.9],
];
export const STANDING = poseAt([0.2, 1.6, 0.4], 0.4);

const SCRIPTS = ["iwer/build/iwer.min.js", "@iwer/sem/build/iwer-sem.min.js"];
const RESTING = { left: [-0.3, 0.9, 1], right: [0.3, 0.9, 1] };
const STILL = 0.001;

export class Wearer {
  head = STANDING;
  hasBareHands = false;
  /** @type {any} the latest line of the trace that was looked at */
  seen;

  /**
   * Opens /play, and stops at its button.
   * @param {import("node:test").TestContext} test
   * @param {import("../venue.js").Venue} venue
   * @param {import("./emulator.js").QuestOptions & {room?: string, hasLayers?: boolean}} options
   */
  static async arrive(test, venue, { room = "living_room", hasLayers = false, ...options }) {
    const page = await openPage(test, { flags: SOFTWARE_WEBGL, viewport: EYES, ignoreHTTPSErrors: true });
    const wearer = new Wearer(page, venue, options.origin, room);
    const scripts = SCRIPTS.map((script) => readFileSync(join(MODULES, script), "utf8"));
    scripts.push(`(${installQuest})(${JSON.stringify(options)})`, hasLayers ? `(${installLayers})()` : "");
    await page.addInitScript(scripts.join(";\n"));
    await page.goto(`${venue.url}/play?trace`);
    return wearer;
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {import("../venue.js").Venue} venue
   * @param {import("./poses.js").Origin} origin
   * @param {string} room one of the emulator's captures, or "" for none
   */
  constructor(page, venue, origin, room) {
    this.page = page;
    this.venue = venue;
    this.origin = origin;
    this.room = room;
  }

  /**
   * Does something to the emulator, and lets the app see it.
   * @template T
   * @param {(value: T) => unknown} change runs in the page
   * @param {T} [value]
   */
  async act(change, value, turns = 2) {
    this.seen = await this.page.evaluate(`(${change})(${JSON.stringify(value)}), quest.after(${turns})`);
    return this.seen;
  }

  /** @param {(seen: any) => unknown} condition */
  async wait(condition) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!condition(await this.act(() => undefined))) {
      assert.ok(
        Date.now() < deadline,
        `gave up waiting for ${condition}, and still sees ${JSON.stringify(this.seen)}`,
      );
    }
    return this.seen;
  }

  /** @param {Record<string, unknown>} wanted */
  async waitForApp(wanted) {
    return (await this.wait(({ app }) => Object.entries(wanted).every(([key, value]) => app[key] === value)))
      .app;
  }

  /** @param {string} words on the menu */
  waitForText(words) {
    return this.wait(({ app }) => app.texts.some((/** @type {string} */ text) => text.includes(words)));
  }

  /** @param {string} words of a message that has been shown, however briefly */
  waitForMessage(words) {
    return this.page.waitForFunction(
      (part) => [...quest.messages].some((text) => text.includes(part)),
      words,
      { polling: 100 },
    );
  }

  /** @param {Record<string, unknown>} wanted what the console is to say of this station */
  waitForStation(wanted) {
    return waitFor(
      async () => {
        const { stations } = await this.venue.api("GET", "/api/stations");
        const station = stations.find((/** @type {any} */ each) => each.name === this.name);
        return Object.entries(wanted).every(([key, value]) => station[key] === value) && station;
      },
      `${this.name} to be ${JSON.stringify(wanted)}`,
    );
  }

  /**
   * Staff read the code off the page, before the headset has a session.
   * @param {string} name
   */
  async pair(name) {
    const status = this.page.locator("#door .code").getByText(/^\d+/);
    const code = /^[\d ]+/.exec((await status.textContent()) ?? "")?.[0].trim();
    await this.venue.api("POST", "/api/stations", { code, name });
    this.name = name;
    await this.waitForStation({ online: true, is_screen: false, worn: false });
  }

  /** @param {string} name */
  click(name) {
    // Playwright's own checks wait on animation frames, which the emulator has taken over.
    return this.page.getByRole("button", { name, exact: true, disabled: false }).click({ force: true });
  }

  /** @param {string} name of a capture */
  async scanRoom(name) {
    await this.page.evaluate((text) => quest.device.sem.loadEnvironment(JSON.parse(text)), readCapture(name));
  }

  async enter(button = "Enter the game") {
    if (this.room) await this.scanRoom(this.room);
    await this.page.evaluate((origin) => (quest.origin = origin), this.origin);
    await this.useHands(this.hasBareHands);
    await this.moveHead(this.head);
    await this.click(button);
    await this.wait((seen) => seen.session === "visible" && seen.tracked);
    await this.rest();
  }

  /** @param {boolean} areBare */
  useHands(areBare) {
    this.hasBareHands = areBare;
    return this.act((mode) => (quest.device.primaryInputMode = mode), areBare ? "hand" : "controller");
  }

  /** @param {number[]} pose */
  moveHead(pose) {
    this.head = pose;
    return this.act(([x, y, z, ...turn]) => {
      quest.device.position.set(x, y, z);
      quest.device.quaternion.set(...turn);
    }, pose);
  }

  /**
   * Of a finger or a controller.
   * @param {Side} side
   */
  tip(side = "right") {
    return inRoom(this.origin, this.seen[side].tip);
  }

  /**
   * @param {Point} point
   * @param {Side} side
   */
  async moveTip(point, side = "right") {
    const step = add(point, this.tip(side), -1);
    await this.act(
      ({ kind, side, step: [x, y, z] }) => {
        const { position } = quest.device[kind][side];
        position.set(position.x + x, position.y + y, position.z + z);
      },
      { kind: this.hasBareHands ? "hands" : "controllers", side, step },
    );
  }

  async rest() {
    await this.wait((seen) => seen.left.kind !== "absent" && seen.right.kind !== "absent");
    await this.moveTip(RESTING.left, "left");
    await this.moveTip(RESTING.right);
  }

  /**
   * A trigger, or a pinch.
   * @param {number} value
   * @param {Side} side
   */
  squeeze(value, side = "right") {
    return this.hasBareHands
      ? this.act(({ side, value }) => quest.device.hands[side].updatePinchValue(value), { side, value })
      : this.press("trigger", value, side);
  }

  /**
   * @param {string} button
   * @param {number} value
   * @param {Side} side
   */
  press(button, value, side = "right") {
    return this.act(
      ({ side, button, value }) => quest.device.controllers[side].updateButtonValue(button, value),
      { side, button, value },
    );
  }

  /**
   * @param {number} right
   * @param {number} forward
   */
  pushStick(right, forward) {
    return this.act(
      ([x, y]) => quest.device.controllers.right.updateAxes("thumbstick", x, y),
      [right, -forward],
    );
  }

  /**
   * With bare hands, the right points and the left pinches.
   * @param {Point} point
   */
  async touch(point) {
    await this.moveTip(point);
    for (const value of [1, 0]) await this.squeeze(value, this.hasBareHands ? "left" : "right");
  }

  async align(marks = MARKS) {
    await this.waitForText("Touch mark 1");
    for (const mark of marks) await this.touch(mark);
    await this.waitForApp({ is_aligned: true });
    await this.waitForStation({ aligned: true });
  }

  /** @param {string} label */
  async poke(label) {
    await this.moveTip(add(this.head.slice(0, 3), [0, -0.2, 0]));
    /** @type {Point | undefined} */
    let place;
    await this.wait(({ app }) => {
      const last = place;
      place = app.buttons[label];
      return last && place && distance(last, place) < STILL;
    });
    const button = inRoom(this.origin, this.seen.app.buttons[label]);
    const outward = add(this.head.slice(0, 3), button, -1);
    for (const metres of [0.1, -0.01, 0.1])
      await this.moveTip(add(button, outward, metres / Math.hypot(...outward)));
  }

  /**
   * Where in the room they see a point of the scene.
   * @param {Point} point
   */
  seesAt(point) {
    return inRoom(this.origin, apply(this.seen.tracking_from_scene, point));
  }

  /** The strength of the right controller's last pulse since this was last asked, or 0. */
  takePulse() {
    return this.page.evaluate(() => {
      const motor = quest.device.controllers.right.inputSource.gamepad.hapticActuators[0][IWER.P_GAMEPAD];
      const strength = motor.lastPulse?.value ?? 0;
      motor.lastPulse = null;
      return strength;
    });
  }

  /**
   * Draws a frame, and gives both eyes side by side, as RGBA from the bottom row up.
   * @param {string} [name] of a screenshot to leave, with the emulated room behind
   */
  async look(name) {
    const { text, error } = await this.page.evaluate(
      ({ width, height }) =>
        new Promise((resolve) =>
          quest.viewers.push(() => {
            const context = quest.device.appCanvas.getContext("webgl2");
            const pixels = quest.readEyes(context, width, height);
            const text = btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
            resolve({ text, error: context.getError() });
          }),
        ),
      EYES,
    );
    assert.equal(error, 0, "GL reports an error");
    if (name) await screenshot(this.page, name);
    return Buffer.from(text, "base64");
  }
}
