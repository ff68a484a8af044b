/**
 * What the start screen keeps under "More".
 * @import { App } from "../../ui/app.js"
 * @import { Ways } from "./start.js"
 */

import { t } from "#words/start";
import { ask } from "../../ui/dialog.js";
import { button, h, svg } from "../../ui/dom.js";
import { languageButtons } from "../../ui/language-picker.js";
import { playedBefore } from "../../ui/lost-player.js";
import { askCode } from "./code.js";

/** It shows the way to the languages to one who cannot read the label. */
export const globe = () =>
  svg(
    "svg",
    { class: "globe", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: "M10 1a9 9 0 000 18 9 9 0 000-18C5 5 5 15 10 19c5-4 5-14 0-18M1.5 7h17m-17 6h17" }),
  );

/** @param {App} app @param {HTMLElement} screen @param {Ways} ways @param {boolean} returning */
export function askMore(app, screen, { host, quick, bot }, returning) {
  const { server, player, hasCookie } = app.api;
  /** @param {() => unknown} act */
  const closing = (act) => () => {
    dialog.close();
    act();
  };
  /** @param {string} path @param {string} label */
  const page = (path, label) =>
    h("a", { class: "button", href: `${server}${path}`, target: "_blank" }, label);
  const ways = [
    button(
      "code",
      t("startCode"),
      closing(() => askCode(app, screen)),
    ),
    !player && !app.name && playedBefore(app, screen, t("startBefore"), { screen: "start" }, ""),
    ...(returning
      ? [
          button(
            "new-club",
            t("startNewClub"),
            closing(() => app.go({ screen: "club", club: null })),
          ),
        ]
      : [
          button("quick", t("quickRace"), closing(quick)),
          button("bot", t("startChooseBot"), closing(bot)),
          button(
            "practice",
            t("toPractice"),
            closing(() => app.go({ screen: "practice" })),
          ),
        ]),
    page("rules", t("toRules")),
    button("host", t("startHost"), closing(host)),
    hasCookie && page("embed", t("startEmbed")),
  ];
  const body = h("div", "stack", hasCookie && languageButtons(app), h("div", "more-ways", ...ways));
  const dialog = ask(screen, t("more"), body);
}
