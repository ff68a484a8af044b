// What `GET /api/club` answers. `lucie_protocol.clubs` describes the fields.
import type { Options, Player, Race } from "../../game/types.js";

export interface Member {
  id: string;
  name: string;
}

export interface Standing extends Member {
  played: number;
  wins: number;
  points: number;
  place: number;
  provisional: boolean;
}

export interface Result extends Member {
  status: Player["status"];
  home: number;
  time_ms: number;
  place: number;
  points: number;
  review: string | null;
}

export interface Game {
  kind: string;
  race: string | null;
  round: string | null;
  date: string | null;
  title: string | null;
  ended_at: number;
  players: number;
  results: Result[];
  every: Schedule["every"] | null;
}

export interface OpenRound {
  code: string;
  title: string | null;
  closes_at: number;
  closed: boolean;
  players: number;
  played: boolean;
  every: Schedule["every"] | null;
  leaders: (Member & { home: number; time_ms: number })[];
  options: Options;
  waiting_for: Member[];
}

export interface Schedule {
  every: "day" | "week";
  closes_at: number;
  options: Options;
  round: string | null;
}

export interface Claim {
  player: Member;
  member: Member;
  yours_to_confirm: boolean;
}

export interface Transfer {
  old: Member;
  new: Member;
  confirmed_by: Member;
  at: number;
  until: number;
}

export type Club = {
  club: string;
  name: string;
  url: string;
  temporary: boolean;
  owner: string | null;
  members: Member[];
  member_count: number;
  assists: Record<string, { undo: boolean; hints: boolean }>;
  race: string | null;
  lobby: { phase: Race["phase"]; title: string | null; present: Member[] } | null;
  rounds: OpenRound[];
  daily: {
    date: string;
    number: number;
    ends_at: number;
    players: number;
    played: boolean;
    leader: (Member & { home: number }) | null;
  };
  month: string;
  standings: Standing[];
  champions: (Member & { month: string; points: number })[];
  champion_due: string | null;
  games: Game[];
  page: number;
  pages: number;
  claims: Claim[];
  transfers: Transfer[];
  now: number;
  open: boolean;
  timezone: string;
  this_month: string;
  month_ends_at: number;
  schedule: Schedule | null;
  improved: (Member & { month: string; gain: number })[];
  chat: { failure: "away" | "refused" | "gone" | null } | null;
  you: { id: string; member: boolean; removed: boolean; moved: boolean; invited: boolean } | null;
};
