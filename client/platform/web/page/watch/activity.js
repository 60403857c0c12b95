// What a room is doing, as a guest reads it.

/** @param {{phase: import("./report.js").Phase, players: number}} room */
export function activityText({ phase, players }) {
  const waiting = players > 0 ? `${players} getting ready` : "Nobody here";
  return { lobby: waiting, countdown: "Starting", playing: "Live", results: "Finished" }[phase];
}
