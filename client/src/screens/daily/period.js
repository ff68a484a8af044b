/**
 * What differs between a daily and a site's weekly, whose week goes by its first date.
 * @import { Day } from "./types.js"
 */

import { t } from "#words/daily";
import { text } from "../../text.js";

const DAY_MS = 86_400_000;

/** @param {Day} day */
export const lengthOf = ({ every }) => (every === "week" ? 7 : 1) * DAY_MS;

/** @param {Day} day */
export const isPast = ({ date, today, now, ends_at }) => date !== today && now >= ends_at;

/** `t`, with a key's `_week` form for a weekly. @param {Day} day @returns {typeof t} */
export const wordsFor =
  ({ every }) =>
  (key, values) =>
    t(every === "week" && `${key}_week` in text ? /** @type {any} */ (`${key}_week`) : key, values);

/** "Daily #3", or "The Gazette’s patience #3". @param {Day} day */
export const titleOf = (day) =>
  wordsFor(day)(day.title ? "dailySiteTitle" : "dailyTitle", { title: day.title, n: day.number });
