// Numbers and the server's phrases, as staff read them.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The server's reasons start in lower case and have no full stop.
 * @param {string} reason
 */
export const sentence = (reason) => `${capital(reason)}.`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

/**
 * "4:05", or "1:04:05".
 * @param {number} seconds
 */
export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  return hours > 0 ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

/**
 * The time of day, with the date unless it is today.
 * @param {number} seconds since 1970
 */
export function moment(seconds) {
  const then = new Date(seconds * 1000);
  const isToday = then.toDateString() === new Date().toDateString();
  return then.toLocaleString([], { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
}
