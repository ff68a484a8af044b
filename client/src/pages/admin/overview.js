/**
 * The server as a whole: who plays now, the last days, the store and the sites.
 * @import { Desk, Overview, RunningRace, SiteStatus, Tally } from "./types.js"
 */

import { t } from "#words/admin";
import { showCode } from "../../net/invitation.js";
import { locale } from "../../text.js";
import { h } from "../../ui/dom.js";
import { dateText, instantText, link, list, numberText, playerLink, row, section } from "./parts.js";

/** A large race names only so many of its players. */
const NAMED = 12;

/** @param {number} bytes */
const sizeText = (bytes) =>
  (bytes / 1e6).toLocaleString(locale(), { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

/** @param {string} gauge @param {string} label @param {string} value */
const figure = (gauge, label, value) =>
  h("p", {}, h("b", { "data-gauge": gauge }, value), h("small", {}, label));

/** @param {Desk} desk */
export async function overviewView(desk) {
  /** @type {Overview} */
  const overview = await desk.read("overview");
  const { players_online, running, races, sites, store_bytes, store_limit, backups } = overview;
  const failed = backups?.failure;
  const store = store_limit ? t("adminStoreOf", { limit: sizeText(store_limit) }) : t("adminStore");
  const failing = sites.filter((site) => site.webhook_failure).map(({ site }) => site);
  return [
    section(
      t("adminNow"),
      overview.nearly_full && h("p", "warning", t("adminFull")),
      failed &&
        h("p", "warning", t("adminBackupFailed", { when: instantText(failed.at), cause: failed.cause })),
      failing.length > 0 && h("p", "warning", t("adminFailing", { sites: failing.join(", ") })),
      h(
        "div",
        "figures",
        figure("online", t("adminOnline"), numberText(players_online)),
        figure("running", t("adminRunning"), numberText(running)),
        figure("store", store, store_bytes === null ? "–" : sizeText(store_bytes)),
      ),
      list(races.map(raceRow), t("adminNoRaces")),
      running > races.length && h("p", "none", t("adminMore", { n: numberText(running - races.length) })),
      h("small", { "data-gauge": "backup" }, backupText(backups)),
      h("small", {}, t("adminAsOf", { time: new Date(overview.now).toLocaleTimeString(locale()) })),
    ),
    section(
      t("adminDailies"),
      h("ul", "rows", row(link({ day: overview.today }, t("adminOwnDaily")), []), ...sites.map(siteRow)),
    ),
    section(t("adminPlayers"), h("ul", "rows", row(link({ barred: "all" }, t("adminBarredPlayers")), []))),
    section(t("adminDays"), ...days(overview.days)),
  ];
}

/** @param {Overview["backups"]} backups */
function backupText(backups) {
  if (!backups) return t("adminBackupOff");
  if (backups.failure && !backups.taken_at) return "";
  return backups.taken_at
    ? t("adminBackupAt", { when: instantText(backups.taken_at) })
    : t("adminBackupNone");
}

/** @param {RunningRace} race */
function raceRow({ code, title, site, players }) {
  const names = players
    .slice(0, NAMED)
    .map((player) => h("span", {}, playerLink(player), ` ${player.home}/52`));
  const more = players.length > NAMED && h("span", {}, t("adminMore", { n: players.length - NAMED }));
  const el = row(h("bdi", {}, title ?? showCode(code)), [title && showCode(code), site]);
  el.append(h("p", "racers", ...names, more));
  return el;
}

/** @param {SiteStatus} status */
const siteRow = ({ site, title, today, webhooks_waiting, webhook_failure: failure }) =>
  row(link({ day: today, site }, title ?? site), [
    webhooks_waiting > 0 && t("adminWaiting", { n: numberText(webhooks_waiting) }),
    failure && t("adminFailed", { when: instantText(failure.at), cause: failure.cause }),
  ]);

/** Newest first, from the first day on which anything was counted. @param {Tally[]} all */
function days(all) {
  const counted = all.slice(all.findIndex((day) => day.games || day.players || day.store_bytes));
  const measured = counted.filter((day) => day.store_bytes !== null);
  const [first, last] = [measured[0], measured[measured.length - 1]];
  const span = first ? (Date.parse(last.date) - Date.parse(first.date)) / 86_400_000 : 0;
  const growth = span > 0 && sizeText((Number(last.store_bytes) - Number(first.store_bytes)) / span);
  const columns = /** @type {const} */ (["adminDay", "adminGames", "adminNewPlayers", "adminStore"]);
  /** @param {Tally} day */
  const line = ({ date, games, players, store_bytes }) =>
    h(
      "tr",
      {},
      h("td", {}, dateText(date)),
      ...[numberText(games), numberText(players), store_bytes === null ? "–" : sizeText(store_bytes)].map(
        (value) => h("td", {}, value),
      ),
    );
  const head = h("tr", {}, ...columns.map((key) => h("th", { scope: "col" }, t(key))));
  return [
    growth && h("p", "growth", t("adminGrowth", { size: growth })),
    h("table", {}, h("thead", {}, head), h("tbody", {}, ...counted.reverse().map(line))),
  ];
}
