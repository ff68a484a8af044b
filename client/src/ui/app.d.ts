// What the element lends to its screens. They reach each other only through this.
import type { Level } from "../game/types.js";
import type { Api } from "../net/api.js";
import type { Refusal } from "../net/messages.js";
import type { ServerSeat } from "../seat/server.js";

/** Where the element is. With nothing given, on the start screen. */
export interface Route {
  race?: string | null;
  watch?: boolean;
  /** Say "ready" on sitting down, as one who asked for a rematch does. */
  ready?: boolean;
  /** Add a bot on reaching the lobby. */
  bot?: Level;
  /** Say "start" on reaching the lobby. */
  start?: boolean;
  /** One who has no name yet plays as `api.standIn`, unless another person is seated. */
  unnamed?: boolean;
  /** Today's daily, or that of a date. */
  daily?: boolean | string;
  /** Whose leaderboard the daily shows. Left out, it stays as it is. */
  club?: string | null;
  /** The page of `club`. */
  clubhouse?: boolean;
  /** A round's code. */
  round?: string | null;
  /** With `race`: show it for a wall. */
  projector?: boolean;
  profile?: boolean;
  /** `CODE/PLAYER` */
  challenge?: string | null;
  practice?: boolean | string;
  learn?: boolean | string;
  /** With `learn`: the first lesson leads to a newcomer's first race. */
  first?: boolean;
  /** `CODE/PLAYER`: that game's review lies over the screen. `/SEQ` after it tries that mistake again. */
  review?: string | null;
  /** The token in a link that carries a player from another device. */
  carried?: string;
  /** What to tell the player on arrival. */
  notice?: string;
  /** With `race`: stay on its results, although its series has moved on. */
  past?: boolean;
  /** Take a seat, although one is the race's watching host. */
  sit?: boolean;
  /** The address on the server of the link that asks for this route. */
  invitation?: string;
  /** The address on the server of a link that a locked element could not open. */
  unopened?: string;
  /** In an address on the server: the site whose daily it is. */
  site?: string | null;
}

export interface Site {
  /** Its key. */
  site: string;
  title: string | null;
  origins: string[];
  page_url: string | null;
  login_url: string | null;
  signed_only: boolean;
  every: "day" | "week";
}

/** What the element lends to a screen, for as long as its route stays the same. */
export interface App {
  api: Api;
  /** The name that the page gave, if any. */
  name: string | null;
  /** The site whose embed this is. */
  site?: Site;
  /** The player's id, if the site has signed them in. */
  signed?: string;
  /** Only the given screen, the lessons and one's own review can be reached. */
  locked?: boolean;
  /** Aborted when the route changes or the element leaves the page. */
  signal: AbortSignal;
  show(screen: HTMLElement): void;
  /** Open another screen. With `replace`, Back does not return to this one. */
  go(route: Route, how?: { replace?: boolean }): void;
  /** Change the route of this screen, so that a reload comes back to it. Nothing is opened again. With `push`, Back undoes it. */
  amend(changes: Route, how?: { push?: boolean }): void;
  /** Lay a game's review over this screen. */
  review(code: string, player: string, name: string): void;
  /** What one screen may borrow from another. */
  screens: Screens;
  /** What to give a friend for one of the server's links. In an embed, it leads to the embedding page. */
  link(url: string): string;
  /** Tell the player something for a few seconds, or with "" stop telling. */
  say(message: string): void;
  /** Tell the player and the page what went wrong. */
  report(refusal: Refusal): void;
  /** Show or hide the sign that the connection is lost. */
  offline(lost: boolean, message?: string): void;
  emit(name: string, detail: object): void;
}

/** One phase of a race on screen. */
export interface View {
  el: HTMLElement;
  update(): void;
  /** Called several times a second, for clocks. */
  tick?(): void;
}

export type MakeView = (app: App, seat: ServerSeat, route: Route) => View;

/** The lessons, inside another screen. */
export interface Lessons {
  el: HTMLElement;
  close(): void;
  focus(): void;
}

/** What a race fetches only when it is wanted. Play needs none of it. */
export interface Extras {
  correction: typeof import("../screens/correction/index.js");
  group: typeof import("../screens/group/index.js");
  series: typeof import("../screens/series/index.js");
  site: typeof import("../screens/site/index.js");
  keys: typeof import("../screens/keys/index.js");
  host: typeof import("../screens/host/index.js");
}

export interface Screens {
  load<Name extends keyof Extras>(name: Name): Promise<Extras[Name]>;
  /** A whole race. */
  race(app: App, code: string, route: Route): Promise<void>;
  lessons(app: App, back: () => void): Promise<Lessons>;
  /** Ask for the link that carries a player from another device. It leads to `then`, or else to the daily. */
  askForLink(app: App, screen: HTMLElement, then?: Route): Promise<void>;
}
