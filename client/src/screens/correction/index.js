/**
 * What a mistyped link leads to.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/shared";
import { explain } from "../../text.js";
import { button, h, write } from "../../ui/dom.js";
import { codeFault, findRace, joinForm } from "../../ui/join.js";
import { attributesOf } from "../../ui/routes/route.js";

/** A link that leads nowhere: what is wrong with it, and a field to correct it. @param {App} app @param {Route} route @param {Refusal} refusal */
export function correction(app, route, refusal) {
  const { race, challenge, watch } = attributesOf(route);
  async function go(/** @type {string} */ typed) {
    const found = await findRace(app, typed);
    app.go(found.screen === "race" && watch ? { ...found, watch } : found, { replace: true });
  }
  const { el, problem } = joinForm(app, t("linkLabel"), go, race || `${app.api.server}c/${challenge}`);
  const fault = codeFault(race || `${challenge}`.split("/")[0]);
  if (refusal.code !== "no_such_race") write(problem, t("linkDamaged"));
  else write(problem, fault ? `${t("codeUnknown")} ${fault}` : explain(refusal));
  return [h("h2", {}, t("linkCheck")), el, button("new", t("toStart"), () => app.go({ screen: "start" }))];
}
