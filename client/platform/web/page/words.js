// Figures and states as a guest reads them.

/**
 * "9.87" or "1:02.34", cut and not rounded, as the game's own boards have it.
 * @param {number | null} seconds
 */
export function timeText(seconds) {
  if (!seconds) return "–";
  const hundredths = Math.floor(Math.round(seconds * 1e6) / 1e4);
  const fraction = String(hundredths % 100).padStart(2, "0");
  return `${seconds < 60 ? Math.floor(seconds) : clockText(seconds)}.${fraction}`;
}

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {{phase: import("./report.js").Phase, players: number}} room */
export function activityText({ phase, players }) {
  const waiting = players > 0 ? `${players} getting ready` : "Nobody here";
  return { lobby: waiting, countdown: "Starting", playing: "Live", results: "Finished" }[phase];
}

/**
 * The server's reasons start in lower case and have no full stop.
 * @param {string} reason
 */
export function sentence(reason) {
  return reason && `${reason[0].toUpperCase()}${reason.slice(1)}${reason.endsWith(".") ? "" : "."}`;
}
