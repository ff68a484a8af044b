/**
 * The parts of the panel that offers a deal and, once it is played, shows the result.
 * @import { Options } from "../../game/types.js"
 * @import { Entry } from "./types.js"
 */

import { t } from "#words/shared";
import { emblem } from "../cards.js";
import { ruleTexts } from "../deal.js";
import { h } from "../dom.js";

/** A square is four cards. Any card home shows, and only a win fills the row. @param {number} home */
const filled = (home) => (home === 52 ? 13 : Math.min(12, Math.ceil(home / 4)));

/** A row of 13 for each layout. @param {Pick<Entry, "home" | "layouts">} entry @returns {("before" | "gained" | "left")[][]} */
export function squares({ home: atEnd, layouts }) {
  let home = layouts.reduce((left, gained) => left - gained, atEnd);
  return layouts.map((gained) => {
    const before = filled(home);
    home += gained;
    return Array.from({ length: 13 }, (_, i) =>
      i < before ? "before" : i < filled(home) ? "gained" : "left",
    );
  });
}

/** @param {Entry} entry */
export function layoutRows({ home, layout, layouts }) {
  const rows = squares({ home, layouts }).map((row, i) =>
    h(
      "li",
      {},
      h("small", {}, t("layout", { n: layout - layouts.length + i + 1 })),
      h("span", {}, ...row.map((kind) => h("i", { "data-square": kind }))),
      h("b", {}, `+${layouts[i]}`),
    ),
  );
  return h("ol", { class: "squares", "aria-label": t("dailyLayouts") }, ...rows);
}

/** The crown is for the lead over a rival, or for all cards home. @param {Entry} entry @param {number} players */
export const scoreHeading = ({ home, place }, players) =>
  h(
    "h2",
    "score",
    ((place === 1 && players > 1) || home === 52) && emblem("K"),
    home === 52 ? t("dailyWon") : t("dailyScore", { n: home }),
  );

/** Why the reader's entry is not on the leaderboard. @param {Entry} entry */
export const suspectNote = ({ suspect }) => suspect && h("p", "warning", t("suspect"));

/** @param {Pick<Options, "game" | "rules">} options */
export function howToPlay(options) {
  const steps = ruleTexts(options).map((text) => h("li", {}, text));
  return h("details", {}, h("summary", {}, t("howTo")), h("ol", "lesson", ...steps));
}
