// Types for pages that embed `<lucie-race>`. This file stands alone, so that it can be copied into a project.

export interface LuciePlayer {
  id: string;
  name: string;
  ready: boolean;
  online: boolean;
  status: "playing" | "won" | "stuck" | "resigned" | "timed_out";
  /** Cards home, of 52. */
  home: number;
  layout: number;
  moves: number;
  starts_at: number | null;
  time_ms: number;
  /** Null until the finish. Equals share a place. */
  place: number | null;
  wins: number;
  /** The series' points, with this race's once it is finished. */
  points: number;
  assists: { undo: boolean; hints: boolean };
  hints: number;
  bot: "easy" | "medium" | "hard" | null;
  ghost: boolean;
}

export interface LucieRaceState {
  code: string;
  /** `friends`, `quick`, `challenge`, `attempt` or `practice`. Later versions may add others. */
  kind: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  options: {
    rules: "merci" | "classic";
    difficulty: "easy" | "medium" | "hard" | "expert" | "any" | "random";
    time_limit: number;
    countdown: number;
    max_players: number;
    auto_start: number | null;
    undo: boolean;
    auto_home: boolean;
    open_boards: boolean;
    hints: boolean;
    title: string | null;
    /** How many races the series has. */
    races: number | null;
    reactions: boolean;
    game: "lucie" | "sprint";
    /** Whether a series moves on by itself. */
    auto_next: boolean;
  };
  chosen: boolean;
  host: string | null;
  starts_at: number | null;
  ends_at: number | null;
  /** Null until the finish. */
  seed: string | null;
  /** The rematch's code. */
  next: string | null;
  /** Its place in its series, from 1. */
  number: number;
  /** The code of the newest race that its rematches lead to, or its own. */
  latest: string;
  /** The round's code, if this is an attempt at one. */
  round?: string;
  /** The date, if this is an attempt at a daily. */
  daily: string | null;
  players: LuciePlayer[];
}

/** The attributes that choose a screen, as they now stand. */
export interface LucieRoute {
  race: string | null;
  watch: boolean;
  daily: boolean | string;
  club: string | null;
  profile: boolean;
  challenge: string | null;
  practice: boolean | string;
  learn: boolean | string;
  /** `CODE/PLAYER`, while that game's review is open. */
  review?: string;
  /** The code, while a round is open. */
  round?: string;
  /** While the page of `club` is open, or without `club` the form that makes one. */
  clubhouse?: true;
  /** `round=CODE` or `race=CODE`, while the club's page invites to that game. */
  invited?: string;
  /** With `practice`: the one deal that is played, and its game and rules where they are not the usual. */
  seed?: string;
  game?: string;
  rules?: string;
  /** While `race` is shown for a wall. */
  projector?: true;
  /** While the puzzles are open: the id of the one on the table, once it is dealt. */
  puzzles?: boolean | string;
}

export interface LucieDetails {
  "lucie-start": { race: LucieRaceState };
  "lucie-progress": { race: LucieRaceState };
  "lucie-finish": { race: LucieRaceState };
  /** A refused site or identity has a `reason`: `signed_only`, `no_such_site`, `bad_identity` or `identity_expired`. */
  "lucie-error": { code: string; message: string; reason?: string };
  "lucie-navigate": LucieRoute;
}

export type LucieEvents = { [Type in keyof LucieDetails]: CustomEvent<LucieDetails[Type]> };

/** The `data` of a message from `/frame`. */
export type LucieMessage = {
  [Type in keyof LucieDetails]: { type: Type; detail: LucieDetails[Type] };
}[keyof LucieDetails];

/** What `/frame` posts once it can take an identity. */
export type LucieReadyMessage = { type: "lucie-ready" };

/** What a page posts to its `/frame`. Null signs the reader out. */
export type LucieIdentityMessage = { type: "lucie-identity"; identity: string | null };

export class LucieRace extends HTMLElement {}

/** Every word that the element shows. Assign to it to replace some. */
export const text: Record<string, string>;

declare global {
  interface HTMLElementTagNameMap {
    "lucie-race": LucieRace;
  }
  interface GlobalEventHandlersEventMap extends LucieEvents {}
}
