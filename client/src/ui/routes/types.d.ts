// Where the element can be. `screens.js` has a row for each screen.
import type { LucieRoute } from "../../element.js";
import type { Level } from "../../game/types.js";

/** What each screen needs to know. */
export interface Routes {
  start: object;
  race: {
    code: string;
    watch?: boolean;
    /** Say "ready" on sitting down, as one who asked for a rematch does. */
    ready?: boolean;
    /** Add a bot on reaching the lobby. */
    bot?: Level;
    /** Say "start" on reaching the lobby. */
    start?: boolean;
    /** One who has no name yet plays as `api.standIn`, unless another person is seated. */
    unnamed?: boolean;
    /** Stay on its results, although its series has moved on. */
    past?: boolean;
    /** Take a seat, although one is the race's watching host. */
    sit?: boolean;
  };
  /** A race, shown for a wall. */
  projector: { code: string };
  round: {
    code: string;
    /** Begin the attempt on arrival. */
    start?: boolean;
  };
  /** `game` is `CODE/PLAYER`. */
  challenge: { game: string };
  /** The page of `club`, or without one the form that makes a club. */
  club: {
    club?: string | null;
    /** `round=CODE` or `race=CODE`: the game that a member goes on to. */
    invited?: string;
  };
  profile: OfSite;
  /** Without a date, today's. */
  daily: OfSite & { date?: string | null };
  /** With `seed`, that one deal. */
  practice: { seed?: string | null; game?: string | null; rules?: string | null };
  /** Without an id, the puzzle that is due. */
  puzzles: { id?: string | null };
  /** With `first`, the first lesson leads to a newcomer's first race. */
  learn: { first?: boolean };
}

interface OfSite {
  /** Only in an address on the server: the site whose daily it is. */
  site?: string | null;
}

/** What may come with any screen. */
interface Along {
  /** The club that the element shows, on its page or on the daily. Left out, it stays as it is. */
  club?: string | null;
  /** `CODE/PLAYER`: that game's review lies over the screen. `/SEQ` after it tries that mistake again. */
  review?: string | null;
  /** What to tell the player on arrival. */
  notice?: string;
  /** The token in a link that carries a player from another device. */
  carried?: string;
  /** The address on the server of the link that asks for this route. */
  invitation?: string;
  /** The address on the server of a link that a locked element could not open. */
  unopened?: string;
}

export type ScreenName = keyof Routes;

/** `Route` is any screen's, and `Route<"race">` is a race's. */
export type Route<Name extends ScreenName = ScreenName> = {
  [One in Name]: { screen: One } & Routes[One] & Along;
}[Name];

/** The attributes that choose a screen. */
export type Attributes = {
  [Name in keyof LucieRoute]?:
    | (LucieRoute[Name] extends true | undefined ? boolean : LucieRoute[Name])
    | null;
};
