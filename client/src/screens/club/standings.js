/**
 * A month's standings, and the champions of the months before.
 * @import { View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { Standing } from "./types.js"
 */

import { t } from "#words/club";
import { ask } from "../../ui/dialog.js";
import { button, h, set, write } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { asking, keyed, monthText, namesText, numberText, stepper } from "./parts.js";
import { showVersus } from "./versus.js";

const ROWS_SHOWN = 10;
const CHAMPIONS_SHOWN = 3;
const RULES = /** @type {const} */ (["Games", "Points", "Best", "None", "Provisional", "Improved"]);

/** @param {string} month @param {number} by */
function monthAfter(month, by) {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + by);
  return date.toISOString().slice(0, 7);
}

/** "" if the month has nobody. @param {Feed} feed @param {string} month */
function improvedText(feed, month) {
  const found = feed.club.improved.filter((one) => one.month === month);
  return found.length
    ? t("clubImproved", { names: namesText(found.map(feed.nameOf)), n: found[0].gain })
    : "";
}

/** What has become of last month's title, during this month's first week. @param {Feed} feed */
function titleText({ club, thisMonth, nameOf }) {
  const last = monthAfter(thisMonth, -1);
  const names = club.champions.filter(({ month }) => month === last).map(nameOf);
  const month = monthText(last);
  if (club.champion_due) return t("clubChampionDue", { month });
  const isNews = names.length && club.daily.date < `${thisMonth}-08`;
  return isNews ? t("clubChampionIs", { month, names: namesText(names), n: names.length }) : "";
}

/** A button that shows the rest of a list, and hides it again. @param {string} action @param {number} shown @param {() => void} update */
function expander(action, shown, update) {
  let all = false;
  const toggle = () => {
    all = !all;
    update();
  };
  const el = button(action, "", toggle, "plain");
  return {
    el,
    /** Returns how many to draw. @param {number} length */
    show(length) {
      set(el, { hidden: length <= shown, "aria-expanded": `${all}` });
      write(el, all ? t("clubFewer") : t("clubAll", { n: numberText(length) }));
      return all ? length : shown;
    },
  };
}

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function standingsView(feed, screen) {
  const heading = h("h2", { "aria-live": "polite" });
  const months = stepper("month", heading, (by) => feed.turnTo({ month: monthAfter(feed.club.month, by) }));
  const columns = /** @type {const} */ (["Place", "Member", "Played", "Wins", "Points"]);
  const head = h("tr", {}, ...columns.map((key) => h("th", { scope: "col" }, t(`clubColumn${key}`))));
  const body = h("tbody");
  const table = h("table", {}, h("thead", {}, head), body);
  const redraw = redraws(body);
  const [empty, provisional] = [h("p", "vacant"), h("small", {}, `* ${t("clubProvisional")}`)];
  const more = expander("all-standings", ROWS_SHOWN, update);
  const explain = () =>
    ask(screen, t("clubHow"), h("div", "stack", ...RULES.map((key) => h("p", {}, t(`clubHow${key}`)))));
  const foot = h("div", "heading", button("points", t("clubHowTo"), explain, "plain"), more.el);

  const crowned = h("p", { class: "crowned", role: "status" });
  const improved = h("p", "improved");
  const versus = asking(feed, (/** @type {Standing} */ one) => showVersus(feed, screen, one));

  /** @param {Standing} one */
  function row(one) {
    const own = one.id === feed.club.you?.id;
    const opens = feed.isMember && !own;
    const name = opens
      ? h(
          "button",
          { type: "button", class: "name", dir: "auto", "data-action": "versus", "data-key": one.id },
          one.name,
        )
      : h("bdi", "name", one.name);
    return h(
      "tr",
      {
        "data-you": own,
        "data-place": one.place,
        "aria-current": own && "true",
        onclick: opens && (() => versus(one)),
      },
      h("td", {}, h("span", "medal", numberText(one.place))),
      h("th", { scope: "row" }, name),
      h("td", {}, `${one.played}`),
      h("td", {}, `${one.wins}`),
      h("td", "points", numberText(one.points), one.provisional && h("i", {}, "*")),
    );
  }

  function update() {
    const { month, standings, champions, daily, you } = feed.club;
    const { thisMonth } = feed;
    // On the first of a month, the last one may have games but no champion yet.
    const isEarly = feed.club.champion_due || daily.date.endsWith("-01") || daily.date < thisMonth;
    const recent = isEarly ? monthAfter(thisMonth, -1) : thisMonth;
    const [earliest] = [recent, ...champions.map((one) => one.month)].sort();
    months.show(month <= earliest, month >= thisMonth);
    write(heading, monthText(month));
    const count = more.show(standings.length);
    const rows = standings
      .filter(({ id }, i) => i < count || id === you?.id)
      .map((one) => ({ ...one, name: feed.nameOf(one) }));
    redraw([rows, you], () => rows.map(row));
    table.hidden = !rows.length;
    write(empty, rows.length ? "" : t(month < thisMonth ? "clubNoPointsThen" : "clubNoPoints"));
    write(crowned, titleText(feed));
    crowned.hidden = !crowned.textContent;
    write(improved, improvedText(feed, month));
    improved.hidden = !improved.textContent;
    provisional.hidden = !rows.some((one) => one.provisional);
  }

  return {
    el: h("section", "panel month", months.el, crowned, table, empty, improved, provisional, foot),
    update,
  };
}

/** @param {Feed} feed @param {HTMLElement} standings where a chosen month shows @returns {View} */
export function championsView(feed, standings) {
  const list = h("ul", "entries");
  const redraw = redraws(list);
  const more = expander("all-champions", CHAMPIONS_SHOWN, update);
  const el = h("section", "panel champions", h("h2", {}, t("clubChampions")), list, more.el);

  /** @param {string} month */
  async function showMonth(month) {
    await feed.turnTo({ month });
    standings.scrollIntoView({ block: "nearest" });
  }

  function update() {
    const { champions } = feed.club;
    const months = [...new Set(champions.map(({ month }) => month))].sort().reverse();
    const rows = months.slice(0, more.show(months.length)).map((month) => {
      const winners = champions.filter((one) => one.month === month);
      return {
        month,
        names: namesText(winners.map(feed.nameOf)),
        points: winners[0].points,
        improved: improvedText(feed, month),
      };
    });
    el.hidden = !rows.length;
    redraw(rows, () =>
      rows.map(({ month, names, points, improved }) => {
        const about = `${monthText(month)} · ${t("clubPoints", { n: numberText(points) })}`;
        const label = h(
          "span",
          {},
          h("b", {}, names),
          h("small", {}, about),
          improved && h("small", {}, improved),
        );
        return h(
          "li",
          {},
          keyed(month, "champion", label, () => showMonth(month), "entry"),
        );
      }),
    );
  }

  return { el, update };
}
