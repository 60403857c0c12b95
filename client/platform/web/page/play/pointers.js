// The mouse.
import { notchesOf } from "../engine/wheel.js";

const [PRIMARY, SECONDARY] = [1, 2];

/**
 * @param {import("./player.js").Player} player
 * @param {import("../engine/surface.js").Surface} surface
 * @param {() => void} step lets the app see a change at once, so that none is lost however slow the frames are
 */
export function listenToPointers(player, surface, step) {
  const { canvas } = surface;
  let buttons = 0;

  /** @param {MouseEvent} event */
  function point(event, wheel = 0) {
    player.engine.point({
      x: event.offsetX * surface.scale,
      y: event.offsetY * surface.scale,
      primary: (event.buttons & PRIMARY) !== 0,
      secondary: (event.buttons & SECONDARY) !== 0,
      wheel,
    });
    if (event.buttons !== buttons) step();
    buttons = event.buttons;
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    point(event);
  });
  canvas.addEventListener("pointermove", point);
  canvas.addEventListener("pointerup", point);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      point(event, notchesOf(event));
    },
    { passive: false },
  );
}
