/**
 * Every screen, and how attributes and addresses name it. To add one, give it a folder in `screens/` whose
 * `index.js` exports `open(app, route)`, its fields in `Routes`, and a row here.
 * @import { Attributes, Routes, ScreenName } from "./types.js"
 */
import { readCode } from "../../net/invitation.js";
import { readSwitch } from "../dom.js";

/**
 * @template {ScreenName} Name
 * @typedef {object} Row
 * @property {Record<string, (value: string | null) => unknown>} attributes those that it adds, each with its reader
 * @property {(given: Attributes) => Routes[Name] | No} fromAttributes
 * @property {(route: Routes[Name]) => Attributes} toAttributes
 * @property {(path: string, query: URLSearchParams) => Routes[Name] | No} fromAddress
 * @property {(route: Routes[Name] & {club?: string | null}) => [path: string, ...query: (string | No)[]]} toAddress
 * @property {boolean} [shared] a link to it opens in an embed
 * @property {boolean} [offline] it never waits for the server
 */
/** @typedef {false | "" | null | undefined} No */

/** @param {string | null} value */
export const readText = (value) => value?.trim() || null;
/** @param {string | null} value */
const readFlag = (value) => Boolean(readSwitch(value));

/** The decoded part of a path after a first one. @param {string} first @param {string} path */
function after(first, path) {
  const part = RegExp(`^${first}/([^/]+)`).exec(path)?.[1];
  return part && new URLSearchParams(`p=${part.replace(/[+&]/g, encodeURIComponent)}`).get("p");
}

/** A mistyped code is kept, so that its screen can say what is wrong. @param {string} first @param {string} path */
function codeAfter(first, path) {
  const typed = after(first, path);
  return typed && { code: readCode(typed) ?? typed };
}

/** @param {string} name @param {string | null} [value] */
const pair = (name, value) => value && `${name}=${encodeURIComponent(value)}`;

/** Browsers and proxies tidy slashes and dots out of a path. @param {string} part */
const fitsPath = (part) => !/[/\\]|^\.+$/.test(part);

/** @param {string} path */
const isDaily = (path) => /^daily\/?$/.test(path);

/** Where several rows fit, the first is chosen. @type {{[Name in ScreenName]: Row<Name>}} */
export const SCREENS = {
  projector: {
    attributes: { projector: readFlag },
    fromAttributes: ({ race, projector }) => projector && race && { code: race },
    toAttributes: ({ code }) => ({ race: code, projector: true }),
    fromAddress: (path, query) => query.has("projector") && codeAfter("r", path),
    toAddress: ({ code }) => [`r/${code}`, "projector"],
    shared: true,
  },
  race: {
    attributes: { race: readText, watch: readFlag },
    fromAttributes: ({ race, watch }) => race && { code: race, watch: Boolean(watch) },
    toAttributes: ({ code, watch }) => ({ race: code, watch }),
    fromAddress(path, query) {
      const race = codeAfter("r", path);
      return race && { ...race, watch: query.has("watch") };
    },
    toAddress: ({ code, watch }) => [`r/${code}`, watch && "watch"],
    shared: true,
  },
  round: {
    attributes: { round: readText },
    fromAttributes: ({ round }) => round && { code: round },
    toAttributes: ({ code }) => ({ round: code }),
    fromAddress: (path) => codeAfter("round", path),
    toAddress: ({ code }) => [`round/${code}`],
    shared: true,
  },
  challenge: {
    attributes: { challenge: readText },
    fromAttributes: ({ challenge }) => challenge && { game: challenge },
    toAttributes: ({ game }) => ({ challenge: game }),
    fromAddress(path) {
      const game = /^c\/([^/]+(?:\/[^/]*)?)/.exec(path)?.[1];
      return game && { game };
    },
    toAddress: ({ game }) => [`c/${game}`],
    shared: true,
  },
  club: {
    attributes: { clubhouse: readFlag, invited: readText },
    fromAttributes: ({ clubhouse, invited }) => clubhouse && { ...(invited && { invited }) },
    toAttributes: ({ invited }) => ({ clubhouse: true, invited: invited ?? null }),
    fromAddress(path, query) {
      const game = ["round", "race"].find((name) => readCode(query.get(name) ?? ""));
      const club = after("club", path) ?? query.get("club");
      return (
        /^club(\/|$)/.test(path) && {
          club,
          ...(game && { invited: `${game}=${readCode(`${query.get(game)}`)}` }),
        }
      );
    },
    toAddress: ({ club, invited }) =>
      club && fitsPath(club)
        ? [`club/${encodeURIComponent(club)}`, invited]
        : ["club", pair("club", club), invited],
    shared: true,
  },
  profile: {
    attributes: { profile: readFlag },
    fromAttributes: ({ profile }) => profile && {},
    toAttributes: () => ({ profile: true }),
    fromAddress: (path, query) =>
      isDaily(path) && query.has("profile") && { club: query.get("club"), site: query.get("site") },
    toAddress: ({ club, site }) => ["daily", "profile", pair("club", club), pair("site", site)],
  },
  daily: {
    attributes: { daily: readSwitch },
    fromAttributes: ({ daily }) => daily && { date: daily === true ? null : daily },
    toAttributes: ({ date }) => ({ daily: date || true }),
    fromAddress: (path, query) =>
      isDaily(path) && { date: query.get("date") || null, club: query.get("club"), site: query.get("site") },
    toAddress: ({ date, club, site }) => [
      "daily",
      pair("date", date),
      pair("club", club),
      pair("site", site),
    ],
    shared: true,
  },
  puzzles: {
    attributes: { puzzles: readSwitch },
    fromAttributes: ({ puzzles }) => puzzles && { id: puzzles === true ? null : puzzles },
    toAttributes: ({ id }) => ({ puzzles: id || true }),
    fromAddress: (path) => /^puzzles(\/|$)/.test(path) && { id: after("puzzles", path) },
    toAddress: ({ id }) => [id ? `puzzles/${encodeURIComponent(id)}` : "puzzles"],
    shared: true,
    offline: true,
  },
  practice: {
    attributes: { practice: readSwitch, seed: readText, game: readText, rules: readText },
    fromAttributes: ({ practice, seed, game, rules }) =>
      Boolean(practice) && (seed ? { seed, game, rules } : {}),
    toAttributes: ({ seed, game, rules }) => ({ practice: true, seed, game, rules }),
    fromAddress(path, query) {
      const seed = after("deal", path) ?? query.get("seed");
      const deal = { seed, game: query.get("game"), rules: query.get("rules") };
      return /^(deal|practice)(\/|$)/.test(path) && (seed ? deal : {});
    },
    toAddress({ seed, game, rules }) {
      if (!seed) return ["practice"];
      const rest = [game !== "lucie" && pair("game", game), rules !== "merci" && pair("rules", rules)];
      return fitsPath(seed)
        ? [`deal/${encodeURIComponent(seed)}`, ...rest]
        : ["deal", pair("seed", seed), ...rest];
    },
    shared: true,
    offline: true,
  },
  learn: {
    attributes: { learn: readSwitch },
    fromAttributes: ({ learn }) => Boolean(learn) && {},
    toAttributes: () => ({ learn: true }),
    fromAddress: (path) => /^learn\/?$/.test(path) && {},
    toAddress: () => ["learn"],
    offline: true,
  },
  start: {
    attributes: {},
    fromAttributes: () => ({}),
    toAttributes: () => ({}),
    fromAddress: () => ({}),
    toAddress: () => [""],
  },
};
