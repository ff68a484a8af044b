// What the answers for a day and for a round have in common.
import type { Player } from "../../game/types.js";

export interface Entry extends Player {
  /** The cards brought home in each layout played. */
  layouts: number[];
  /** The attempt's code, where the reader may review it. */
  race: string | null;
  /** Such an entry has no place, and only its own player sees it. */
  suspect: boolean;
}

export interface Board {
  now: number;
  /** Null while somebody may still play. */
  seed: string | null;
  leaderboard: Entry[];
  players: number;
  page: number;
  pages: number;
  you: { entry: Entry | null } | null;
}
