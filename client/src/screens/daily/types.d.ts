// What the daily's routes answer.
import type { Grade, Options, Race } from "../../game/types.js";
import type { Board, Entry } from "../../ui/rounds/types.js";

export type { Entry };

export type Club = { club: string; name: string };

export interface Stats {
  played: number;
  wins: number;
  streak: number;
  best_streak: number;
  best_time_ms: number | null;
  mean_home: number;
}

export interface Day extends Board {
  date: string;
  number: number;
  rules: Options["rules"];
  game: Options["game"];
  /** Best first. Only after the reader's own attempt, while there are few entries. */
  bots: { level: NonNullable<Entry["bot"]>; home: number; time_ms: number }[];
  difficulty: Grade;
  ends_at: number;
  opens_at: number;
  today: string;
  /** The server's address for links, without a final slash. */
  site: string;
  first: string;
  every: "day" | "week";
  /** A site's, for its own daily. */
  title: string | null;
  /** How many entries have 0, 1 … 52 cards home. */
  field: number[];
  club: Club | null;
  you: {
    entry: Entry | null;
    attempt: { code: string; date: string; phase: Race["phase"] } | null;
    stats: Stats;
    /** Days played in a row, up to this date. A node of an older version does not give it. */
    streak?: number;
    clubs: Club[];
  } | null;
}
