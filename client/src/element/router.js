/**
 * Joins the screens: opens the one that a route names, and lends one screen's views to another.
 * All that play needs is always loaded, so a race needs no file from its start to its results.
 * The rest is fetched when wanted.
 * @import { App, Extras, Route, Screens } from "../ui/app.js"
 * @typedef {Pages & Extras} Parts the files that `build.js` makes for later
 * @typedef {object} Pages
 * @property {typeof import("../screens/start/index.js")} start
 * @property {typeof import("../screens/challenge/index.js")} challenge
 * @property {typeof import("../screens/club/index.js")} club
 * @property {typeof import("../screens/daily/index.js")} daily
 * @property {typeof import("../screens/round/index.js")} round
 * @property {typeof import("../screens/profile/index.js")} profile
 * @property {typeof import("../screens/practice/index.js")} practice
 * @property {typeof import("../screens/learn/index.js")} learn
 * @property {typeof import("../screens/review/index.js")} review
 * @property {typeof import("../screens/projector/index.js")} projector
 * @property {typeof import("../languages/fr.js")} fr
 */
import { raceScreen } from "../screens/race/race.js";
import { speak } from "../text.js";
import { countWaiting } from "../ui/waiting-games.js";
import { fetchPart } from "./parts.js";

/** @param {string} tag such as `fr-CA`. One that we do not ship gives English. */
export async function loadLanguage(tag) {
  // English is better than no game.
  const french = /^fr\b/i.test(tag) && (await fetchPart("fr").catch(() => null));
  speak(french ? french.default : {});
}

export class Router {
  /** @param {(styles: string) => void} adopt gives the element a screen's styles */
  constructor(adopt) {
    this.adopt = adopt;
  }

  /** @template {Exclude<keyof Parts, "fr">} Name @param {Name} name */
  async load(name) {
    const part = await fetchPart(name);
    if ("styles" in part) this.adopt(part.styles);
    return part;
  }

  /** @type {Screens} */
  screens = {
    load: (name) => /** @type {Promise<any>} */ (this.load(name)),
    race: raceScreen,
    lessons: async (app, back) => (await this.load("learn")).lobbyLessons(app, back),
    askForLink: async (...given) => (await this.load("profile")).askForLink(...given),
  };

  /** @param {App} app @param {Route} route */
  async open(app, route) {
    // Practice and the lessons never wait for the server.
    if (!route.practice && !route.learn) await app.api.recover();
    if (app.signal.aborted) return;
    if (!route.practice && !route.carried && countWaiting(app))
      fetchPart("practice").then(
        (part) => part.sendWaiting(app),
        () => {},
      );
    // Nobody sees a spectator's name, so a stand-in can host.
    const unnamed = !app.api.player && !app.name && app.api.standIn.player;
    if (unnamed && route.race && (route.watch || route.projector)) app = { ...app, api: app.api.standIn };
    const { carried, ...then } = route;
    if (carried) await (await this.load("profile")).arrive(app, carried, then);
    else if (route.race && route.projector) (await this.load("projector")).projectorScreen(app, route.race);
    else if (route.race) await raceScreen(app, route.race, route);
    else if (route.round) await (await this.load("round")).roundScreen(app, route.round);
    else if (route.challenge) await (await this.load("challenge")).challengeScreen(app, route.challenge);
    else if (route.clubhouse) await (await this.load("club")).clubhouseScreen(app, route.club);
    else if (route.profile) await (await this.load("profile")).profileScreen(app);
    else if (route.daily) await (await this.load("daily")).dailyScreen(app, route);
    else if (route.practice) await (await this.load("practice")).practiceScreen(app);
    else if (route.learn) await (await this.load("learn")).learnScreen(app, route);
    else await (await this.load("start")).startScreen(app);
  }
}
