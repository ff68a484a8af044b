/**
 * What joins a race to the people around it: its title, its club, and the buttons whose work is fetched later.
 * @import { Race } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App, Extras, Route } from "../../ui/app.js"
 * @typedef {{club: string, name: string, url: string}} Club
 */
import { isolated, t } from "../../text.js";
import { button } from "../../ui/dom.js";

/** "Class 4B · Race 2 of 3", or as much of it as there is. @param {Race} race */
export const raceTitle = ({ options: { title, races }, number }) =>
  [title && isolated(title), races && t("raceOf", { n: number, races })].filter(Boolean).join(" · ");

/**
 * For a club's race, calls `found`: with the club if the player is a member. The race itself never names it.
 * @param {App} app @param {ServerSeat} seat @param {(club?: Club) => void} found
 */
export function findClub({ api, report }, { race }, found) {
  if (race.in_club && api.player)
    api
      .call("GET", `me/clubs?race=${race.code}`, undefined, api.player.token)
      .then(({ clubs: [club] }) => found(club), report);
}

/** The route out of a race. @param {Club} [club] @returns {Route} */
export const wayBack = (club) => (club ? { screen: "club", club: club.club } : { screen: "start" });

/** The round or the day that an attempt belongs to. @param {Race} race @returns {Route} */
export const pageOf = ({ round, daily }) =>
  round ? { screen: "round", code: round } : { screen: "daily", date: daily };

/**
 * @template {keyof Extras} Name
 * @param {App} app @param {Name} name @param {string} action @param {string} label @param {(part: Extras[Name]) => unknown} act
 */
export const laterButton = (app, name, action, label, act, look = "") =>
  button(action, label, () => app.screens.load(name).then(act, app.report), look);

/** In an embed the language is the page's. @param {App} app @param {() => HTMLElement} screen */
export const languageButton = (app, screen) =>
  app.api.hasCookie &&
  laterButton(app, "group", "language", `🌐 ${t("language")}`, (part) => part.askLanguage(app, screen()));
