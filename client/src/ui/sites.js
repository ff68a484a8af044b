/**
 * What the server says about a site, and the way to its login.
 * @import { Api } from "../net/api.js"
 * @import { App, Site } from "./app.js"
 */

import { t } from "#words/site";
import { linkTo, webAddress } from "../net/links.js";
import { h } from "./dom.js";

/** A site changes only when its server restarts, so a page asks once. @type {Map<string, Site>} */
const known = new Map();

/** @param {Api} api @param {string} key @returns {Promise<Site>} */
export async function readSite(api, key) {
  // Dots would be tidied out of the path.
  const path = `sites/${encodeURIComponent(key.replaceAll(".", " "))}`;
  const site = known.get(api.server + path) ?? (await api.call("GET", path));
  known.set(api.server + path, site);
  return site;
}

/** From inside an iframe, it takes the whole page there. @param {string} action @param {string} label @param {string} href */
const linkButton = (action, label, href, look = "") =>
  h(
    "a",
    { class: `button ${look}`, part: `button ${look}`, "data-action": action, href, target: "_top" },
    label,
  );

/** @param {Site} site */
export const loginLink = ({ login_url }) =>
  login_url && linkButton("login", t("siteLogin"), login_url, "primary");

/** Away from the site, one who is logged in there needs only its page. @param {Site} site @param {string} url the game's, on the server */
export function pageLink({ page_url, origins }, url) {
  const page = webAddress(page_url ?? "");
  if (!page || parent !== self || origins.includes(location.origin)) return null;
  return linkButton("site", t("siteOpen", { host: page.host }), linkTo(url, page, ""));
}

/**
 * What stands in place of a Play button for a visitor who may not play, or else null.
 * @param {App} app @param {Site | null | undefined} site the game's @param {string} url the game's, on the server
 */
export function loginInstead(app, site, url) {
  if (!site?.signed_only || (app.signed && app.site?.site === site.site)) return null;
  return h("div", "stack", loginLink(site), pageLink(site, url), h("p", "terms", t("error_signed_only")));
}

/** A signed reader is asked for no name, so they are told which one others will see. @param {App} app */
export const playingAs = ({ signed, api }) =>
  signed && api.player && h("p", "terms", t("sitePlayingAs", api.player));
