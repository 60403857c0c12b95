// What a room is doing, as a guest reads it.
import { counted } from "../../../../../common/web/format.js";

/** @import { Card, Phase, Room } from "./report.js" */

/**
 * @param {{phase: Phase, isPaused: boolean}} room
 * @param {number} playerCount
 */
export function activityText({ phase, isPaused }, playerCount) {
  if (isPaused) return "Paused";
  const waiting = playerCount > 0 ? `${playerCount} getting ready` : "Nobody here";
  return { lobby: waiting, countdown: "Starting", playing: "Live", results: "Finished" }[phase];
}

/**
 * "3 laps", or "".
 * @param {Room} room
 * @param {Card} card
 */
export const goalText = ({ goal }, { goalName, goalPlural }) =>
  goalName && counted(goal, goalName, goalPlural);

/**
 * Why the match that the page last saw in this room did not run its course, or "".
 * @param {Room} room
 * @param {number} seenNumber of that match, or 0
 * @param {Card} card
 */
export function endingText({ phase, matchNumber, stop, isCutShort }, seenNumber, { matchName }) {
  if (phase === "results" && isCutShort) return `Time ran out before the end of the ${matchName}.`;
  if (phase !== "lobby" || seenNumber === 0) return "";
  if (matchNumber === 0) return `The ${matchName} was interrupted, and has no result.`;
  return {
    "": "",
    ordered: `The ${matchName} was stopped, and has no result.`,
    deserted: `Everyone left, so the ${matchName} has no result.`,
  }[stop];
}

/**
 * Each is isolated, so that names which run from right to left keep their order in the list.
 * @param {string[]} names
 */
export const namesText = (names) => names.map((name) => `\u2068${name}\u2069`).join(", ");
