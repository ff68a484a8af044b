// What the operator's routes answer, and what the operator's page lends to its views.
import type { Game } from "../../screens/profile/types.js";

export interface RunningRace {
  code: string;
  title: string | null;
  site: string | null;
  players: { id: string; name: string; home: number; online: boolean }[];
}

export interface Tally {
  date: string;
  players: number;
  games: number;
  store_bytes: number | null;
}

export interface Failure {
  at: number;
  cause: string;
}

export interface SiteStatus {
  site: string;
  title: string | null;
  today: string;
  webhooks_waiting: number;
  webhook_failure: Failure | null;
}

export interface Overview {
  players_online: number;
  races: RunningRace[];
  running: number;
  store_bytes: number | null;
  store_limit: number | null;
  nearly_full: boolean;
  backups: { taken_at: number | null; failure: Failure | null } | null;
  /** Oldest first. */
  days: Tally[];
  sites: SiteStatus[];
  today: string;
  now: number;
}

export interface Found {
  id: string;
  name: string;
  site: string | null;
  barred: boolean;
  played: number;
}

export interface Titled {
  kind: "club" | "race" | "round";
  /** The code of a race or a round. A club's id is not its key. */
  id: string;
  name: string | null;
}

export interface Run {
  home: number;
  time_ms: number;
  suspect: boolean;
  removed?: boolean;
}

export interface PlayerRecord extends Found {
  games: Game[];
  entries: (Run & { date: string; site: string | null })[];
}

/** What the address holds after its `#`. With nothing given, the overview. */
export type Place = Partial<
  Record<"find" | "barred" | "id" | "day" | "site" | "page" | "run", string | null>
>;

/** Something that the operator does, with the words that go with it. */
export interface Step {
  action: string;
  label: string;
  method: "POST" | "DELETE";
  path: string;
  /** Asked first. Only a step that can be taken back whole has none. */
  question?: [title: string, body: string];
  done: string;
}

export interface Desk {
  read<Answer>(path: string): Promise<Answer>;
  /** A button that takes the step, and then reads the view again. */
  button(step: Step): HTMLElement;
  /** A button that shows a run on the table. */
  replay(race: string, player: string): HTMLElement;
}
