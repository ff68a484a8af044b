// What the element lends to its screens. They reach each other only through this.

import type { Api } from "../net/api.js";
import type { Refusal } from "../net/messages.js";
import type { ServerSeat } from "../seat/server.js";
import type { Attributes, Route } from "./routes/types.js";

export type { Route };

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
  /** Change attributes of this screen, so that a reload comes back to it. Nothing is opened again. With `push`, Back undoes it. */
  amend(changes: Pick<Attributes, "race" | "club" | "review" | "puzzles">, how?: { push?: boolean }): void;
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

export type MakeView = (app: App, seat: ServerSeat, route: Route<"race">) => View;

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
  profile: typeof import("../screens/profile/index.js");
  keys: typeof import("../screens/keys/index.js");
  host: typeof import("../screens/host/index.js");
}

export interface Screens {
  load<Name extends keyof Extras>(name: Name): Promise<Extras[Name]>;
  /** A whole race. An attempt is played under the address of its `page`. */
  race(app: App, route: Route<"race">, page?: Route): Promise<void>;
  lessons(app: App, back: () => void): Promise<Lessons>;
}
