/**
 * How everyone did: a bar for each four cards home, and the last for the winners.
 * @import { Feed } from "./feed.js"
 * @import { View } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { startOf } from "../../game/games.js";
import { locale } from "../../text.js";
import { h } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((a, b) => a + b, 0);

/** @param {number[]} field @param {number | undefined} own the player's cards home @param {number} first the first bar that the game can fill */
function histogram(field, own, first) {
  const players = sum(field);
  const counts = Array.from({ length: 14 }, (_, i) => sum(field.slice(4 * i, 4 * i + 4)));
  const bars = counts.map((count, i) => {
    const bar = h("i", { "data-you": own !== undefined && Math.floor(own / 4) === i });
    bar.style.height = count ? `${6 + (94 * count) / Math.max(...counts)}%` : "1px";
    return bar;
  });
  const facts = t("fieldFacts", {
    players: players.toLocaleString(locale()),
    share: (field[52] / players).toLocaleString(locale(), { style: "percent" }),
    median: field.findIndex((_, home) => 2 * sum(field.slice(0, home + 1)) >= players),
  });
  return [
    h("figcaption", {}, h("b", {}, t("field")), h("span", {}, facts)),
    h("div", { class: "bars", "aria-hidden": "true" }, ...bars.slice(first)),
    h(
      "div",
      { class: "scale", "aria-hidden": "true" },
      ...counts.map((_, i) => h("span", {}, `${4 * i}`)).slice(first),
    ),
  ];
}

/** @param {Feed} feed @returns {View} */
export function fieldView(feed) {
  const el = h("figure", "spread");
  const redraw = redraws(el);

  function update() {
    const { field, you } = feed.day;
    const own = you?.entry?.home;
    el.hidden = !sum(field);
    if (!el.hidden) redraw([field, own], () => histogram(field, own, startOf(feed.day).height));
  }

  return { el, update };
}
