/** A site's address, as its owner types it. */

import { reach } from "../../net/invitation.js";
import { webAddress } from "../../net/links.js";

/**
 * Adds the scheme if it is missing. A site on this computer or network, or on an unusual port, is rarely https.
 * @param {string} typed
 */
export function withScheme(typed) {
  if (typed.includes("://")) return typed;
  const url = webAddress(`https://${typed}`);
  if (!url) return `https://${typed}`;
  // `url.port` is empty both for no port and for 443.
  const port = /^[^/?#]*:(\d+)(?:[/?#]|$)/.exec(typed)?.[1];
  const secure = port ? port.endsWith("443") : reach(url.href) === "anywhere";
  return `${secure ? "https" : "http"}://${typed}`;
}
