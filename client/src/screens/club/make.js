/**
 * Making a club.
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/club";
import { clubForm } from "../../ui/club/form.js";
import { button, h } from "../../ui/dom.js";

/** @param {App} app */
export function makeScreen(app) {
  const { el } = clubForm(
    app,
    t("clubPitch"),
    async (make) => app.go({ screen: "club", club: (await make()).club }, { replace: true }),
    { signIn: true },
  );
  const home = button("new", t("toStart"), () => app.go({ screen: "start" }));
  const sheet = h(
    "div",
    "clubsheet narrow",
    h("header", {}, home, h("h1", {}, t("clubNew"))),
    h("section", "panel", el),
  );
  app.show(h("div", "screen clubhouse", sheet));
}
