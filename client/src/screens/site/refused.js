/**
 * The screen for a visitor whom a site has not signed in, a refused identity and an unknown site.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/site";
import { ApiError } from "../../net/api.js";
import { explain } from "../../text.js";
import { button, h } from "../../ui/dom.js";
import { attributesOf } from "../../ui/routes/route.js";
import { loginLink, pageLink, readSite } from "../../ui/sites.js";
import { welcome } from "../../ui/welcome.js";

const LOGIN_HELPS = ["signed_only", "bad_identity", "identity_expired"];

/** Refuse before a name is asked for, if the server would refuse after. @param {App} app @param {string} key */
export async function admit(app, key) {
  const site = await readSite(app.api, key);
  if (site.signed_only && !(app.signed && app.site?.site === key))
    throw new ApiError("not_allowed", "", { reason: "signed_only", values: { site: key } });
}

/** @param {App} app @param {Route} route @param {Refusal} refusal whose `values` name the site */
export async function refused(app, route, refusal) {
  const { code, reason, values } = refusal;
  const key = `${values?.site}`;
  const site = key ? await readSite(app.api, key).catch(() => null) : null;
  if (app.signal.aborted) return;
  const message = explain(refusal);
  const login = site && LOGIN_HELPS.includes(`${reason}`) && loginLink(site);
  const unsigned = reason === "signed_only";
  const { race, round } = attributesOf(route);
  const ways = unsigned
    ? [
        site && race && pageLink(site, `${app.api.server}r/${race}`),
        route.screen === "race" &&
          !route.watch &&
          button("watch", t("watch"), () => app.go({ ...route, watch: true })),
        !race && !round && button("daily", t("leaderboard"), () => app.go({ screen: "daily" })),
      ]
    : [button("retry", t("retry"), () => app.go(route), login ? "" : "primary")];
  // The site's developer needs the server's own words.
  const detail = reason === "bad_identity" && h("small", { lang: "en" }, refusal.message);
  const title = site?.title && h("h2", { dir: "auto" }, site.title);
  const alert = h("p", { role: "alert" }, message);
  app.show(welcome("", [h("div", "stack refusal", title, alert, login, ...ways, detail)]));
  app.emit("error", { code, message, reason });
}
