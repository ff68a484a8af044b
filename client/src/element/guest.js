/**
 * What the element does only on someone else's page: its links lead back there, it opens such links,
 * it outlasts a reload without touching the address, and it says so when the server refuses the site.
 * @import { Host } from "./element.js"
 * @import { App, Route } from "../ui/app.js"
 * @typedef {object} Stay what is known of an element since it came to the page
 * @property {string} mark tells it from the others there
 * @property {string} reader whose screen it shows
 * @property {Route} [linked] where the link in the page's address leads
 * @property {{to?: Route, given: Route}} [detour] stands until it is taken, or the page gives another route
 */

import { ApiError } from "../net/api.js";
import { linkTo, PARAMETER, publicAddress, TARGET, webAddress } from "../net/links.js";
import { isStorageBlocked } from "../net/storage.js";
import { t } from "../text.js";
import { addressOf, readAttributes, routeOf, rowOf } from "../ui/routes/route.js";
import { loadLanguage } from "./language.js";
import { forgetPlace, readerOf, savedPlace, savePlace } from "./place.js";

/** Servers that are known to allow this site. @type {Set<string>} */
const allowing = new Set();
/** Links that an element has opened. @type {Set<string>} */
const opened = new Set();
/** @type {WeakMap<Element, Stay>} */
const stays = new WeakMap();
let elements = 0;

/** @param {() => string} address that of the page which the visitor sees @returns {Host} */
export function guestOn(address) {
  /** The page that links lead to, or null for the server. @param {HTMLElement} element */
  function pageOf(element) {
    const links = element.getAttribute("links")?.trim();
    return links?.toLowerCase() === "server" ? null : webAddress(links || address(), document.baseURI);
  }

  /** An address that the page's owner gave is kept whole. @param {HTMLElement} element */
  function publicPageOf(element) {
    const page = pageOf(element);
    if (!page || element.getAttribute("links")?.trim()) return page;
    const canonical = document.querySelector("link[rel~=canonical i]")?.getAttribute("href")?.trim();
    return publicAddress(page, canonical ? webAddress(canonical, document.baseURI) : null);
  }

  /** Following an anchor leaves the page the same. Frames share their storage, so each has its number. @param {HTMLElement} element @param {Stay} stay */
  function keyOf(element, { mark, reader }) {
    const frame = Array.from({ length: parent.length }).findIndex((_, i) => parent[i] === self);
    const pages = [location.href, pageOf(element)?.href].map((page) => page?.split("#")[0]);
    return `lucie route ${pages} ${frame} ${mark}${reader}`;
  }

  /** @param {HTMLElement} element @param {Stay} stay */
  const save = (element, stay) => savePlace(keyOf(element, stay), element, stay.linked?.invitation);
  /** @param {HTMLElement} element @param {Stay} stay */
  const saved = (element, stay) => savedPlace(keyOf(element, stay), stay.linked?.invitation);

  /** Notes where the element must go when it is new, or has another reader. @param {HTMLElement} element @param {Route} route @param {Route} given */
  function stayOf(element, route, given) {
    const reader = readerOf(element);
    let stay = stays.get(element);
    if (!stay) {
      const linked = invitation(element, webAddress(address())) ?? invitation(element, pageOf(element));
      stay = { mark: `${elements++} ${JSON.stringify(readAttributes(element))}`, reader, linked };
      stays.set(element, stay);
      const resumed = saved(element, stay);
      stay.detour = { to: resumed ?? linked, given };
      if (linked && !resumed) element.scrollIntoView({ block: "nearest" });
    } else if (stay.reader !== reader) {
      // A guest who logs in stays where they have gone. Nobody gets the screen of the reader before them.
      const wasGuest = !stay.reader;
      const hasMoved = ![given, stay.linked ?? given].map(addressOf).includes(addressOf(route));
      if (wasGuest) forgetPlace(keyOf(element, stay));
      stay.reader = reader;
      if (!wasGuest) stay.detour = { to: given, given };
      else if (!hasMoved) stay.detour = { to: saved(element, stay) ?? stay.detour?.to, given };
    }
    if (stay.detour?.given !== given) stay.detour = undefined;
    return stay;
  }

  return {
    async prepare(element, app, route, given) {
      app.link = (url) => linkTo(url, publicPageOf(element), element.id);
      const stay = stayOf(element, route, given);
      const elsewhere = stay.detour?.to;
      if (elsewhere && JSON.stringify(elsewhere) !== JSON.stringify(route)) return elsewhere;
      save(element, stay);
      // The page may change its own address before it is reloaded.
      addEventListener("pagehide", () => save(element, stay), { signal: app.signal });
      await admit(app);
    },
    navigated(element) {
      const stay = /** @type {Stay} */ (stays.get(element));
      stay.detour = undefined;
      save(element, stay);
    },
  };
}

const onPage = guestOn(() => location.href);

/** For a script embed. A frame has its own warning about storage. @type {Host} */
export const guest = {
  ...onPage,
  prepare(element, app, ...routes) {
    if (isStorageBlocked())
      Promise.all([
        app.screens.load("site"),
        loadLanguage(element.closest("[lang]")?.getAttribute("lang") ?? ""),
      ]).then(
        ([part]) => part.warnOfForgetting(element, app),
        () => {},
      );
    return onPage.prepare(element, app, ...routes);
  },
};

/** The route in the page's address, if it is for this element. @param {HTMLElement} element @param {URL | null} page */
function invitation(element, page) {
  const address = page?.searchParams.get(PARAMETER);
  const target = page?.searchParams.get(TARGET);
  if (!address || opened.has(address)) return;
  if (target && target !== element.id && document.getElementById(target)) return;
  const route = routeOf(address);
  if (!rowOf(route).shared) return;
  opened.add(address);
  return { ...route, club: route.club ?? element.getAttribute("club"), invitation: addressOf(route) };
}

/** A browser hides why a request was refused, so the server is asked first. @param {App} app */
async function admit({ api }) {
  if (api.server.origin === self.origin || allowing.has(api.server.href)) return;
  // A server that is away is the screen's to report.
  const answer = await api.call("GET", "origin").catch(() => null);
  if (answer?.allowed) allowing.add(api.server.href);
  else if (answer) throw new ApiError("origin_refused", t("originRefused", answer));
}
