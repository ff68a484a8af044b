import type { Board, Level, Move, Options, Player, Race } from "../../src/game/types.js";

export type { Board, Card, Level, Move, Options, Player, Race } from "../../src/game/types.js";

/** Keep it to be the same player later. The token is secret. */
export interface Identity {
  id: string;
  name: string;
  token: string;
}

export interface RaceOptions extends Partial<Options> {
  /** Makes it this site's race. */
  site?: string;
  /** Makes a game with one seat. */
  practice?: boolean;
}

export class LucieError extends Error {
  private constructor();
  /** The protocol's, or `offline`, `closed` or `no_websocket`. */
  code: string;
  reason?: string;
  values?: Record<string, string | number>;
}

/** What each event's listener is given. */
export interface Events {
  /** The board, the race or the connection has changed. */
  change: undefined;
  start: Race;
  progress: Race;
  finish: Race;
  offline: undefined;
  online: undefined;
  /** Something was refused. The client stays connected. */
  error: LucieError;
  /** The last event. Null after `close()`. */
  close: LucieError | null;
}

/** One race. Its promises resolve when the server has confirmed, and wait while it is offline. */
export interface Client {
  readonly race: Race;
  /** This player as the server last showed them, or null without a seat. */
  readonly me: Player | null;
  /** With the moves that are not confirmed yet. Null before the start and without a seat. */
  readonly board: Board | null;
  readonly playing: boolean;
  readonly online: boolean;
  /** Homes, builds, the redeal, mercis, then the undo. None while the server's cards are awaited. */
  legalMoves(): Move[];
  /** Resolves when the move is stored. `board` changes at once, unless the new cards must come from the server. */
  play(move: Move): Promise<void>;
  ready(ready?: boolean): Promise<void>;
  /** The host's. Resolves when the countdown begins. */
  start(): Promise<void>;
  /** The host's, in the lobby. */
  addBot(level?: Level): Promise<void>;
  resign(): Promise<void>;
  /** Gives the next race's code. */
  rematch(): Promise<string>;
  /** Tests the condition now and after each change. Rejects if the client closes first. */
  until(condition: () => unknown): Promise<void>;
  /** Returns a function that removes the listener. */
  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): () => void;
  /** Disconnects, and keeps the seat. */
  close(): void;
}

export function createPlayer(server: string | URL, name: string): Promise<Identity>;

/** The player for a JWT that a site has signed. */
export function signIn(server: string | URL, site: string, identity: string): Promise<Identity>;

export function createRace(
  server: string | URL,
  options?: RaceOptions,
): Promise<{ code: string; url: string }>;

/** Takes a seat, or without a player watches. `race` is a code or a link. The signal closes the client. */
export function joinRace(
  server: string | URL,
  race: string,
  player?: Identity | null,
  options?: { signal?: AbortSignal },
): Promise<Client>;
