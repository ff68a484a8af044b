/**
 * A route in its three forms: as an object, as the element's attributes, and as an address on the server.
 * @import { Route } from "../ui/app.js"
 */
import { readCode } from "../net/invitation.js";
import { readSwitch } from "../ui/dom.js";

/** The attributes that choose a screen. */
export const ROUTE = /** @type {const} */ ([
  "race",
  "watch",
  "daily",
  "club",
  "profile",
  "challenge",
  "practice",
  "learn",
  "review",
  "round",
  "clubhouse",
  "projector",
]);

/** @param {Element} element @returns {Route} */
export function readAttributes(element) {
  const on = (/** @type {string} */ name) => readSwitch(element.getAttribute(name));
  const value = (/** @type {string} */ name) => element.getAttribute(name)?.trim() || null;
  return {
    race: value("race"),
    watch: Boolean(on("watch")),
    daily: on("daily"),
    club: value("club"),
    profile: Boolean(on("profile")),
    challenge: value("challenge"),
    practice: on("practice"),
    learn: on("learn"),
    // Pages compare the events' details, so these are there only while they are set.
    ...(value("review") && { review: value("review") }),
    ...(value("round") && { round: value("round") }),
    ...(on("clubhouse") && { clubhouse: true }),
    ...(on("projector") && { projector: true }),
  };
}

/** Where an address leads. @param {string} address below the server's root @returns {Route} */
export function routeOf(address) {
  const [path, search] = address.split("?");
  const query = new URLSearchParams(search);
  /** The decoded part of the path after a first one. @param {string} first */
  const after = (first) => {
    const part = RegExp(`^${first}/([^/]+)`).exec(path)?.[1];
    return part && new URLSearchParams(`p=${part.replace(/[+&]/g, encodeURIComponent)}`).get("p");
  };
  const [race, round] = [after("r"), after("round")].map((code) => code && (readCode(code) ?? code));
  const daily = /^daily\/?$/.test(path);
  const clubhouse = /^club(\/|$)/.test(path);
  return {
    race,
    round,
    clubhouse,
    projector: Boolean(race) && query.has("projector"),
    watch: query.has("watch"),
    challenge: /^c\/([^/]+(?:\/[^/]*)?)/.exec(path)?.[1],
    daily: daily && !query.has("profile") && (query.get("date") || true),
    club: after("club") ?? (daily || clubhouse ? query.get("club") : null),
    profile: daily && query.has("profile"),
    practice: /^practice\/?$/.test(path),
    learn: /^learn\/?$/.test(path),
    review: query.get("review"),
    ...(daily && query.has("site") && { site: query.get("site") }),
  };
}

/** The address of a route, below the server's root. @param {Route} route */
export function addressOf(route) {
  const { race, watch, challenge, daily, club, profile, practice, learn, review, round } = route;
  const key = encodeURIComponent(club ?? "");
  /** @param {string} path @param {unknown[]} parameters */
  const address = (path, ...parameters) =>
    `${path}?${[...parameters, review && `review=${review}`].filter(Boolean).join("&")}`.replace(/\?$/, "");
  if (race) return address(`r/${race}`, route.projector ? "projector" : watch && "watch");
  if (round) return address(`round/${round}`);
  if (route.clubhouse && !club) return "club";
  // Browsers and proxies tidy slashes and dots out of a path.
  if (route.clubhouse && club)
    return /[/\\]|^\.+$/.test(club) ? address("club", `club=${key}`) : address(`club/${key}`);
  if (challenge) return address(`c/${challenge}`);
  if (!daily && !profile) return address(practice ? "practice" : learn ? "learn" : "");
  const date = typeof daily === "string" && `date=${encodeURIComponent(daily)}`;
  const site = route.site && `site=${encodeURIComponent(route.site)}`;
  return address("daily", profile && "profile", date, club && `club=${key}`, site);
}
