export * from "../../src/element.js";

/** The element's attributes. docs/embedding.md says what each means. */
export interface LucieAttributes {
  /** The server's address. By default, the page's own origin. */
  server?: string;
  /** A race's code. */
  race?: string;
  watch?: boolean;
  projector?: boolean;
  /** A round's code. */
  round?: string;
  /** `CODE/PLAYER` */
  challenge?: string;
  /** Today's, or a past date such as `2026-01-31`. */
  daily?: boolean | string;
  /** A club's key. */
  club?: string;
  clubhouse?: boolean;
  profile?: boolean;
  practice?: boolean | string;
  /** With `practice`: that one deal. */
  seed?: string;
  game?: "lucie" | "sprint";
  rules?: "merci" | "classic";
  /** With `clubhouse`: `round=CODE` or `race=CODE`. */
  invited?: string;
  /** The puzzles, or one of them by its id. */
  puzzles?: boolean | string;
  learn?: boolean | string;
  /** `CODE/PLAYER` */
  review?: string;
  /** The player's name. */
  name?: string;
  theme?: "light" | "dark" | "auto";
  lang?: string;
  /** Where links lead: a page's address, or `server`. */
  links?: string;
  /** A site's key. */
  site?: string;
  /** The JWT that the site has signed for its reader. */
  identity?: string;
  /** Shows no screens but the one given, the lessons and the player's own review. */
  locked?: boolean;
}
