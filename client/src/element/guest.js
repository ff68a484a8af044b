/**
 * What the element does only on someone else's page: its links lead back there, it opens such links,
 * it outlasts a reload without touching the address, and it says so when the server refuses the site.
 * @import { Host } from "./element.js"
 * @import { App, Route } from "../ui/app.js"
 */

import { ApiError } from "../net/api.js";
import { linkTo, PARAMETER, TARGET, webAddress } from "../net/links.js";
import { readAttributes, routeOf } from "./route.js";
import { t } from "./text.js";

/** Servers that are known to allow this site. @type {Set<string>} */
const allowing = new Set();
/** Links that an element has opened. @type {Set<string>} */
const opened = new Set();
/** What tells each element from the others on its page. @type {WeakMap<Element, string>} */
const marks = new WeakMap();
let elements = 0;

/** @type {Host} */
export const guest = {
  async prepare(element, app, route) {
    app.link = (url) => linkTo(url, pageOf(element), element.id);
    if (!marks.has(element)) {
      marks.set(element, `${elements++} ${JSON.stringify(route)}`);
      const linked = invitation(element, new URL(location.href)) ?? invitation(element, pageOf(element));
      const elsewhere = resumed(keyOf(element)) ?? linked;
      if (elsewhere && JSON.stringify(elsewhere) !== JSON.stringify(route)) return elsewhere;
    }
    save(element);
    // The page may change its own address before it is reloaded.
    addEventListener("pagehide", () => save(element), { signal: app.signal });
    await admit(app);
  },
  navigated: save,
};

/** The page that links lead to, or null for the server. @param {HTMLElement} element */
function pageOf(element) {
  const links = element.getAttribute("links")?.trim();
  return links?.toLowerCase() === "server" ? null : webAddress(links || location.href, document.baseURI);
}

/** Following an anchor leaves the page the same. Frames share their storage, so each has its number. @param {HTMLElement} element */
function keyOf(element) {
  const frame = Array.from({ length: parent.length }).findIndex((_, i) => parent[i] === self);
  const pages = [location.href, pageOf(element)?.href].map((address) => address?.split("#")[0]);
  return `lucie route ${pages} ${frame} ${marks.get(element)}`;
}

/** @param {HTMLElement} element */
function save(element) {
  try {
    sessionStorage.setItem(keyOf(element), JSON.stringify(readAttributes(element)));
  } catch {
    // With storage blocked, a reload starts afresh.
  }
}

/** The route in the page's address, if it is for this element. @param {HTMLElement} element @param {URL | null} page */
function invitation(element, page) {
  const address = page?.searchParams.get(PARAMETER);
  const target = page?.searchParams.get(TARGET);
  if (!address || opened.has(address)) return;
  if (target && target !== element.id && document.getElementById(target)) return;
  const route = routeOf(address);
  if (!route.race && !route.challenge && !route.daily && !route.round && !route.clubhouse) return;
  opened.add(address);
  return { ...route, club: route.club ?? element.getAttribute("club") };
}

/** Where the element was before the page was reloaded. @param {string} key @returns {Route | null} */
function resumed(key) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A frame is told "navigate" even when its page is reloaded.
  if (visit?.type === "navigate" && parent === self) return null;
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** A browser hides why a request was refused, so the server is asked first. @param {App} app */
async function admit({ api }) {
  if (api.server.origin === self.origin || allowing.has(api.server.href)) return;
  // A server that is away is the screen's to report.
  const answer = await api.call("GET", "origin").catch(() => null);
  if (answer?.allowed) allowing.add(api.server.href);
  else if (answer) throw new ApiError("origin_refused", t("originRefused", answer));
}
