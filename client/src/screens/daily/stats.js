/**
 * A player's record over all dailies.
 * @import { Feed } from "./feed.js"
 * @import { View } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { clockText, locale } from "../../text.js";
import { h } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { wordsFor } from "./period.js";

const KEYS = /** @type {const} */ (["streak", "best_streak", "played", "wins", "best_time_ms", "mean_home"]);

/** @param {Feed} feed @returns {View} */
export function statsView(feed) {
  const list = h("dl");
  const el = h("section", { class: "panel stats", "aria-label": t("stats") }, list);
  const redraw = redraws(list);

  /** @param {(typeof KEYS)[number]} key @param {number | null} value */
  function figure(key, value) {
    const shown = value === null ? "–" : key === "best_time_ms" ? clockText(value, true) : +value.toFixed(1);
    return h(
      "div",
      {},
      h("dt", {}, wordsFor(feed.day)(`stats_${key}`)),
      h("dd", { "data-stat": key }, shown.toLocaleString(locale())),
    );
  }

  function update() {
    const stats = feed.day.you?.stats;
    el.hidden = !stats?.played;
    if (stats?.played) redraw(stats, () => KEYS.map((key) => figure(key, stats[key])));
  }

  return { el, update };
}
