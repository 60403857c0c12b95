// The mouse, and fingers.
import { notchesOf } from "../engine/wheel.js";

const [PRIMARY, SECONDARY] = [1, 2];
const MAX_FINGERS = 5;

export class Pointers {
  #player;
  #surface;
  #step;
  #coarsePointer = matchMedia("(pointer: coarse)");
  #isHandheld = this.#coarsePointer.matches;
  /** A laptop with a touch screen has the controls of whichever was used last. */
  #wasTouched = false;
  #buttons = 0;
  /** @type {({id: number, x: number, y: number} | undefined)[]} by slot, in the page's pixels */
  #fingers = Array(MAX_FINGERS).fill(undefined);

  /**
   * @param {import("./player.js").Player} player
   * @param {import("../engine/surface.js").Surface} surface
   * @param {() => void} step lets the app see a change at once, so that none is lost however slow the frames are
   */
  constructor(player, surface, step) {
    this.#player = player;
    this.#surface = surface;
    this.#step = step;
    this.#coarsePointer.addEventListener("change", ({ matches }) => (this.#isHandheld = matches));
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#move(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#lift(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // Safari would take two quick taps on a pedal for a zoom, and a long one for a magnifying glass.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  get #usesTouch() {
    return this.#isHandheld || this.#wasTouched;
  }

  /** Before each update, since the canvas may have a new scale. */
  read() {
    const { scale } = this.#surface;
    this.#player.useTouch(this.#usesTouch ? scale : 0);
    this.#fingers.forEach((finger, slot) =>
      this.#player.touch({
        slot,
        x: (finger?.x ?? 0) * scale,
        y: (finger?.y ?? 0) * scale,
        isDown: !!finger,
      }),
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const hadControls = this.#usesTouch;
    this.#wasTouched = event.pointerType === "touch";
    this.#surface.canvas.setPointerCapture(event.pointerId);
    if (!this.#usesTouch) return this.#point(event);
    if (!hadControls) this.#step();
    const slot = this.#fingers.indexOf(undefined);
    if (slot >= 0) this.#fingers[slot] = { id: event.pointerId, x: event.offsetX, y: event.offsetY };
    this.#step();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const finger = this.#fingers.find((each) => each?.id === event.pointerId);
    if (finger) Object.assign(finger, { x: event.offsetX, y: event.offsetY });
    if (!this.#usesTouch) this.#point(event);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const slot = this.#fingers.findIndex((each) => each?.id === event.pointerId);
    if (slot < 0) return;
    this.#step(); // where it got to
    this.#fingers[slot] = undefined;
    this.#step();
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    event.preventDefault();
    this.#point(event, notchesOf(event));
  }

  /** @param {MouseEvent} event */
  #point({ offsetX, offsetY, buttons }, wheel = 0) {
    const { scale } = this.#surface;
    this.#player.engine.point({
      x: offsetX * scale,
      y: offsetY * scale,
      primary: (buttons & PRIMARY) !== 0,
      secondary: (buttons & SECONDARY) !== 0,
      wheel,
    });
    if (buttons !== this.#buttons) this.#step();
    this.#buttons = buttons;
  }
}
