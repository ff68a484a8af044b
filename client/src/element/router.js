/**
 * Joins the screens: opens the one that a route names, and lends one screen's views to another.
 * All that play needs is always loaded, so a race needs no file from its start to its results.
 * The rest is fetched when wanted.
 * @import { App, Extras, Route, Screens } from "../ui/app.js"
 * @import { ScreenName } from "../ui/routes/types.js"
 * @typedef {Record<Exclude<ScreenName, "race">, Page> & Lenders & Extras} Parts the files that `build.js` makes for later
 * @typedef {{open(app: App, route: Route): unknown}} Page
 * @typedef {object} Lenders the parts that offer more than `open`
 * @property {typeof import("../screens/practice/index.js")} practice
 * @property {typeof import("../screens/learn/index.js")} learn
 * @property {typeof import("../screens/review/index.js")} review
 */
import { raceScreen } from "../screens/race/race.js";
import { rowOf } from "../ui/routes/route.js";
import { countWaiting } from "../ui/waiting-games.js";
import { loadWholeLanguage } from "./language.js";
import { fetchPart } from "./parts.js";

export class Router {
  /** @param {(styles: string) => void} adopt gives the element a screen's styles */
  constructor(adopt) {
    this.adopt = adopt;
  }

  /** @template {keyof Parts} Name @param {Name} name */
  async load(name) {
    const [part] = await Promise.all([fetchPart(name), loadWholeLanguage()]);
    if ("styles" in part) this.adopt(part.styles);
    return part;
  }

  /** @type {Screens} */
  screens = {
    load: (name) => /** @type {Promise<any>} */ (this.load(name)),
    race: raceScreen,
    lessons: async (app, back) => (await this.load("learn")).lobbyLessons(app, back),
  };

  /** @param {App} app @param {Route} route */
  async open(app, route) {
    if (!rowOf(route).offline) await app.api.recover();
    if (app.signal.aborted) return;
    if (route.screen !== "practice" && !route.carried && countWaiting(app))
      Promise.all([fetchPart("practice"), loadWholeLanguage()]).then(
        ([part]) => part.sendWaiting(app),
        () => {},
      );
    // Nobody sees a spectator's name, so a stand-in can host.
    const unnamed = !app.api.player && !app.name && app.api.standIn.player;
    const watching = route.screen === "projector" || (route.screen === "race" && route.watch);
    if (unnamed && watching) app = { ...app, api: app.api.standIn };
    const { carried, ...then } = route;
    if (carried) await (await this.load("profile")).arrive(app, carried, then);
    else if (route.screen === "race") await raceScreen(app, route);
    else await /** @type {Page} */ (await this.load(route.screen)).open(app, route);
  }
}
