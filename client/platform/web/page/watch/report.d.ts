// What report.c writes. Times are seconds, and 0 where there is none.

export type Phase = "lobby" | "countdown" | "playing" | "results";
export type Camera = "orbit" | "chase" | "cockpit" | "trackside";

export interface Card {
  title: string;
  matchName: string;
  worldName: string;
  /** "lap" and "laps"; "" in a game with no goal to choose. */
  goalName: string;
  goalPlural: string;
  scoreLabel: string;
  /** "" in a game that keeps no best. */
  bestLabel: string;
}

export interface RoomSummary {
  name: string;
  game: string;
  phase: Phase;
  isPaused: boolean;
  /** Of the present match or the last, or 0. */
  matchNumber: number;
  players: string[];
}

export interface Room {
  name: string;
  game: string;
  phase: Phase;
  isPaused: boolean;
  goal: number;
  matchNumber: number;
  /** Why the last match had no result, or "". */
  stop: "" | "ordered" | "deserted";
  isCutShort: boolean;
  /** Of the replay of the match that has just ended, or 0. */
  savedId: number;
  /** Of the last match's winner, if their finish can be replayed; or -1. */
  finishSeat: number;
  seats: { name: string; color: string; isReady: boolean }[];
}

export interface Player {
  seat: number;
  name: string;
  color: string;
  ink: string;
  place: number;
  score: number;
  hasFinished: boolean;
  isAway: boolean;
  hasLeft: boolean;
  time: number;
  best: number;
  latest: number;
  /** What is happening to them, or about to, that is worth a cut. */
  highlight: "" | "hit" | "jump" | "stunt";
  position: number[];
}

export interface Match {
  game: string;
  stage: "countdown" | "play" | "over";
  followed: number;
  /** What the game's own board says of that player. */
  figures: { label: string; text: string }[];
  /** In order of place. */
  players: Player[];
}

export interface Report {
  server: string;
  /** Changes with the venue's name, colour or logo. */
  brand: number;
  isConnected: boolean;
  connections: number;
  /** The server's reason for ending the last connection, or "". */
  closedFor: string;
  hashChecks: number;
  hashMismatches: number;
  /** Why the room or the replay cannot be shown, or "". */
  refusal: string;
  camera: Camera;
  /** Where the camera is. */
  viewer: number[];
  hasWorld: boolean;
  /** The words in the picture that the server has shaped. */
  phrases: string[];
  scene?: { floorY: number; boxes: number };
  rooms?: RoomSummary[];
  room?: Room;
  match?: Match;
  replay?: { at: number; length: number };
}
