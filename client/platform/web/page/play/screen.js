// Plays on the page's own canvas, on a laptop or a phone: the frame loop, with its input and its picture.
import { clock } from "../engine/engine.js";
import { restartAfter } from "../engine/keeper.js";
import { Gamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { showCurtain } from "./notices.js";
import { Pointers } from "./pointers.js";

const WEAKEST_FELT = 0.2; // a phone's motor has one strength, so it keeps still for a lesser pulse

export class Screen {
  #player;
  #surface;
  #gamepads = new Gamepads();
  #pointers;
  #isOn = false;
  #request = 0;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("../engine/surface.js").Surface} surface
   */
  constructor(player, surface) {
    this.#player = player;
    this.#surface = surface;
    const step = () => void (this.#isOn && this.#update());
    listenToKeyboard(player, step);
    this.#pointers = new Pointers(player, surface, step);
    // A phone in a pocket should not keep the others waiting. Frames stop with it, and bring it back.
    document.addEventListener("visibilitychange", () => this.#isOn && document.hidden && player.doze());
  }

  /** Starts the app afresh, as a screen. */
  start() {
    this.stop();
    this.#isOn = true;
    this.#player.start();
    this.#surface.fit();
    this.#runFrames();
  }

  /** Leaves the player to something else that has frames. */
  stop() {
    this.#isOn = false;
    this.#player.useTouch(0);
    cancelAnimationFrame(this.#request);
  }

  #runFrames() {
    const turn = () => {
      try {
        const now = clock();
        this.#surface.fit(now);
        this.#gamepads.read(this.#player);
        if (this.#update(now)) this.#surface.draw();
        if (this.#isOn) this.#request = requestAnimationFrame(turn);
      } catch (error) {
        this.#player.stop();
        showCurtain(restartAfter(error));
        throw error;
      }
    };
    this.#request = requestAnimationFrame(turn);
  }

  #update(now = clock()) {
    this.#pointers.read();
    if (document.hidden || !this.#player.update(now)) return false;
    const pulse = this.#player.pulse();
    if (pulse) this.#shake(pulse);
    return true;
  }

  /** @param {{strength: number, milliseconds: number}} pulse */
  #shake(pulse) {
    const isFelt = this.#gamepads.rumble(pulse);
    if (!isFelt && pulse.strength >= WEAKEST_FELT && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(pulse.milliseconds);
    }
  }
}
