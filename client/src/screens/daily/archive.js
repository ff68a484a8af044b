/**
 * The calendar of past days. Dates are the server's, so they are handled in UTC, where no day is skipped or moved.
 * @import { Day } from "./types.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { locale } from "../../text.js";
import { ask } from "../../ui/dialog.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { lengthOf } from "./period.js";

/** @param {string} date @param {Intl.DateTimeFormatOptions} style */
export const dateText = (date, style = { dateStyle: "full" }) =>
  new Date(date).toLocaleDateString(locale(), { ...style, timeZone: "UTC" });

/** Months count from 0, and both they and days may overflow. @param {number} year @param {number} month @param {number} day */
const dateOf = (year, month, day) => new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);

/** @param {App} app @param {HTMLElement} screen @param {Day} day */
export function openArchive(app, screen, day) {
  const { date: shown, first, today } = day;
  /** In ms since the first deal. @param {string} date */
  const age = (date) => Date.parse(date) - Date.parse(first);
  const isCurrent = (/** @type {string} */ date) => age(today) - age(date) < lengthOf(day);
  const year = new Date(shown).getUTCFullYear();
  let month = new Date(shown).getUTCMonth();
  const title = h("b", { "aria-live": "polite" });
  const days = h("div", "calendar");
  const back = set(
    button("month-back", "‹", () => turn(-1)),
    { "aria-label": t("archiveBack") },
  );
  const on = set(
    button("month-on", "›", () => turn(1)),
    { "aria-label": t("archiveOn") },
  );

  /** @param {string} date */
  const cell = (date) =>
    set(
      button("day", `${Number(date.slice(8))}`, () =>
        app.go({ screen: "daily", date: isCurrent(date) ? null : date }),
      ),
      {
        "data-key": date,
        "aria-label": dateText(date),
        "aria-current": date === shown && "date",
        disabled: date < first || date > today || age(date) % lengthOf(day) > 0,
      },
    );

  /** @param {number} by */
  function turn(by) {
    month += by;
    const [start, end] = [dateOf(year, month, 1), dateOf(year, month + 1, 0)];
    // The week starts on Monday, as the deals' difficulty does.
    const blanks = (new Date(start).getUTCDay() + 6) % 7;
    const weekday = (/** @type {number} */ i) =>
      dateText(dateOf(year, month, 1 - blanks + i), { weekday: "narrow" });
    write(title, dateText(start, { month: "long", year: "numeric" }));
    fill(
      days,
      ...Array.from({ length: 7 }, (_, i) => h("small", { "aria-hidden": "true" }, weekday(i))),
      ...Array.from({ length: blanks }, () => h("span")),
      ...Array.from({ length: Number(end.slice(8)) }, (_, i) => cell(dateOf(year, month, i + 1))),
    );
    back.disabled = start <= first;
    on.disabled = end >= today;
  }

  turn(0);
  ask(
    screen,
    t("archive"),
    h("div", "stack", h("small", {}, t("archiveAbout")), h("div", "pager", back, title, on), days),
  );
}
