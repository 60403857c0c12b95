// Fingers and the mouse, as the one pointer and the wheel that the window's camera takes.

import { notchesOf } from "../engine/wheel.js";

const NOTCHES_TO_DOUBLE = 6; // so that the picture keeps pace with a pinch

export class Gestures {
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  #last = { x: 0, y: 0 };
  #wheel = 0;
  /** Where a drag began, until the camera has seen it. */
  #start = /** @type {{x: number, y: number} | undefined} */ (undefined);
  #isDragging = false;
  #hasEnded = false;

  /** @param {HTMLElement} surface */
  constructor(surface) {
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("lostpointercapture", (event) => {
      this.#pointers.delete(event.pointerId);
      this.#hasEnded = true;
    });
    surface.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#wheel += notchesOf(event);
      },
      { passive: false },
    );
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, clientX: x, clientY: y }) {
    this.#pointers.set(pointerId, { x, y });
    this.#hasEnded = this.#pointers.size > 1;
    if (!this.#hasEnded) {
      this.#start = this.#last = { x, y };
      this.#isDragging = false;
    }
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    if (!this.#pointers.has(pointerId)) return;
    const before = this.#spread();
    this.#pointers.set(pointerId, { x, y });
    if (this.#pointers.size > 1) {
      this.#wheel += NOTCHES_TO_DOUBLE * Math.log2(this.#spread() / before);
    } else if (!this.#hasEnded) {
      this.#last = { x, y };
    }
  }

  #spread() {
    const [a, b = a] = this.#pointers.values();
    return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
  }

  /**
   * Once a frame. However quick a drag was, the camera sees the pointer up, down at its start, and down at its end.
   * @param {number} scale the canvas's pixels for each of the page's
   */
  take(scale) {
    const wheel = this.#wheel;
    this.#wheel = 0;
    let { x, y } = this.#last;
    const isDown = this.#isDragging;
    if (this.#start) {
      ({ x, y } = this.#start);
      this.#start = isDown ? undefined : this.#start;
      this.#isDragging = true;
    } else if (this.#hasEnded) {
      this.#isDragging = false;
    }
    return { x: x * scale, y: y * scale, primary: isDown, wheel };
  }
}
