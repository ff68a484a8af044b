// What a round's routes answer.
import type { Grade, Options, Race } from "../../game/types.js";
import type { Board, Entry } from "../../ui/rounds/types.js";

export type OwnClub = {
  club: string;
  name: string;
  url: string;
  rounds: (Pick<Round, "code" | "every" | "closed"> & { played: boolean })[];
};

export interface Round extends Board {
  code: string;
  url: string;
  title: string | null;
  options: Options;
  chosen: boolean;
  fair: boolean | null;
  grade: Grade | null;
  /** The key of the site whose round this is. */
  site: string | null;
  in_club: boolean;
  /** Its club would take the reader as a new member. */
  club_open: boolean;
  /** Set if its club's schedule opened it. */
  every: "day" | "week" | null;
  closes_at: number;
  closed: boolean;
  /** How many attempts are under way. */
  running: number;
  you: {
    entry: Entry | null;
    attempt: { code: string; phase: Race["phase"] } | null;
    /** The round is open, and the reader is its maker or the owner of its club. */
    may_close: boolean;
    /** For such a reader: every member of the club has played. */
    all_played: boolean;
    /** The reader's place in the club is now another player's, for whom their attempt counts. */
    moved: boolean;
  } | null;
}
