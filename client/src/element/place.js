/**
 * Where an embedded element was, for a reload. Each page, element and signed reader has a place of its own.
 * @import { Attributes, Route } from "../ui/routes/types.js"
 * @typedef {object} Circumstances what a frame needs to tell a reload from a new visit
 * @property {string} [link] the invitation in the page's address
 * @property {number} [steps] the length of the tab's history
 * @property {boolean} [playing] a game was on the table
 */
import { sha256 } from "../game/sha256.js";
import { readAttributes, routeIn } from "../ui/routes/route.js";

/** A mark that stays the same when a reader's identity is renewed. A guest's is empty. @param {Element} element */
export function readerOf(element) {
  const identity = element.getAttribute("identity")?.trim();
  if (!identity) return "";
  let reader = identity;
  try {
    reader = JSON.parse(atob(identity.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    // The server will refuse it.
  }
  // The browser may be a shared one, so it keeps no `sub`.
  return sha256(`${element.getAttribute("site")?.trim().toLowerCase()} ${reader}`);
}

/** @param {string} key @param {Element} element @param {string} [link] */
export function savePlace(key, element, link) {
  const playing = Boolean(element.shadowRoot?.querySelector("[data-card]"));
  const place = { ...readAttributes(element), link, steps: history.length, playing };
  try {
    sessionStorage.setItem(key, JSON.stringify(place));
  } catch {
    // With storage blocked, a reload starts afresh.
  }
}

/** @param {string} key */
export function forgetPlace(key) {
  try {
    sessionStorage.removeItem(key);
  } catch {
    // With storage blocked, nothing was saved.
  }
}

/** None for a new visit. @param {string} key @param {string} [invitation] @returns {Route | undefined} */
export function savedPlace(key, invitation) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const seemsNew = visit?.type === "navigate";
  const place = seemsNew && parent === self ? null : read(key);
  if (!place) return;
  const { link, steps, playing, ...attributes } = place;
  // A frame is told "navigate" even when its page is reloaded. There an invitation gives way only to a race or
  // a game that began from it, and only if the tab has been nowhere else since.
  const goesOn = link === invitation && steps === history.length && (attributes.race || playing);
  return seemsNew && invitation && !goesOn ? undefined : routeIn(attributes);
}

/** @param {string} key @returns {(Attributes & Circumstances) | null} */
function read(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
