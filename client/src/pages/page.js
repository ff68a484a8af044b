/**
 * The server's own pages: keeps the address bar, the back button and the title in step with the element.
 * @import { Route } from "../ui/app.js"
 */
import { define } from "../element/element.js";
import { loadLanguage } from "../element/language.js";
import { showCode } from "../net/invitation.js";
import { preferred, text } from "../text.js";
import { set } from "../ui/dom.js";
import { addressOf, attributesOf, routeOf, rowOf } from "../ui/routes/route.js";

const root = new URL("../../", import.meta.url);
const element = /** @type {HTMLElement} */ (document.querySelector("lucie-race"));

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The server saw no cookie. A page that comes from the browser's history may be older than the cookie. */
const newcomer = Boolean(element.closest("[data-newcomer]")) && visit?.type !== "back_forward";

/** The service worker gave this page, because the server did not answer. */
const offline = element.closest("[data-offline]");
/** A frame is part of someone else's page, and installs nothing. */
const workers = self === top ? navigator.serviceWorker : undefined;
const install = () => workers?.register(`${root}sw.js`).catch(() => {});

const addressed = () => routeOf(location.pathname.slice(root.pathname.length) + location.search);

/** @param {Route} route */
const raceIn = (route) => attributesOf(route).race;
/** @param {Route} route */
const siteIn = (route) => ("site" in route ? route.site : null);

/** @param {Route} route */
function setTitle(route) {
  const race = raceIn(route);
  document.title = race ? `${showCode(race)} · ${text.title}` : text.title;
}

function followAddress() {
  const route = addressed();
  set(element, { site: siteIn(route), ...attributesOf(route) });
  setTitle(route);
}

/**
 * The token of a link that carries a player. It is kept out of the history, and of screenshots.
 * An iPhone's home screen opens its link every time, which counts only while there is no player.
 * @param {unknown} player
 */
function takeToken(player) {
  const [, from, token] = /^#(player|home)=(.+)/.exec(location.hash) ?? [];
  if (token) history.replaceState(history.state, "", location.pathname + location.search);
  return from === "home" && player ? "" : token;
}

/** While the page's own step back is under way, the steps that have to follow it. @type {(() => void)[] | null} */
let afterBack = null;

/** @param {Route} to @param {boolean} replace */
function writeAddress(to, replace) {
  // A step back takes time, and would undo an address that is written meanwhile.
  if (afterBack) return void afterBack.push(() => writeAddress(to, replace));
  const before = addressed();
  // A site lasts only as long as its daily.
  const route = to.screen === "daily" || to.screen === "profile" ? { ...to, site: siteIn(before) } : to;
  set(element, { site: siteIn(route) });
  setTitle(route);
  /** Taking a seat in the race that one watches is no step to go back from. @param {Route} step */
  const place = (step) => addressOf(step.screen === "race" ? { ...step, watch: false } : step);
  const same = place(route) === place(before);
  // Leaving a review takes its step back, or Back would open it again.
  if (replace && !same && history.state?.from === place(route)) {
    afterBack = [];
    return history.back();
  }
  const address = new URL(addressOf(route) + (same ? location.hash : ""), root);
  if (replace || same) history.replaceState(history.state, "", address);
  else history.pushState(route.review ? { from: place(before) } : null, "", address);
}

function onHistoryStep() {
  const steps = afterBack;
  afterBack = null;
  if (steps?.length) for (const step of steps) step();
  else followAddress();
}

document.documentElement.lang = preferred();
await loadLanguage(preferred());
followAddress();
addEventListener("popstate", onHistoryStep);
addEventListener("lucie-finish", install);
define({
  async prepare(_, app, route) {
    // The lessons and practice make no player who could take a lost one's place.
    if (!(offline && rowOf(route).offline)) await app.api.restore(newcomer);
    // A race has the line to itself until it has finished.
    if (!raceIn(route) && install()) import(new URL("upgrades.js", import.meta.url).href).catch(() => {});
    // Opening such a link in a tab that shows its page already does not load the page again.
    addEventListener("hashchange", () => location.hash.startsWith("#player=") && app.go(route), {
      signal: app.signal,
    });
    const carried = takeToken(app.api.player);
    return carried ? { ...route, carried } : undefined;
  },
  navigated: (_, to, replace) => writeAddress(to, replace),
});
