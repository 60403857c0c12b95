// What report.c writes. Times are seconds, and 0 where there is none.

export type Phase = "lobby" | "countdown" | "playing" | "results";
export type Camera = "orbit" | "chase" | "cockpit";

export interface Card {
  title: string;
  matchName: string;
  worldName: string;
  scoreLabel: string;
  /** "" in a game that keeps no best. */
  bestLabel: string;
}

export interface RoomSummary {
  name: string;
  game: string;
  phase: Phase;
  players: number;
}

export interface Room {
  name: string;
  game: string;
  phase: Phase;
  /** Of the replay of the match that has just ended, or 0. */
  savedId: number;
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
  time: number;
  best: number;
  latest: number;
  position: number[];
}

export interface Match {
  game: string;
  stage: "countdown" | "play" | "over";
  followed: number;
  /** In order of place. */
  players: Player[];
}

export interface Report {
  server: string;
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
  rooms?: RoomSummary[];
  room?: Room;
  match?: Match;
  replay?: { at: number; length: number };
}
