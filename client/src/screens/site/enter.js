/**
 * Follows the attributes `site`, `identity` and `locked`, by changing what the element lends to its next screen.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { ApiError } from "../../net/api.js";
import { linkTo, webAddress } from "../../net/links.js";
import { readSwitch, set } from "../../ui/dom.js";
import { readSite } from "../../ui/sites.js";
import { SignedApi, SiteApi } from "./api.js";
import { explainUnopened, Lock } from "./lock.js";
import { admit } from "./refused.js";

/** An identity is handed in once, so that play goes on after it has expired. @type {WeakMap<Element, SignedApi>} */
const readers = new WeakMap();

/**
 * @param {HTMLElement} element @param {App} app @param {Route} route
 * @param {Route} given what the page itself has asked for
 * @param {Route} [elsewhere] where a link or a reload leads
 * @returns {Promise<Route | undefined>} a route to take instead
 */
export async function enter(element, app, route, given, elsewhere) {
  const [key, identity] = ["site", "identity"].map((name) => element.getAttribute(name)?.trim() ?? "");
  const site = key.toLowerCase();
  if (!readers.get(element)?.isFor(app.api.server, site, identity)) readers.delete(element);
  const lock = readSwitch(element.getAttribute("locked")) ? new Lock(app, given) : null;
  const instead = lock ? await lock.detour(route, elsewhere) : elsewhere;
  if (instead || app.signal.aborted) return instead;
  if (route.unopened) explainUnopened(element, app, route.unopened);

  try {
    if (site) await join(element, app, site, identity);
    else if (identity)
      throw new ApiError("bad_token", "An identity needs a site.", { reason: "bad_identity" });
  } catch (error) {
    // A refusal that names a site gets the screen of `refused.js`.
    const refusal = /** @type {Refusal} */ (error);
    if (["bad_token", "not_found", "not_allowed"].includes(refusal.code)) refusal.values = { site };
    throw refusal;
  }
  if (site && route.screen === "start") await admit(app, site);
  lock?.closeOthersReview(route);
}

/** @param {HTMLElement} element @param {App} app @param {string} key @param {string} identity */
async function join(element, app, key, identity) {
  const { api, show, link } = app;
  const reader = identity ? (readers.get(element) ?? new SignedApi(api.server, key, identity)) : null;
  if (reader) readers.set(element, reader);
  const [site] = await Promise.all([readSite(api, key), reader && (reader.player ?? reader.register())]);
  app.site = site;
  app.api = reader ?? new SiteApi(api.server, app.name, key, api);
  if (reader?.player) [app.signed, app.name] = [reader.player.id, reader.player.name];
  app.show = (screen) => show(set(screen, { "data-site": true, "data-signed": Boolean(reader) }));
  const page = webAddress(site.page_url ?? "");
  app.link = (url) => {
    const address = page ? linkTo(url, page, element.id) : link(url);
    // A page knows its own site, but the server must be told.
    return address === url && url.endsWith("/daily") ? `${url}?site=${key}` : address;
  };
}
