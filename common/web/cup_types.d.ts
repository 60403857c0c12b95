// A cup, as docs/cups.md describes it.

export interface Named {
  /** null once they are erased. */
  guest: number | null;
  name: string;
}

export interface Standing extends Named {
  place: number;
  points: number;
  rounds: (number | null)[];
  final: number | null;
  tie_break: "best_places" | "latest_round" | "larger_heat" | "result" | "entry" | null;
  has_left: boolean;
}

export interface HeatPlayer extends Named {
  station: number;
  station_name: string | null;
  /** Until the heat is done. */
  online?: boolean;
  ready?: boolean;
  /** Once it is. */
  place?: number;
  points?: number;
  finished?: boolean;
  score?: number;
  time?: number | null;
}

export interface Heat {
  number: number | null;
  title: string;
  state: "drawn" | "seated" | "playing" | "done";
  round: number;
  room: string;
  is_contested: boolean;
  players: HeatPlayer[];
}

export interface BracketRound {
  title: string;
  ties: { is_bye: boolean; sides: ((Named & { won: boolean; score?: number }) | null)[] }[];
}

export interface CupHeading {
  id: number;
  name: string;
  state: "running" | "finished";
  league: number | null;
  started_at: number;
  finished_at: number | null;
}

export interface CupShape {
  format: "heats" | "grand_prix" | "bracket";
  rounds: number;
  finalists: number;
}

export interface Cup extends CupHeading, CupShape {
  stops: { room: string; track: number | null }[];
  stations: number[];
  standings: Standing[];
  heats: Heat[];
  next: Heat[];
  last_heat: number;
  heats_left: number;
  minutes_left: number;
  problem: string | null;
  bracket: BracketRound[];
}
