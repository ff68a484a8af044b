/**
 * A race's game and rules, its time limit and the fairness of its deal, in words.
 * @import { Options } from "../game/types.js"
 * @typedef {Pick<Options, "game" | "rules">} Played
 */
import { t } from "../text.js";

/** @param {number} seconds */
export const limitText = (seconds) =>
  seconds > 3600
    ? t("hours", { n: +(seconds / 3600).toFixed(1) })
    : t("minutes", { n: +(seconds / 60).toFixed(2) });

/** @param {boolean | null} fair */
export const dealText = (fair) => t(fair ? "fair" : fair === false ? "unfair" : "unchecked");

/** @param {Played} options */
export const rulesText = ({ game, rules }) =>
  (game === "sprint" ? `${t("game_sprint")} · ` : "") + t(`rules_${rules}`);

/** How to play, a sentence for each rule. @param {Played} options */
export const ruleTexts = ({ game, rules }) => [
  t("ruleHome"),
  t("ruleBuild"),
  t(game === "sprint" ? "ruleSprint" : "ruleRedeal"),
  ...(rules === "merci" ? [t("ruleMerci")] : []),
  t("ruleRank"),
];
