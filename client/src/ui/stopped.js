/** @import { Refusal } from "../net/messages.js" */
/** @import { App, Route } from "./app.js" */
/** @import { Child } from "./dom.js" */

import { whenBack } from "../net/comeback.js";
import { explain, t } from "../text.js";
import { button, h } from "./dom.js";
import { attributesOf } from "./routes/route.js";

const NOT_FOUND = ["no_such_race", "no_such_challenge", "not_found"];

/** Why the element cannot go on, and the ways out. @param {App} app @param {Route} route @param {Refusal} refusal @returns {void} */
export function stopped(app, route, refusal) {
  if (app.signal.aborted) return;
  if (refusal.values?.site !== undefined)
    return void app.screens.load("site").then(
      (part) => part.refused(app, route, refusal),
      (error) => stopped(app, route, error),
    );
  const { code = "unavailable", reason } = refusal;
  const removed = reason === "run_removed";
  const message = explain(refusal);
  const again = () => app.go(route);
  const way =
    code === "race_full" && route.screen === "race" && !route.watch
      ? button("watch", t("watch"), () => app.go({ ...route, watch: true }), "primary")
      : code !== "no_such_race" &&
        !removed &&
        button("retry", t(code === "replaced" ? "playHere" : "retry"), again, "primary");
  const ways = h(
    "div",
    "row",
    code !== "origin_refused" &&
      route.screen !== "start" &&
      button("new", t("toStart"), () => app.go({ screen: "start" })),
    way,
  );
  const alone =
    code === "unavailable" &&
    route.screen !== "practice" &&
    button("practice", t("toPractice"), () => app.go({ screen: "practice" }), "plain");
  const { race, challenge } = attributesOf(route);
  const mistyped = race ? code === "no_such_race" : challenge && !removed && NOT_FOUND.includes(code);
  const show = (/** @type {Child[]} */ body = [h("p", { role: "alert" }, message), ways, alone]) =>
    app.show(h("div", "screen middle", h("div", "panel dialog", ...body)));
  if (mistyped)
    app.screens.load("correction").then(
      ({ correction }) => show(correction(app, route, refusal)),
      () => show(),
    );
  else show();
  whenBack(app, refusal, again);
  app.emit("error", { code, message });
}
