// What a table plays through: a seat on the server (server.js), or one in this browser alone (local.js).
import type { Run } from "../game/run.js";
import type { Hint, Move, Options, Par } from "../game/types.js";

export interface Seat {
  readonly options: Options;
  /** Null before the cards are dealt, and for a spectator. */
  readonly run: Run | null;
  /** Whether a move can be made now. */
  readonly playing: boolean;
  /** Returns the rule that the move breaks, if any. */
  play(move: Move): ReturnType<Run["play"]> | undefined;
  resign(): void;
  /** How a layout that is over went, once that is known. Asking may start the search for it. */
  par?(layout: number): Par | null | undefined;
  /** Present where this seat gives hints. */
  readonly hints?: Hints;
}

export interface Hints {
  used(): number;
  ask(): void;
  /** Hears a hint for the board that is on the table. */
  onHint?(hint: Hint): void;
}
