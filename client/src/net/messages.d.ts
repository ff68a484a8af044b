// The messages of the WebSocket, and the shape of a refusal.
import type { Board, Hint, Level, Move, Options, Par, Player, Race, Reaction } from "../game/types.js";

export interface Refusal {
  code: string;
  message: string;
  /** The exact cause, whose words are the text `error_REASON`. */
  reason?: string;
  values?: Record<string, string | number>;
  seq?: number | null;
}

export type ServerMessage =
  | {
      type: "state";
      you: string | null;
      now: number;
      url: string;
      race: Race;
      board: Board | null;
      undo_stops?: number[];
    }
  | { type: "ack"; seq: number; board?: Board | null }
  | { type: "progress"; players: Player[] }
  | ({ type: "error" } & Refusal)
  | ({ type: "hint" } & Hint)
  | ({ type: "par" } & Par)
  | ({ type: "reaction" } & Reaction)
  | { type: "club_offer"; player: string; club: string; name: string }
  | { type: "pong"; now: number };

export type ClientMessage =
  | { type: "hello"; token?: string; watch?: boolean; keep_watching?: boolean; tab?: string; idle?: number }
  | { type: "ready"; ready: boolean }
  | { type: "learning"; learning: boolean }
  | { type: "resign" | "rematch" | "start" | "end" | "ping" | "hint" | "skip" }
  | { type: "par"; layout: number }
  | { type: "add_bot"; level: Level }
  | { type: "react"; emoji: string }
  | { type: "remove" | "readmit"; player: string }
  | { type: "assist"; player: string; undo: boolean; hints: boolean }
  | { type: "offer_club"; club: string }
  | { type: "options"; options: Partial<Options> }
  | { type: "move"; seq: number; move: Move };
