/**
 * One daily's entries, suspect ones too.
 * @import { Day } from "../../screens/daily/types.js"
 * @import { Desk, Place } from "./types.js"
 */

import { t } from "#words/admin";
import { lengthOf } from "../../screens/daily/period.js";
import { h } from "../../ui/dom.js";
import {
  dateText,
  entryButtons,
  link,
  list,
  numberText,
  playerLink,
  queryOf,
  row,
  runFacts,
  section,
} from "./parts.js";

/** @param {Desk} desk @param {Place} place */
export async function dayView(desk, { day: asked, site, page: number }) {
  /** @type {Day} */
  const day = await desk.read(
    `daily/${encodeURIComponent(`${asked}`)}?size=25&${queryOf({ site, page: number })}`,
  );
  const { date, page, pages } = day;
  /** @param {number} steps */
  const dateAfter = (steps) => new Date(Date.parse(date) + steps * lengthOf(day)).toISOString().slice(0, 10);
  const picker = h("input", {
    type: "date",
    value: date,
    min: day.first,
    max: day.today,
    required: true,
    "aria-label": t("adminDate"),
  });
  picker.addEventListener("change", () => {
    if (picker.validity.valid) location.hash = `${queryOf({ day: picker.value, site })}`;
  });
  const rows = day.leaderboard.map((entry) =>
    row(
      h("span", {}, `${entry.place}. `, playerLink(entry)),
      runFacts(entry),
      entry.race && desk.replay(entry.race, entry.id),
      ...entryButtons(desk, entry, { ...entry, date, site }),
    ),
  );
  /** @param {boolean} possible @param {Place} place @param {string} label */
  const way = (possible, place, label) => (possible ? link({ site, ...place }, label) : h("span"));
  return [
    section(
      `${day.title ?? site ?? t("adminOwnDaily")} · ${dateText(date)}`,
      h(
        "nav",
        {},
        way(date > day.first, { day: dateAfter(-1) }, t("adminEarlier")),
        picker,
        way(dateAfter(1) <= day.today, { day: dateAfter(1) }, t("adminLater")),
      ),
      day.players > 0 && h("small", {}, t("adminEntryCount", { n: numberText(day.players) })),
      list(rows, t("adminNoEntries")),
      (pages > 1 || page > 1) &&
        h(
          "nav",
          {},
          way(page > 1, { day: date, page: `${page - 1}` }, t("leaderboardBack")),
          h("span", {}, `${page} / ${pages}`),
          way(page < pages, { day: date, page: `${page + 1}` }, t("leaderboardOn")),
        ),
    ),
  ];
}
