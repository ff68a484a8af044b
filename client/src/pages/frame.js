/** `/frame`: the element for sites that allow no scripts. Options come in the address, and events leave as messages. */

import "#words/race";
import { t } from "#words/site";
import { define, LucieRace } from "../element/element.js";
import { guestOn } from "../element/guest.js";
import { loadLanguage } from "../element/language.js";
import { PARAMETER, TARGET, webAddress } from "../net/links.js";
import { preferred } from "../text.js";
import { fill, h, readSwitch, set } from "../ui/dom.js";
import { listenForIdentity } from "./identity.js";
import { offerOwnTab } from "./own-tab.js";

/** Not `server`: an address must not be able to send this origin's players elsewhere. An identity comes by message. */
const OPTIONS = [...LucieRace.observedAttributes, "theme"].filter(
  (name) => !["server", "identity"].includes(name),
);
const EVENTS = ["start", "progress", "finish", "error", "navigate"];

/** For so many ms, a frame that waits for its identity says nothing. */
const PATIENCE = 3000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
main.className = "framed";
const query = new URLSearchParams(location.search);
const guest = guestOn(() => (parent === self ? location.href : document.referrer));
define({
  ...guest,
  async prepare(element, app, ...routes) {
    offerOwnTab(element, app);
    const prepared = guest.prepare(element, app, ...routes);
    // Links leave the page's query out, and `/index.php?p=7` without it is another page.
    if (!element.hasAttribute("links") && hasOwnQuery(document.referrer)) app.link = (url) => url;
    const route = await prepared;
    // The frame at a server that has moved passes its player on.
    const carried = /^#player=(.+&moved)$/.exec(location.hash)?.[1];
    if (!carried || element.hasAttribute("site")) return route;
    history.replaceState(history.state, "", location.pathname + location.search);
    return { ...(route ?? routes[0]), carried };
  },
});
const element = document.createElement("lucie-race");

/** Whether an address has any parameter but ours. @param {string} address */
const hasOwnQuery = (address) =>
  [...(webAddress(address)?.searchParams.keys() ?? [])].some((key) => ![PARAMETER, TARGET].includes(key));

/**
 * The element's `links`. Null means the page around the frame.
 * Browsers name only that page's site, unless the iframe's `referrerpolicy` lets them say more.
 */
function links() {
  const given = query.get("links");
  if (given && given !== "page") return webAddress(given)?.href ?? "server";
  const page = parent !== window && webAddress(document.referrer);
  if (!page) return "server";
  const isInvitation = page.search && !hasOwnQuery(page.href);
  // Only Chromium lets a frame of another site know more, so only there does the bare site mean its front page.
  const trusted = given && navigator.userAgent.includes("Chrome/");
  return trusted || isInvitation || page.pathname !== "/" ? null : "server";
}

for (const name of OPTIONS) set(element, { [name]: query.get(name)?.trim() });
set(element, { links: links() });
document.documentElement.lang = query.get("lang") || preferred();
for (const name of EVENTS) {
  element.addEventListener(`lucie-${name}`, (event) => {
    // A sandboxed parent has no origin to name, and no event holds a token.
    parent.postMessage({ type: event.type, detail: /** @type {CustomEvent} */ (event).detail }, "*");
  });
}

let waiting = 0;

/** Shown in place of the game, so that a reader never plays as a guest by mistake. @param {Parameters<typeof t>[0]} key @param {string} [reason] */
async function showInstead(key, reason) {
  const note = h("p", { class: "plain", role: "alert" });
  fill(main, note);
  await loadLanguage(document.documentElement.lang);
  note.append(t(key));
  const code = reason === "no_such_site" ? "not_found" : "bad_token";
  if (reason) parent.postMessage({ type: "lucie-error", detail: { code, message: t(key), reason } }, "*");
}

if (query.has("identity")) showInstead("siteIdentityInAddress", "bad_identity");
else if (readSwitch(query.get("signed"))) waiting = setTimeout(() => showInstead("siteWaiting"), PATIENCE);
else main.append(element);
listenForIdentity(element, (refusal) => {
  clearTimeout(waiting);
  if (refusal === "no_such_site") showInstead("error_no_such_site", refusal);
  else if (refusal) showInstead("siteWrongOrigin", refusal);
  else if (!element.isConnected) fill(main, element);
});
