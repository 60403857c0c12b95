// The browser's storage, which may be blocked or full.

/** @typedef {"localStorage" | "sessionStorage"} Shelf The first lasts; the second is one tab's, through reloads. */

/**
 * @param {Shelf} shelf
 * @param {string} name
 */
export function recall(shelf, name) {
  try {
    return window[shelf].getItem(`chicane.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @param {string} value
 * @returns {boolean} whether it is kept
 */
export function keep(shelf, name, value) {
  try {
    window[shelf].setItem(`chicane.${name}`, value);
    return true;
  } catch {
    return false;
  }
}
