// Cards, boards, players and races, as they cross the wire (protocol/README.md).

/** Rank, then suit: `7H`. */
export type Card = string;
/** `home 7H`, `build 7H`, `merci 7H`, `redeal` or `undo`. */
export type Move = string;

/** What the rules allow on one board. */
export interface Choices {
  /** Every `home` and `build` that is legal. */
  moves: Move[];
  /** The move that a tap on a card asks for, legal or not. */
  meaning(card: Card): Move;
  redealsLeft: number;
  mayRedeal: boolean;
  /** The key in the text table of why the merci cannot be drawn now. */
  merciFault: "noMerci" | "merciSpent" | "merciEarly" | null;
  /** Cards are left, and nothing but the merci could move one. */
  lastStand: boolean;
}

export interface Board {
  layout: number;
  fans: Card[][];
  foundations: Record<string, number>;
  merci_used: boolean;
  undos: number;
  seq: number;
}

export type Grade = "easy" | "medium" | "hard" | "expert";

export type GameName = "lucie" | "sprint";

export type Level = "easy" | "medium" | "hard";

export interface Options {
  rules: "merci" | "classic";
  difficulty: Grade | "any" | "random";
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
  game: GameName;
  /** Whether a series moves on by itself. */
  auto_next: boolean;
  seed?: string | null;
}

export interface Assists {
  undo: boolean;
  hints: boolean;
}

export interface Player {
  id: string;
  name: string;
  /** Only if another person has the same name: `Sam (2)`. */
  label?: string;
  /** The operator has removed this run, so it has no place. */
  removed?: boolean;
  ready: boolean;
  online: boolean;
  status: "playing" | "won" | "stuck" | "resigned" | "timed_out";
  home: number;
  layout: number;
  moves: number;
  starts_at: number | null;
  time_ms: number;
  place: number | null;
  wins: number;
  points: number;
  assists: Assists;
  hints: number;
  bot: Level | null;
  ghost: boolean;
  learning: boolean;
  /** Only for a person who is offline, before the finish. */
  offline_since?: number;
  board?: Board | null;
}

export interface Race {
  code: string;
  /** `friends`, `quick`, `challenge`, `attempt` or `practice`. */
  kind: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  options: Options;
  chosen: boolean;
  /** Null when nobody has checked. */
  fair: boolean | null;
  grade: Grade | null;
  host: string | null;
  starts_at: number | null;
  ends_at: number | null;
  seed: string | null;
  next: string | null;
  /** The date, if this is an attempt at a daily. */
  daily: string | null;
  /** When bots fill a quick race up. Null in other races. */
  fills_at: number | null;
  /** Only while a lobby, or a series between its races, waits for a host who is offline. */
  host_passes_at?: number;
  /** In a lobby: its series moves on by itself, so nobody has to start it. */
  starts_soon?: boolean;
  /** The host has ended the race, and its last seconds are running. */
  last_call?: boolean;
  /** `played`, `time_out`, `last_call` or `skipped`. A later server may have others. */
  ending?: string;
  /** Whose run ended a race that was `played`. */
  last_player?: string;
  /** Its place in its series, from 1. */
  number: number;
  latest: string;
  /** The round's code, if this is an attempt at one that is not a daily. */
  round?: string;
  /** The key of the site whose race this is. */
  site?: string;
  in_club?: boolean;
  /** A practice game that began before its race did. */
  untimed?: boolean;
  /** `host` stands in for the host of a series. */
  stand_in?: boolean;
  /** How many players the host has removed, if any. */
  removed_players?: number;
  players: Player[];
}

/** `GET /api/races/CODE/standings` */
export interface Series {
  number: number;
  races: number | null;
  standings: { id: string; name: string; label?: string; points: number; wins: number; place: number }[];
}

export interface Challenge
  extends Pick<Race, "fair" | "grade">,
    Pick<Options, "game" | "rules" | "time_limit"> {
  ghosts: Pick<Player, "name" | "home" | "time_ms" | "status" | "bot">[];
}

export interface Reaction {
  player: string;
  emoji: string;
}

export interface Hint {
  seq: number;
  move: Move | null;
  reason: "home" | "frees" | "merci" | "redeal" | "build" | "lost" | "stuck";
  card: Card | null;
  undo: number | null;
  fallback: Move | null;
}

/** How a layout that is over went. */
export interface Par {
  layout: number;
  home: number;
  best: number;
}

/** `GET /api/me/stats` */
export interface Stats {
  played: number;
  wins: number;
  best_time_ms: Record<Grade, number | null>;
  best_race: Record<Grade, string | null>;
  sprint_best_time_ms: Record<Grade, number | null>;
  sprint_best_race: Record<Grade, string | null>;
}

export interface TimedMove {
  ms: number;
  move: Move;
  home: number;
}

export interface Replay {
  players: { id: string; name: string; moves: TimedMove[]; suspect?: boolean }[];
}
