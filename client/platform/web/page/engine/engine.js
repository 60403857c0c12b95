// The compiled client: the part that both pages use, behind calls that take and give JavaScript's own values.
// exports.h describes each.
import load from "./compiled.js";

const { performance } = globalThis; // each look at the window's is a call into the browser

/** Seconds, on the one clock that the engine is given. */
export const clock = () => performance.now() / 1000;

export class Engine {
  /** The module itself, for the classes that wrap its other exports. */
  c;

  /** @param {Uint8Array} [wasmBinary] for a page that carries the module in itself */
  static async load(wasmBinary) {
    return new Engine(await load({ wasmBinary }));
  }

  /** @param {import("./compiled.js").Compiled} compiled */
  constructor(compiled) {
    this.c = compiled;
    if (!compiled._page_start()) throw new Error("this browser gives no random numbers");
  }

  /**
   * For the next call that takes a message or a text.
   * @param {Uint8Array | string} value
   */
  give(value) {
    const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
    const address = this.c._page_reserve(bytes.length); // first: it may replace the heap
    this.c.HEAPU8.set(bytes, address);
  }

  get call() {
    return this.c._page_call();
  }

  opened() {
    this.c._page_opened();
  }

  /** @param {ArrayBuffer} message */
  received(message) {
    this.give(new Uint8Array(message));
    this.c._page_received();
  }

  /** @param {number} code */
  closed(code) {
    this.c._page_closed(code);
  }

  /**
   * The next message to send, if there is one. It is good until the next call.
   * @param {number} now
   */
  takeMessage(now) {
    const size = this.c._page_take_message(now);
    if (size === 0) return undefined;
    const address = this.c._page_message();
    return this.c.HEAPU8.subarray(address, address + size);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.c._page_resize(width, height);
  }

  /** @param {{x: number, y: number, primary: boolean, secondary?: boolean, wheel?: number}} pointer */
  point({ x, y, primary, secondary = false, wheel = 0 }) {
    this.c._page_point(x, y, primary, secondary, wheel);
  }

  /** @param {WebGL2RenderingContext} context */
  drawWith(context) {
    const { GL } = this.c;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
  }

  /** "", or why it cannot. */
  draw() {
    return this.c.UTF8ToString(this.c._page_draw());
  }

  /** @param {number} frameCount */
  sound(frameCount) {
    const first = this.c._page_sound(frameCount) / Float32Array.BYTES_PER_ELEMENT;
    return this.c.HEAPF32.subarray(first, first + 2 * frameCount);
  }
}
