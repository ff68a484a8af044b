/**
 * A screen cannot be drawn before its first answer. If that is slow, this says what it waits for.
 * @import { App } from "./app.js"
 */
import { t } from "../text.js";
import { button, h } from "./dom.js";

/** Milliseconds. A quicker answer needs no words. */
const SLOW = 500;

/** @template T @param {App} app @param {Promise<T>} answer */
export function waitFor(app, answer, words = t("waitingForServer")) {
  const timer = setTimeout(() => {
    const away = button("new", t("toStart"), () => app.go({ screen: "start" }));
    app.show(
      h("div", "screen middle", h("div", "stack", h("p", { class: "quiet", role: "status" }, words), away)),
    );
  }, SLOW);
  return answer.finally(() => clearTimeout(timer));
}
