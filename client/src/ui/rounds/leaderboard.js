/**
 * One page of the leaderboard, with the player's own row in view wherever it ranks.
 * @import { Board, Entry } from "./types.js"
 * @import { App, View } from "../app.js"
 */

import { t } from "#words/shared";
import { distinctNames } from "../../game/standings.js";
import { clockText, locale } from "../../text.js";
import { button, h, set, write } from "../dom.js";
import { redraws } from "../redraw.js";

/**
 * @param {{app: App, board: Board, closed: boolean, turnPage(page: number): unknown}} feed
 * @param {(entry: Entry) => void} review @returns {View}
 */
export function leaderboardView(feed, review) {
  const body = h("tbody");
  const redraw = redraws(body);
  const columns = /** @type {const} */ (["leaderboardPlace", "leaderboardPlayer", "home", "time"]);
  const head = h("tr", {}, ...columns.map((key) => h("th", { scope: "col" }, t(key))));
  const table = h("table", {}, h("thead", {}, head), body);
  const empty = h("p", "vacant");
  const where = h("span");

  /** @param {"First" | "Back" | "On" | "Last"} way @param {string} sign @param {() => number} page */
  const turner = (way, sign, page) =>
    set(
      button(`page-${way.toLowerCase()}`, sign, () => feed.turnPage(page())),
      { "aria-label": t(`leaderboard${way}`) },
    );
  const earlier = [turner("First", "«", () => 1), turner("Back", "‹", () => feed.board.page - 1)];
  const later = [turner("On", "›", () => feed.board.page + 1), turner("Last", "»", () => feed.board.pages)];
  const pager = h("div", "pager", ...earlier, where, ...later);

  /** @param {Entry} entry @param {boolean} own */
  function row(entry, own) {
    const name =
      entry.race && (own || !feed.app.locked)
        ? h("button", {
            type: "button",
            "data-action": "study",
            "data-key": entry.id,
            title: t("dailyReviewOf", { name: entry.name }),
            onclick: () => review(entry),
          })
        : h("span");
    write(set(name, { class: "name", dir: "auto" }), entry.name);
    return h(
      "tr",
      { "data-you": own, "data-place": entry.place, "aria-current": own && "true" },
      h("td", {}, h("span", "medal", entry.place?.toLocaleString(locale()))),
      h("th", { scope: "row" }, name),
      h("td", {}, `${entry.home}`),
      h("td", {}, clockText(entry.time_ms, true)),
    );
  }

  function update() {
    const { leaderboard, you, page, pages } = feed.board;
    const own = you?.entry?.suspect ? null : you?.entry;
    const rows = [...leaderboard];
    if (own && !rows.some(({ id }) => id === own.id))
      rows.splice((own.place ?? 0) <= (rows[0]?.place ?? 0) ? 0 : rows.length, 0, own);
    // Of equal names the first to play keeps the plain one, so that a row is not renamed as places change.
    const names = distinctNames([...rows].sort((a, b) => Number(a.starts_at) - Number(b.starts_at)));
    redraw([rows, own?.id], () =>
      rows.map((entry) => row({ ...entry, name: names[entry.id] }, entry.id === own?.id)),
    );
    table.hidden = !rows.length;
    write(empty, rows.length ? "" : t(feed.closed ? "leaderboardNobody" : "leaderboardEmpty"));
    pager.hidden = pages < 2 && page < 2;
    write(
      where,
      t("leaderboardPage", { page: page.toLocaleString(locale()), pages: pages.toLocaleString(locale()) }),
    );
    for (const way of earlier) way.disabled = page <= 1;
    for (const way of later) way.disabled = page >= pages;
  }

  return { el: h("div", "leaders", table, empty, pager), update };
}
