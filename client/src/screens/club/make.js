/**
 * Making a club.
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/club";
import { clubNameField } from "../../ui/club-name.js";
import { button, h } from "../../ui/dom.js";
import { nameForm } from "../../ui/welcome.js";

/** @param {App} app */
export function makeScreen(app) {
  const field = clubNameField();
  const door = nameForm(app, "make", t("clubMake"), async () => {
    const { club } = await field.send((name) =>
      app.api.call("POST", "clubs", { name }, app.api.player?.token),
    );
    app.go({ screen: "club", club }, { replace: true });
  });
  door.el.prepend(field.el);
  const home = button("new", t("toStart"), () => app.go({ screen: "start" }));
  const sheet = h(
    "div",
    "clubsheet narrow",
    h("header", {}, home, h("h1", {}, t("clubNew"))),
    h("section", "panel", h("p", {}, t("clubPitch")), door.el),
  );
  app.show(h("div", "screen clubhouse", sheet));
}
