import type { Move, Options, Race } from "../../game/types.js";

/** What the player last asked for. */
export type Preferences = Pick<Options, "rules" | "difficulty"> & Partial<Pick<Options, "game">>;

/** A practice game, as this browser keeps it. */
export interface Game extends Partial<Pick<Race, "fair" | "grade">> {
  seed: string;
  rules: Options["rules"];
  /** Earlier releases had only `lucie`, and left it out. */
  game?: Options["game"];
  moves: Move[];
  /** Whether the seed is a plain shuffle, which the player did not choose. */
  shuffled?: boolean;
  /** Whether the cards have been on screen. A race that starts after that cannot time the game. */
  seen?: boolean;
  resigned?: boolean;
  hints?: number;
  /** The race that holds the server's copy, once it has started, and the id of its player. */
  code?: string;
  player?: string;
  /** With `lostRaces`, it names the game's race before there is a code, so two tabs never make two. */
  id?: string;
  /** How many of its races have become useless. */
  lostRaces?: number;
  /** Whether that race has finished, with every move. */
  recorded?: boolean;
  /** Whether the game is over and the server still lacks it. Any screen then sends it. */
  waits?: boolean;
}

/** The ways to another game. */
export interface Ways {
  /** What leaving the game now would cost, in words, or "". */
  cost(): string;
  restart(): void;
  /** The address of this deal, for ever. */
  link: string;
  choose(screen: HTMLElement): void;
  /** Where this is a numbered deal: the next one to solve. */
  next(): { number: number; go(): void } | undefined;
}
