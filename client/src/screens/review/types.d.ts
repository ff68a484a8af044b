// What the review's route answers.
import type { Board, Card, Move, Options, TimedMove } from "../../game/types.js";

/** Best play from some board to the end of the game. */
export interface Line {
  home: number;
  moves: Move[];
  redeals: Board[];
  /** It stops at the end of a layout, because the next one is still secret. */
  partial: boolean;
  /** It ends below the game itself, whose redeal was luckier. */
  lucky: boolean;
}

export interface Mistake {
  seq: number;
  move: Move;
  layout: number;
  buried: Card | null;
  cost: number;
  lost_win: boolean;
  better: Move;
  line: Line;
  taken_back: boolean;
}

export interface Review {
  rules: Options["rules"];
  board: Board;
  moves: TimedMove[];
  redeals: Board[];
  mistakes: Mistake[];
  /** Moves that cost cards in a last layout that could not be won anyway. */
  slips: Mistake[];
  best: Line;
  /** Best play from where the game stopped, if there was more to gain. */
  way_on: Line | null;
  home: number;
  status: "won" | "stuck" | "resigned" | "timed_out";
  complete: boolean;
}
