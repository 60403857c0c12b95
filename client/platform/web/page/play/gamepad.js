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

export class Gamepads {
  /** @type {Gamepad | undefined} the one last used */
  #gamepad;
  /** @type {boolean[]} */
  #wasPressed = [];

  /** @param {import("./player.js").Player} player */
  read(player) {
    // Some browsers have none on a page that came over plain HTTP.
    const all = [...(navigator.getGamepads?.() ?? [])].filter((each) => each !== null);
    const gamepad =
      all.find((each) => each.buttons.some((button) => button.pressed)) ??
      all.find((each) => each.index === this.#gamepad?.index);
    this.#gamepad = gamepad;
    const isPressed = gamepad?.buttons.map((button) => button.pressed) ?? [];
    isPressed.forEach((isDown, button) => {
      if (isDown && !this.#wasPressed[button] && PRESS_OF_BUTTON[button])
        player.press(PRESS_OF_BUTTON[button]);
    });
    this.#wasPressed = isPressed;
    /** @param {number} button */
    const value = (button) => gamepad?.buttons[button]?.value ?? 0;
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
