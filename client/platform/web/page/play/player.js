// The compiled app and its line to the server. Whatever has the frames, a screen or a headset's session, gives it
// input, calls `update`, and draws.
import { clock } from "../engine/engine.js";
import { Line } from "../engine/line.js";
import { rememberServer } from "./identity.js";

/** @import { Description } from "./description.js" */

/** In the order of window_press. */
export const PRESSES = /** @type {const} */ ([
  "confirm",
  "menu",
  "next",
  "previous",
  "erase",
  "camera",
  "nextCar",
  "action",
]);

/** @typedef {(typeof PRESSES)[number]} Press */

const OVERDUE_SECONDS = 0.05;
const DESCRIPTION_SECONDS = 0.2;

export class Player {
  engine;
  identity;
  /** @type {(description: Description) => void} called a few times a second */
  onDescription = () => undefined;
  #c;
  #line;
  #isStopped = false;
  #updatedAt = -Infinity;
  #describedAt = -Infinity;

  /**
   * @param {import("../engine/engine.js").Engine} engine
   * @param {import("./identity.js").Identity} identity
   */
  constructor(engine, identity) {
    this.engine = engine;
    this.identity = identity;
    this.#c = engine.c;
    this.#line = new Line(engine, "/play/socket", () => this.#keepUp());
  }

  /** Starts the app afresh, as a screen or as a headset. It returns to the seat that it had. */
  start({ isHeadset = false } = {}) {
    this.#line.drop();
    this.engine.give(JSON.stringify({ ...this.identity, server: location.host, isHeadset }));
    this.#c._player_start();
    this.#isStopped = false;
  }

  /** Lets go of the server until the next update. The seat is kept for two minutes. */
  doze() {
    this.#line.drop();
  }

  /** Likewise, until the next start. */
  stop() {
    this.#isStopped = true;
    this.#line.drop();
  }

  /** @returns {boolean} whether there is a picture to draw, which must be done at once */
  update(now = clock()) {
    if (this.#isStopped) return false;
    this.#updatedAt = now;
    this.#c._player_update(now);
    this.#line.send(now);
    if (now - this.#describedAt >= DESCRIPTION_SECONDS) {
      this.#describedAt = now;
      rememberServer(this.identity, this.#c.UTF8ToString(this.#c._player_known_server()));
      this.onDescription(JSON.parse(this.#c.UTF8ToString(this.#c._player_describe())));
    }
    return !this.#isStopped;
  }

  /** A slow picture must not make the inputs late. Between frames that come on time, news waits for the next. */
  #keepUp() {
    const now = clock();
    if (now - this.#updatedAt > OVERDUE_SECONDS) {
      this.#c._player_keep_up(now);
      this.#line.send(now);
    }
  }

  /** @param {Press} press */
  press(press) {
    this.#c._player_press(PRESSES.indexOf(press));
  }

  /** @param {{x: number, y: number, space: boolean, shift: boolean}} keys */
  holdKeys({ x, y, space, shift }) {
    this.#c._player_hold_keys(x, y, space, shift);
  }

  /** @param {{cross: number[], stick: number[], triggers: number[]}} gamepad each has two values */
  holdGamepad({ cross, stick, triggers }) {
    this.#c._player_hold_gamepad(cross[0], cross[1], stick[0], stick[1], triggers[0], triggers[1]);
  }

  /** @param {number} scale the canvas's pixels for each of the page's; 0 for no touch controls */
  useTouch(scale) {
    this.#c._player_use_touch(scale);
  }

  /** @param {{slot: number, x: number, y: number, isDown: boolean}} finger */
  touch({ slot, x, y, isDown }) {
    this.#c._player_touch(slot, x, y, isDown);
  }

  /** What the hands should feel of the last update, if anything. */
  pulse() {
    const first = this.#c._player_pulse() / Float32Array.BYTES_PER_ELEMENT;
    const strength = this.#c.HEAPF32[first];
    if (strength === 0) return undefined;
    const seconds = this.#c.HEAPF32[first + 1];
    return { strength: Math.min(strength, 1), milliseconds: Math.round(1000 * seconds) };
  }
}
