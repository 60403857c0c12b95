const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;

/**
 * Away from the user, as the engine counts them.
 * @param {WheelEvent} event
 */
export function notchesOf({ deltaY, deltaMode }) {
  return -deltaY / (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH);
}
