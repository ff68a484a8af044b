/**
 * A result that gives nothing away: how far each layout went, and no card.
 * @import { Day, Entry } from "./types.js"
 */

import { clockText } from "../../text.js";
import { squares } from "../../ui/rounds/panel.js";
import { lengthOf, titleOf, wordsFor } from "./period.js";

const EMOJI = { before: "🟩", gained: "🟨", left: "⬜" };

/** @param {Day} day @param {Entry} entry @param {string} url */
export function shareText(day, { home, time_ms, layouts }, url) {
  const { date, today, you } = day;
  const [t, daily] = [wordsFor(day), titleOf(day)];
  // An attempt may end after midnight, and so yesterday's result is still news.
  const recent = Date.parse(today) - Date.parse(date) < 2 * lengthOf(day);
  const streak = recent && you ? (you.streak ?? you.stats.streak) : 0;
  const lines = [
    t("dailyShareText", {
      title: day.title ? "" : t("title"),
      daily,
      n: home,
      time: clockText(time_ms, true),
    }).trim(),
    ...squares({ home, layouts }).map((row) => row.map((kind) => EMOJI[kind]).join("")),
    streak > 1 && t("dailyShareStreak", { n: streak }),
    url,
  ];
  return lines.filter(Boolean).join("\n");
}
