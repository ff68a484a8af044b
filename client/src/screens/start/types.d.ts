// What the start screen reads of the server's answers.
import type { Race } from "../../game/types.js";
import type { Route } from "../../ui/app.js";

export interface OpenGame {
  code: string;
  kind: string;
  title: string | null;
  phase: Race["phase"] | null;
  ends_at: number | null;
  others: number;
  seated: boolean;
  done: boolean;
  round: string | null;
  /** Only in a series. */
  number: number | null;
  races: number | null;
}

export interface OwnClub {
  club: string;
  name: string;
  race: string | null;
  lobby: { phase: Race["phase"]; present: { id: string; name: string }[] } | null;
  rounds: { code: string; every: "day" | "week" | null }[];
  place: number | null;
}

export interface Day {
  every: string;
  title: string | null;
  you: { entry: { home: number } | null; stats: { streak: number } } | null;
}

/** Something that the player can go on with. */
export interface Offer {
  /** Its `data-action`, and what tells it from others with the same. */
  action: string;
  key: string;
  title: string;
  detail: string;
  /** The words of the main button, for something that waits for the player. */
  call?: string;
  route: Route;
}
