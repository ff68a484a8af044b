/** A race's time limit and the fairness of its deal, in words. */
import { t } from "../text.js";

/** @param {number} seconds */
export const limitText = (seconds) =>
  seconds > 3600
    ? t("hours", { n: +(seconds / 3600).toFixed(1) })
    : t("minutes", { n: +(seconds / 60).toFixed(2) });

/** @param {boolean | null} fair */
export const dealText = (fair) => t(fair ? "fair" : fair === false ? "unfair" : "unchecked");
