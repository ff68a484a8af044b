/**
 * Picking a language, on the server's own pages. In an embed it is the page's.
 * @import { App } from "./app.js"
 */

import languages from "#words/languages";
import { locale, shipped, t } from "../text.js";
import { ask } from "./dialog.js";
import { button, h, set } from "./dom.js";

const YEAR = 365 * 24 * 3600;

/** In its own words. @param {string} tag */
function nameOf(tag) {
  const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
  return name[0].toLocaleUpperCase(tag) + name.slice(1);
}

/** The server's own words are in the page too, so it is loaded again. @param {App} app @param {string} tag */
async function pick({ api }, tag) {
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers that play have no cookieStore
  document.cookie = `lucie_lang=${tag}; path=${api.server.pathname.replace(/(.)\/$/, "$1")}; max-age=${YEAR}; samesite=lax`;
  if (api.player)
    await api.call("PUT", `cookie?language=${tag}`, undefined, api.player.token).catch(() => {});
  const address = new URL(location.href);
  if (address.searchParams.has("lang")) address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}

/** A button for each language. @param {App} app */
export function languageButtons(app) {
  const buttons = languages.map((tag) =>
    set(
      button("lang", nameOf(tag), () => pick(app, tag)),
      { lang: tag, "aria-pressed": `${tag === shipped(locale())}` },
    ),
  );
  return h("div", { class: "languages", role: "group", "aria-label": t("language") }, ...buttons);
}

/** @param {App} app @param {HTMLElement} screen */
export const askLanguage = (app, screen) => ask(screen, t("language"), languageButtons(app));
