/**
 * `<lucie-race>`: turns its attributes into a screen, and lends that screen what it needs of the page.
 * @import { Refusal } from "../net/messages.js"
 * @import { App, Route } from "../ui/app.js"
 * @import { Attributes } from "../ui/routes/types.js"
 * @typedef {object} Host what differs between the server's own pages and someone else's
 * @property {(element: HTMLElement, app: App, route: Route, given: Route) => Promise<Route | undefined>} prepare
 *   Runs before each screen. It may return a route to take instead. `given` is the one that the page asked for.
 * @property {(element: HTMLElement, route: Route, replace: boolean) => void} navigated
 */

import { Api } from "../net/api.js";
import { explain, t, text } from "../text.js";
import { readSwitch, set } from "../ui/dom.js";
import { attributesOf, ROUTE, readAttributes, routeIn } from "../ui/routes/route.js";
import { stopped } from "../ui/stopped.js";
import { loadLanguage } from "./language.js";
import { Router } from "./router.js";
import { Stage } from "./stage.js";

/** @type {Host} */
let host;

/** @param {Host} given */
export function define(given) {
  if (customElements.get("lucie-race")) return;
  host = given;
  customElements.define("lucie-race", LucieRace);
}

export class LucieRace extends HTMLElement {
  static observedAttributes = [...ROUTE, "name", "server", "lang", "links", "site", "identity", "locked"];

  #stage = new Stage(this.attachShadow({ mode: "open" }));
  #router = new Router((styles) => this.#stage.adopt(styles));
  /** Aborted when the screen ends. None while the element is off the page. @type {AbortController | undefined} */
  #visit;
  #review = new AbortController();
  /** The screen's own, once it is prepared. @type {App | undefined} */
  #app;
  /** What the last `go` asked for, beyond what attributes can say. @type {Route | undefined} */
  #wish;
  /** The route that the page itself has asked for. @type {Route} */
  #given = routeIn({});
  /** The name of the player whose review was asked for. @type {string | undefined} */
  #reviewed;
  /** The element is writing its own attributes. */
  #writing = false;

  get #route() {
    return routeIn(readAttributes(this));
  }

  connectedCallback() {
    if (this.#visit) this.#stage.keepFocus();
    else this.#restart();
  }

  /** A page that moves the element removes it and puts it back, which must change nothing. */
  disconnectedCallback() {
    setTimeout(() => {
      if (this.isConnected) return;
      this.#visit?.abort();
      this.#visit = undefined;
    });
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (before === after || this.#writing) return;
    if (ROUTE.includes(name)) {
      this.#given = this.#route;
      // Back, or the page, overrules a `go` whose screen has not opened yet. Another spelling does not.
      if (readSwitch(before) !== readSwitch(after)) this.#wish = undefined;
    }
    if (!this.#visit) return;
    if (name === "review") this.#followReview();
    else this.#restart();
  }

  /** Of several changes in a row, only the last opens a screen. */
  async #restart() {
    this.#visit?.abort();
    this.#visit = new AbortController();
    this.#app = undefined;
    const { signal } = this.#visit;
    // This also lets the page that imported the element replace its text first.
    await new Promise((later) => setTimeout(later));
    if (signal.aborted) return;
    const app = this.#lend(signal);
    const route = { ...this.#wish, ...this.#route };
    this.#wish = undefined;
    app.say(route.notice ?? "");
    app.offline(false);
    try {
      const lang = this.closest("[lang]")?.getAttribute("lang") ?? "";
      let [elsewhere] = await Promise.all([host.prepare(this, app, route, this.#given), loadLanguage(lang)]);
      if (signal.aborted) return;
      set(this.#stage.frame, { lang: text.locale || "en" });
      if (this.matches("[site],[identity],[locked]"))
        elsewhere = await (await app.screens.load("site")).enter(this, app, route, this.#given, elsewhere);
      if (signal.aborted) return;
      if (elsewhere) return app.go(elsewhere, { replace: true });
      this.#app = app;
      this.#followReview();
      await this.#router.open(app, route);
    } catch (error) {
      stopped(app, route, /** @type {Refusal} */ (error));
    }
  }

  /** A review lies over its screen, so that leaving it finds everything as it was. */
  async #followReview() {
    this.#review.abort();
    this.#review = new AbortController();
    const [app, { signal }, { review }] = [this.#app, this.#review, readAttributes(this)];
    const name = this.#reviewed;
    this.#reviewed = undefined;
    this.#stage.wait(Boolean(app && review));
    if (!app || !review) return this.#stage.cover();
    const leave = () => {
      app.amend({ review: null });
      this.#followReview();
    };
    const show = (/** @type {HTMLElement} */ screen) => signal.aborted || this.#stage.cover(screen);
    try {
      await (await this.#router.load("review")).reviewScreen({ ...app, signal, show }, review, name, leave);
    } catch (error) {
      if (signal.aborted) return;
      leave();
      app.report(/** @type {Refusal} */ (error));
    }
    if (!signal.aborted) this.#stage.wait(false);
  }

  /** @param {AbortSignal} signal @returns {App} */
  #lend(signal) {
    const given = this.getAttribute("server")?.replace(/\/*$/, "/");
    const server = given ? new URL(given, document.baseURI) : new URL("../../", import.meta.url);
    const name = this.getAttribute("name")?.trim() || null;
    return {
      api: new Api(server, name),
      name,
      signal,
      screens: this.#router.screens,
      show: (screen) => signal.aborted || this.#stage.show(screen),
      link: (url) => url,
      go: (route, { replace = false } = {}) => {
        if (signal.aborted) return;
        this.#wish = route;
        this.#restart();
        // The club stays until a route names another, as an embedding page gives it only once.
        this.#navigate(attributesOf({ club: this.getAttribute("club"), ...route }), replace);
      },
      amend: (changes, { push = false } = {}) => signal.aborted || this.#navigate(changes, !push),
      review: (code, player, called) => {
        if (signal.aborted || readAttributes(this).review) return;
        this.#navigate({ review: `${code}/${player}` }, false);
        this.#reviewed = called;
        this.#followReview();
      },
      say: (message) => this.#stage.say(message),
      report: (refusal) => {
        this.#stage.say(explain(refusal));
        this.#emit("error", { code: refusal.code, message: explain(refusal) });
      },
      offline: (lost, message = t("reconnecting")) => this.#stage.warn(lost ? message : ""),
      emit: (event, detail) => this.#emit(event, detail),
    };
  }

  /** Write attributes, and tell the page. @param {Attributes} attributes @param {boolean} replace */
  #navigate(attributes, replace) {
    this.#writing = true;
    set(this, attributes);
    this.#writing = false;
    host.navigated(this, this.#route, replace);
    this.#emit("navigate", readAttributes(this));
  }

  /** @param {string} name @param {object} detail */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(`lucie-${name}`, { detail, bubbles: true, composed: true }));
  }
}
