// What the server sends, as docs/http.md describes it, and what a page of the console is.
import type { Cup } from "../../common/web/cup_types.js";
import type { IconName } from "./lib/icons.js";
import type { SavedTrack, Scene } from "./pages/scenes/types.js";

export interface Page {
  /** The page is at #name, or #name/part/part. */
  name: string;
  title: string;
  icon: IconName;
  open(root: HTMLElement, parts: string[]): View;
}

export interface View {
  /** Called at once, and after every live update or `redraw`. */
  update(): void;
  close?(): void;
}

export interface Venue {
  version: string;
  brand: import("../../common/web/brand.js").Brand;
  games: Game[];
  skills: string[];
  rooms: Room[];
  scenes: Scene[];
  tracks: SavedTrack[];
  stations: Station[];
  bookings: Booking[];
  cups: Cup[];
  leagues: { id: number; name: string }[];
  cups_revision: number;
  mode: "free_play" | "bookings_only";
  waiting_to_pair: number;
  results_revision: number;
  guests_revision: number;
  queue: Queue;
  colors: Paint[];
  storage: { problem: string | null; is_low: boolean };
}

export interface GameOption {
  name: string;
  label: string;
  least: number;
  most: number;
  usual: number;
  stride: number;
  choices: string[] | null;
  shapes_world: boolean;
}

export interface Game {
  name: string;
  title: string;
  match_name: string;
  world_name: string;
  goal_name: string | null;
  goal_plural: string | null;
  score_label: string;
  usual_goal: number;
  most_goal: number;
  seats: number;
  is_virtual: boolean;
  options: GameOption[];
  actions: { name: string; label: string }[];
}

export interface Paint {
  color: string;
  rgb: string;
}

export interface Room {
  name: string;
  game: string;
  bay: string | null;
  players: number;
  seats: number;
  phase: "lobby" | "countdown" | "playing" | "results";
  is_paused: boolean;
  seconds_to_start: number;
  is_busy: boolean;
  is_standing: boolean;
  locked: boolean;
  held_by_cup: number | null;
  has_world: boolean;
  world: string | null;
  refusal: string | null;
  goal: number;
  rivals: number;
  skill: string;
  options: Record<string, number>;
  most: Record<string, number>;
  seated: ({ name: string; connected: boolean; ready: boolean; aligned: boolean } & Paint)[];
  standings: ({ name: string; place: number; score: number; finished: boolean; rival: boolean } & Paint)[];
}

export interface Station {
  id: number;
  name: string;
  bay: string | null;
  room: string | null;
  booking: number | null;
  cup: number | null;
  guest: string | null;
  guest_id: number | null;
  handicap: number;
  time: "unbooked" | "running" | "paused" | "last_match" | "up";
  is_screen: boolean;
  app_version: string | null;
  online: boolean;
  worn: boolean;
  blind: boolean;
  checks: { passed: number; failed: number; untried: number } | null;
  aligned: boolean;
  battery: number | null;
  link: { quality: "good" | "fair" | "poor"; round_trip_ms: number } | null;
  seconds_away: number | null;
  seconds_calling: number | null;
  setup_seconds_left: number | null;
}

export interface FrameTimes {
  count: number;
  late: number;
  gap_p50_ms: number;
  gap_p99_ms: number;
  gap_max_ms: number;
  work_p50_ms: number;
  work_p99_ms: number;
}

export interface HeadsetRun {
  seconds_ago: number;
  seconds_running: number;
  platform: "native" | "browser";
  system: string;
  features: Record<string, boolean>;
  refresh_rate_hz: number;
  frames: FrameTimes | null;
  match_frames: FrameTimes | null;
  losses: Record<string, number>;
  errors: { text: string; count: number; seconds_ago: number }[];
}

export interface HeadsetHealth {
  station: number | null;
  name: string;
  online?: boolean;
  checklist: {
    step: string;
    title: string;
    outcome: "untried" | "passed" | "failed";
    is_optional: boolean;
    advice: string | null;
  }[];
  run: HeadsetRun;
  earlier_run: HeadsetRun | null;
}

export interface Booking {
  id: number;
  state: "running" | "paused" | "ending";
  started_at: number;
  seconds_booked: number;
  seconds_left: number;
  seconds_added: number;
  clock_running: boolean;
  last_match_seconds: number | null;
  players: { station: number; name: string; seated: boolean; waiting: string | null }[];
  party: PartyMember[];
}

export interface PartyMember {
  guest: number;
  name: string;
  color: string | null;
  rgb: string | null;
  handicap: number;
  station: number | null;
}

export interface Guest {
  id: number;
  name: string;
  label: string;
  code: string;
  color: string | null;
  rgb: string | null;
  assist: boolean | null;
  handicap: number;
  hidden: boolean;
  shown: boolean;
  seen_at: number;
  station: number | null;
  booking: number | null;
}

export interface HiddenNames {
  names: string[];
  guests: Guest[];
}

export interface QueueGroup {
  id: number;
  state: "unapproved" | "waiting" | "called";
  wait_minutes: number | null;
  members: { name: string; guest: number | null }[];
}

export interface Queue {
  open: boolean;
  minutes: number;
  room: string | null;
  groups: QueueGroup[];
  next: number[];
  obstacle: string | null;
}

export interface Result {
  id: number;
  game: string;
  room: string;
  ended_at: number;
  players: { name: string; guest: number | null; place: number; score: number; best: number | null }[];
}

export interface Board {
  game: string;
  title: string;
  world: string;
  name: string;
  subtitle: string;
  label: string;
  matches: number;
  last_played_at: number;
  has_more: boolean;
  rows: {
    place: number;
    name: string;
    guest: number | null;
    text: string;
    match: number;
    has_replay: boolean;
  }[];
}
