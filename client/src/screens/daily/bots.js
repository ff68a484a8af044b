/**
 * What the bots scored, to compare with while few people have played. They have no place.
 * @import { Feed } from "./feed.js"
 * @import { View } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { clockText } from "../../text.js";
import { h } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";

/** @param {Feed} feed @returns {View} */
export function botsView(feed) {
  const el = h("section", "bot-scores");
  const redraw = redraws(el);

  function update() {
    const { bots, you } = feed.day;
    const own = you?.entry;
    el.hidden = !own || !bots.length;
    if (!own) return;
    const n = bots.filter((bot) => (own.home - bot.home || bot.time_ms - own.time_ms) > 0).length;
    const rows = bots.map(({ level, home, time_ms }) =>
      h(
        "li",
        {},
        h("span", {}, t(`dailyBot_${level}`)),
        h("b", {}, `${home}`),
        h("span", {}, clockText(time_ms, true)),
      ),
    );
    redraw([bots, n], () => [
      h("h3", {}, n ? t("dailyBotsBeaten", { n }) : t("dailyBotsAhead")),
      h("ul", {}, ...rows),
    ]);
  }

  return { el, update };
}
