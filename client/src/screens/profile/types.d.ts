// What `GET /api/me/games` answers, as far as the profile reads it.
import type { Grade, Options, Player } from "../../game/types.js";

export interface Game {
  /** Null once the result has expired. */
  race: string | null;
  kind: string;
  /** Tells an attempt at a daily from one at a round. */
  daily: boolean;
  ended_at: number;
  rules: Options["rules"];
  game: Options["game"];
  grade: Grade | null;
  status: Player["status"];
  home: number;
  time_ms: number;
  place: number;
  players: number;
  suspect: boolean;
  /** The operator has removed this run, so it has no place. */
  removed: boolean;
}

export interface Games {
  games: Game[];
  page: number;
  pages: number;
}
