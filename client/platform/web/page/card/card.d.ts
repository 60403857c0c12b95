// What /api/card gives, as docs/cards.md describes it.
import type { Brand } from "../../../../../common/web/brand.js";
import type { Medals } from "../../../../../common/web/format.js";

export interface Result {
  match: number;
  ended_at: number;
  game: string;
  room: string;
  track: string | null;
  seat: number;
  entrants: number;
  place: number;
  finished: boolean;
  score: number;
  time: number | null;
  best: number | null;
  medals: Medals | null;
  medal: keyof Medals | null;
  cup: { name: string; place: number; entrants: number } | null;
  has_replay: boolean;
}

export interface GuestCard {
  name: string;
  /** With any number, as on the screens. */
  label: string;
  brand: Brand;
  results: Result[];
}

/** A result in words, with its picture. */
export interface Story {
  name: string;
  label: string;
  brand: Brand;
  date: string;
  /** "2nd of 12", and of what: a cup, a track or a game. */
  headline: string;
  occasion: string;
  /** 0 for one who played alone. */
  place: number;
  figures: { label: string; text: string; color?: string }[];
  footnote: string;
  scene?: HTMLCanvasElement;
}

/** What a saved race holds beside the engine. */
export interface SavedRace {
  title: string;
  subtitle: string;
  seat: number;
  race: string;
}
