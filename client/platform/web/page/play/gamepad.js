// A gamepad, as in the window client. The numbers are those of the Gamepad API's standard layout.

const [A, B, X, Y] = [0, 1, 2, 3];
const [RIGHT_SHOULDER, LEFT_TRIGGER, RIGHT_TRIGGER, START] = [5, 6, 7, 9];
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

/** @type {Record<number, import("./player.js").Press>} */
const PRESS_OF_BUTTON = {
  [A]: "confirm",
  [B]: "menu",
  [START]: "menu",
  [X]: "nextCar",
  [Y]: "camera",
  [RIGHT_SHOULDER]: "action",
  [DOWN]: "next",
  [RIGHT]: "next",
  [UP]: "previous",
  [LEFT]: "previous",
};

/**
 * A bit for each button that is down.
 * @param {readonly GamepadButton[]} buttons
 */
function pressedOf(buttons) {
  let bits = 0;
  for (let i = 0; i < Math.min(buttons.length, 32); i++) bits |= Number(buttons[i].pressed) << i;
  return bits;
}

export class Gamepads {
  /** @type {Gamepad | undefined} the one last used */
  #gamepad;
  #pressed = 0;

  #findInUse() {
    let last;
    // Some browsers have none on a page that came over plain HTTP.
    for (const each of navigator.getGamepads?.() ?? []) {
      if (each && pressedOf(each.buttons) !== 0) return each;
      if (each && each.index === this.#gamepad?.index) last = each;
    }
    return last;
  }

  /** @param {import("./player.js").Player} player */
  read(player) {
    const gamepad = this.#findInUse();
    if (!gamepad && !this.#gamepad) return;
    this.#gamepad = gamepad;
    const buttons = gamepad?.buttons ?? [];
    const pressed = pressedOf(buttons);
    for (let button = 0, fresh = pressed & ~this.#pressed; fresh !== 0; button++, fresh >>>= 1) {
      if (fresh & 1 && PRESS_OF_BUTTON[button]) player.press(PRESS_OF_BUTTON[button]);
    }
    this.#pressed = pressed;
    /** @param {number} button */
    const value = (button) => buttons[button]?.value ?? 0;
    player.holdGamepad({
      cross: [value(RIGHT) - value(LEFT), value(UP) - value(DOWN)],
      stick: [gamepad?.axes[0] ?? 0, -(gamepad?.axes[1] ?? 0)],
      triggers: [value(LEFT_TRIGGER), value(RIGHT_TRIGGER)],
    });
  }

  /**
   * @param {{strength: number, milliseconds: number}} pulse
   * @returns {boolean} whether there is a gamepad in use
   */
  rumble({ strength, milliseconds }) {
    const effect = { duration: milliseconds, strongMagnitude: strength, weakMagnitude: strength };
    this.#gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => undefined);
    return this.#gamepad !== undefined;
  }
}
