/**
 * A frame that will forget its player offers the same screen in a tab of its own, and takes the player along.
 * @import { App } from "../ui/app.js"
 */

import { t } from "#words/site";
import { loadLanguage } from "../element/language.js";
import { webAddress } from "../net/links.js";
import { isStorageBlocked } from "../net/storage.js";
import { button, fill, h } from "../ui/dom.js";
import { addressOf, readAttributes, routeIn } from "../ui/routes/route.js";

const bar = h("aside", "own-tab");
let wanted = parent !== self && (isStorageBlocked() || isStorageBrief());

/** Safari, and so every browser on an iPhone, drops what another site's frame has stored when it quits. */
function isStorageBrief() {
  const { userAgent } = navigator;
  const isSafari = userAgent.includes("AppleWebKit/") && !userAgent.includes("Chrome/");
  return isSafari && webAddress(document.referrer)?.origin !== location.origin;
}

/** Call it for each screen. A signed reader is known by their site, and loses nothing. @param {HTMLElement} element @param {App} app */
export async function offerOwnTab(element, app) {
  await loadLanguage(document.documentElement.lang);
  if (!wanted || element.getAttribute("identity")) return bar.remove();

  // A button and not a link, since the address holds the token and a link invites being copied to a friend.
  function open() {
    const { server, player, standIn } = app.api;
    const token = (player ?? standIn.player)?.token;
    const route = { ...routeIn(readAttributes(element)), site: element.getAttribute("site") };
    const address = addressOf(route);
    const url = `${server}${address}${token ? `#player=${token}` : ""}`;
    const tab = window.open(url);
    if (tab) tab.opener = null;
    else {
      // A sandbox may forbid new tabs.
      const field = h("input", { readonly: true, value: url });
      fill(bar, h("label", {}, t("siteOwnTabCopy"), field), close);
      field.select();
    }
  }

  const close = button("dismiss", "×", () => {
    wanted = false;
    bar.remove();
  });
  close.setAttribute("aria-label", t("siteDismiss"));
  fill(bar, h("p", {}, t("siteForgets")), button("own-tab", t("siteOwnTab"), open), close);
  if (!bar.isConnected) element.after(bar);
}
