// The compiled client, behind calls that take and give JavaScript's own values. exports.h describes each.
import load from "./compiled.js";

/** @import { Camera, Card, Report } from "./report.js" */

/**
 * @typedef {object} Setting How the picture is set in the page, in the canvas's pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {keyof typeof BOARDS} boards
 * @property {boolean} isBare
 */

/** @type {Camera[]} */
const CAMERAS = ["orbit", "chase", "cockpit"];

const BOARDS = { all: 0, butStandings: 1, inMiddle: 2 };

/** Seconds, on the one clock that the engine is given. */
export const clock = () => performance.now() / 1000;

export class Engine {
  #c;
  /** @type {Record<string, Card>} */
  #cards;

  static async load() {
    return new Engine(await load());
  }

  /** @param {import("./compiled.js").Compiled} compiled */
  constructor(compiled) {
    this.#c = compiled;
    compiled._watch_start();
    this.#cards = JSON.parse(compiled.UTF8ToString(compiled._watch_games()));
  }

  /** @param {Uint8Array} bytes */
  #give(bytes) {
    const address = this.#c._watch_reserve(bytes.length); // first: it may replace the heap
    this.#c.HEAPU8.set(bytes, address);
  }

  /**
   * A stored result may be of a game that this build lacks.
   * @param {string} game
   * @returns {Card}
   */
  card(game) {
    return (
      this.#cards[game] ?? {
        title: game,
        matchName: "match",
        worldName: "game",
        scoreLabel: "Score",
        bestLabel: "",
      }
    );
  }

  get call() {
    return this.#c._watch_call();
  }

  opened() {
    this.#c._watch_opened();
  }

  /** @param {ArrayBuffer} message */
  received(message) {
    this.#give(new Uint8Array(message));
    this.#c._watch_received();
  }

  /** @param {number} code */
  closed(code) {
    this.#c._watch_closed(code);
  }

  /** A message to send, which may be empty. */
  talk() {
    const size = this.#c._watch_talk(clock());
    const address = this.#c._watch_message();
    return this.#c.HEAPU8.slice(address, address + size);
  }

  /**
   * @param {string} room
   * @param {number} replayId
   */
  choose(room, replayId) {
    this.#give(new TextEncoder().encode(room));
    this.#c._watch_choose(replayId);
  }

  /** @param {number} seat */
  follow(seat) {
    this.#c._watch_follow(seat);
  }

  /** @param {string} camera */
  useCamera(camera) {
    this.#c._watch_use_camera(CAMERAS.findIndex((name) => name === camera));
  }

  /** Turns the orbit this far from its usual place, and undoes any tilt and zoom. */
  resetOrbit(turn = 0) {
    this.#c._watch_set_orbit(turn, 0, 0);
  }

  /** @param {{x: number, y: number, isDown: boolean, wheel: number}} pointer */
  point({ x, y, isDown, wheel }) {
    this.#c._watch_point(x, y, isDown, wheel);
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.#c._watch_seek(seconds);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#c._watch_set_speed(speed);
  }

  /** @param {WebGL2RenderingContext} context */
  drawWith(context) {
    const { GL } = this.#c;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
  }

  /** @param {Setting} setting */
  look({ width, height, margin, boards, isBare }) {
    this.#c._watch_look(clock(), width, height, margin, BOARDS[boards], isBare);
  }

  /** "", or why it cannot. */
  draw() {
    return this.#c.UTF8ToString(this.#c._watch_draw());
  }

  /** @returns {Report} */
  report() {
    return JSON.parse(this.#c.UTF8ToString(this.#c._watch_report()));
  }

  /** @param {number} frameCount */
  sound(frameCount) {
    const first = this.#c._watch_sound(frameCount) / Float32Array.BYTES_PER_ELEMENT;
    return this.#c.HEAPF32.subarray(first, first + 2 * frameCount);
  }
}
