/**
 * How a signed reader reaches `/frame`: by a message from the page around it. An address would end up in logs.
 * The frame posts `lucie-ready`, and the page posts `{type: "lucie-identity", identity}` then and on every change.
 */
import { Api } from "../net/api.js";
import { keepTrying } from "../net/retry.js";
import { set } from "../ui/dom.js";

/**
 * @param {HTMLElement} element
 * @param {(refusal?: "no_such_site" | "bad_identity") => void} heard called for each identity, also for none and for one that is refused
 */
export function listenForIdentity(element, heard) {
  const api = new Api(new URL("../../../", import.meta.url), null);
  /** Messages are dealt with in the order in which they came. */
  let turn = Promise.resolve();
  /** @type {string[] | undefined} */
  let origins;

  /** @param {string} origin @param {unknown} identity */
  async function take(origin, identity) {
    // Signing out must work without the server.
    if (identity) {
      origins ??= await siteOrigins();
      if (!origins.includes(origin)) return heard(origins.length ? "bad_identity" : "no_such_site");
    }
    set(element, { identity: identity ? `${identity}` : null });
    heard();
  }

  /** None for a site that the server does not know. @returns {Promise<string[]>} */
  async function siteOrigins() {
    const path = `sites/${encodeURIComponent(`${element.getAttribute("site")}`)}`;
    const site = await keepTrying(() => api.call("GET", path)).catch(() => ({ origins: [] }));
    return site.origins;
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source === parent && parent !== self && data?.type === "lucie-identity")
      turn = turn.then(() => take(origin, data.identity));
  });
  // Pages without a site may expect only the element's events.
  if (element.hasAttribute("site")) parent.postMessage({ type: "lucie-ready" }, "*");
}
