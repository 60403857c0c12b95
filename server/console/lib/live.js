// The venue as the server last described it, kept fresh over the operator's WebSocket.

/** @typedef {import("../types.js").Venue} Venue */

const RETRY_MS = 1000;
const SILENCE_MS = 12_000; // the server speaks at least every 5 s

export const live = {
  /** Pages open only once there is one. */
  venue: /** @type {Venue} */ (/** @type {unknown} */ (undefined)),
  isConnected: false,
};

/** @type {Set<() => void>} */
const watchers = new Set();

/** Has everything on show drawn again. */
export function redraw() {
  for (const watcher of [...watchers]) watcher();
}

/**
 * Calls `watcher` after every change, until the function that it returns is called.
 * @param {() => void} watcher
 */
export function watch(watcher) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** @returns {Promise<void>} once the connection is lost */
function listen() {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/live`);
    // A tablet that left the Wi-Fi gets no close event for minutes.
    let silence = setTimeout(giveUp, SILENCE_MS);
    function giveUp() {
      clearTimeout(silence);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve();
    }
    socket.onclose = giveUp;
    socket.onmessage = (message) => {
      clearTimeout(silence);
      silence = setTimeout(giveUp, SILENCE_MS);
      live.venue = JSON.parse(message.data);
      live.isConnected = true;
      redraw();
    };
  });
}

/**
 * For as long as the page is open.
 * @param {() => Promise<void>} prepare before each attempt; it throws if the server is not there
 */
export async function stayConnected(prepare) {
  for (;;) {
    await prepare().then(listen, () => {});
    live.isConnected = false;
    redraw();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
