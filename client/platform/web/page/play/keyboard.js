// The keys, as in the window client.

/** @type {Record<string, import("./player.js").Press>} by what is printed on the key */
const PRESS_OF_KEY = {
  enter: "confirm",
  escape: "menu",
  tab: "next",
  backspace: "erase",
  delete: "erase",
  c: "camera",
  n: "nextCar",
  " ": "action",
};

/** By their places, whatever the layout. */
const RIGHT = ["ArrowRight", "KeyD"];
const LEFT = ["ArrowLeft", "KeyA"];
const FORWARD = ["ArrowUp", "KeyW"];
const BACK = ["ArrowDown", "KeyS"];
const SHIFT = ["ShiftLeft", "ShiftRight"];

/**
 * @param {import("./player.js").Player} player
 * @param {() => void} step lets the app see a change at once, so that none is lost however slow the frames are
 */
export function listenToKeyboard(player, step) {
  /** @type {Set<string>} */
  const down = new Set();
  /** @param {string[]} codes */
  const isHeld = (codes) => codes.some((code) => down.has(code));

  function hold() {
    player.holdKeys({
      x: Number(isHeld(RIGHT)) - Number(isHeld(LEFT)),
      y: Number(isHeld(FORWARD)) - Number(isHeld(BACK)),
      space: down.has("Space"),
      shift: isHeld(SHIFT),
    });
    step();
  }

  function letGo() {
    down.clear();
    hold();
  }

  addEventListener("keydown", (event) => {
    // A Mac reports no key going up while Command is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return letGo();
    if (event.target instanceof HTMLButtonElement || !document.getElementById("curtain")?.hidden) return;
    const press = PRESS_OF_KEY[event.key.toLowerCase()];
    if (press || [RIGHT, LEFT, FORWARD, BACK].flat().includes(event.code)) event.preventDefault();
    if (event.repeat) return;
    if (press) player.press(press === "next" && event.shiftKey ? "previous" : press);
    down.add(event.code);
    hold();
  });
  addEventListener("keyup", (event) => down.delete(event.code) && hold());
  addEventListener("blur", letGo);
}
