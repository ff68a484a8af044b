/**
 * `locked`: no screens but the one that the page gives, the lessons and one's own review.
 * Every route is checked here. `site.css` only hides the controls that would lead nowhere.
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/site";
import { recall, remember } from "../../net/storage.js";
import { button, h, set } from "../../ui/dom.js";
import { attributesOf } from "../../ui/routes/route.js";

/** A wall shows a race, and so counts as one. @param {Route} route */
const screenOf = ({ screen }) => (screen === "projector" ? "race" : screen);

/** @param {Route} route */
const raceIn = (route) => attributesOf(route).race;

export class Lock {
  #app;
  /** @type {Route} */
  #given;
  /** The given route's attributes. */
  #asked;
  #screen;

  /** @param {App} app is changed so that it keeps to the lock @param {Route} given */
  constructor(app, given) {
    this.#app = app;
    // The start screen has nothing but ways to other screens.
    this.#given = given.screen === "start" ? { ...given, screen: "daily" } : given;
    this.#asked = attributesOf(this.#given);
    this.#screen = screenOf(this.#given);
    const { go, show, review } = app;
    app.locked = true;
    app.show = (screen) => show(this.#trim(screen));
    app.go = (to, how) => {
      if (this.#screen === "challenge" && to.screen === "race" && to.start)
        remember(this.#challengeKey, to.code);
      go(this.#fits(to) ? this.#inSameView(to) : { ...this.#given, review: null }, how);
    };
    app.review = (code, player, name) =>
      this.#isOwn(player) ? review(code, player, name) : app.say(t("siteOwnReview"));
  }

  /**
   * Where to go instead of `route`, if anywhere.
   * @param {Route} route @param {Route} [elsewhere] where a link or a reload leads
   * @returns {Promise<Route | undefined>}
   */
  async detour(route, elsewhere) {
    const given = this.#given;
    const wanted = elsewhere ?? route;
    const unopened = elsewhere?.invitation;
    if (!this.#fits(wanted) || !(await this.#isGivenRace(wanted))) return { ...given, unopened };
    if (!elsewhere || raceIn(elsewhere) || elsewhere.screen === "learn") return elsewhere;
    // A link may not choose another date or club either.
    const isSame =
      attributesOf(wanted).daily === this.#asked.daily && (wanted.club ?? null) === (given.club ?? null);
    return { ...given, review: wanted.review, unopened: isSame ? undefined : unopened };
  }

  /** Call it once the player is known. @param {Route} route */
  closeOthersReview({ review }) {
    if (review && review !== this.#given.review && !this.#isOwn(review.split("/")[1]))
      this.#app.amend({ review: null });
  }

  /** Holds the race that the challenge has led to, for a reload. */
  get #challengeKey() {
    return `challenge ${this.#app.api.server} ${this.#asked.challenge}`;
  }

  /** Whether the route is the lessons or the given screen. A race's code is left to `#isGivenRace`. @param {Route} route */
  #fits(route) {
    const [screen, wanted, given] = [screenOf(route), attributesOf(route), this.#asked];
    if (screen === "learn") return true;
    if (screen === "race" && this.#screen === "challenge") return wanted.race === recall(this.#challengeKey);
    if (screen !== this.#screen) return false;
    // An attempt that ends after midnight has its result on yesterday's page.
    if (screen === "daily") return given.daily === true || wanted.daily === given.daily;
    if (screen === "club") return !given.club || (route.club ?? given.club) === given.club;
    return (screen !== "round" && screen !== "challenge") || sameText(wanted[screen], given[screen]);
  }

  /** A race's rematches are the same screen, or a series could not go on. @param {Route} route */
  async #isGivenRace(route) {
    const [race, given] = [raceIn(route), this.#asked.race];
    if (!race || !given || race === given) return true;
    /** @param {string} code */
    const read = (code) => this.#app.api.call("GET", `races/${encodeURIComponent(code)}`);
    return Promise.all([race, given].map(read)).then(
      ([one, other]) => one.latest === other.latest,
      () => false,
    );
  }

  /** Spectators stay spectators, and a wall stays a wall. @param {Route} route @returns {Route} */
  #inSameView(route) {
    if (route.screen !== "race" && route.screen !== "projector") return route;
    if (this.#asked.projector) return { ...route, screen: "projector" };
    return { ...route, screen: "race", ...(this.#asked.watch && { watch: true }) };
  }

  /** @param {string} id */
  #isOwn(id) {
    const { api } = this.#app;
    return [api, api.standIn].some(({ player }) => player?.id === id);
  }

  /** @param {HTMLElement} screen */
  #trim(screen) {
    // The field that corrects a mistyped code.
    screen.querySelector("input[name=code]")?.closest(".row")?.remove();
    for (const name of screen.querySelectorAll(".results tr:not([data-you]) button.name"))
      set(name, { disabled: true, title: null });
    if (!screen.querySelector(".results [data-you]"))
      screen.querySelector(".results [data-action=review]")?.remove();
    return set(screen, { "data-locked": this.#screen, "data-watching": Boolean(this.#asked.watch) });
  }
}

/** Codes may be typed in small letters, or with a space. @param {unknown} one @param {unknown} other */
function sameText(one, other) {
  const [a, b] = [one, other].map((value) => `${value}`.replace(/\W/g, "").toUpperCase());
  return a === b;
}

/** Says why a link did not open, and leads to it on the server. @param {HTMLElement} element @param {App} app @param {string} address */
export function explainUnopened(element, { api, signal }, address) {
  const link = {
    class: "button primary",
    "data-action": "own-tab",
    href: api.server + address,
    target: "_blank",
  };
  const note = h("div", "panel unopened");
  const close = () => note.remove();
  note.append(
    h("p", { role: "status" }, t("siteUnopened")),
    h("div", "row", h("a", link, t("siteOwnTab")), button("dismiss", t("siteDismiss"), close)),
  );
  element.shadowRoot?.querySelector(".frame")?.append(note);
  // One who plays this page's game instead needs the room.
  element.shadowRoot?.querySelector(".stage")?.addEventListener("click", close, { signal });
  signal.addEventListener("abort", close);
}
