/**
 * The club's past games, a page at a time. Each opens to its results, and a name there to that run's review.
 * @import { Route, View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { Game, Result } from "./types.js"
 */

import { t } from "#words/club";
import { clockText } from "../../text.js";
import { button, h, set, write } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { titleOf } from "../../ui/rounds/title.js";
import { dayText, keyed, namesText, numberText, stepper } from "./parts.js";

/** A code is null once its game has expired, so it cannot tell games apart. @param {Game} game */
const keyOf = ({ kind, ended_at }) => `${kind} ${ended_at}`;

const WEEK = 7 * 86_400_000;

/** "Weekly deal · Sun 21 Feb" @param {Game} game */
function gameHeading(game) {
  const title = titleOf({ ...game, closed: true }) ?? t(game.kind === "daily" ? "clubDaily" : "clubRace");
  return [h("bdi", {}, title), ` · ${dayText(game.date ?? game.ended_at)}`];
}

/** @param {Feed} feed @param {Game} game */
const firstsOf = ({ nameOf }, { results }) => results.filter(({ place }) => place === 1).map(nameOf);

/** Who won the last regular deal, for a week. @param {Feed} feed @returns {View} */
export function lastDealView(feed) {
  const el = h("div", "entry last");
  const redraw = redraws(el);

  /** @param {Game} game */
  function draw(game) {
    const [firsts, route] = [firstsOf(feed, game), routeTo(game)];
    const values = { names: namesText(firsts), n: firsts.length };
    const outcome = t(game.players > 1 ? "clubWon" : "clubOnlyPlayer", values);
    return [
      h("span", {}, h("b", {}, outcome), h("small", {}, ...gameHeading(game))),
      route && button("last-deal", t("clubResults"), () => feed.app.go(route)),
    ];
  }

  function update() {
    const { lastDeal: game, club } = feed;
    el.hidden = !(game && feed.isMember && club.now < game.ended_at + WEEK);
    redraw([game, game && firstsOf(feed, game)], () => (game ? draw(game) : []));
  }

  return { el, update };
}

/** @param {Feed} feed @returns {View} */
export function gamesView(feed) {
  const { app } = feed;
  const [list, where] = [h("ul", "entries"), h("span")];
  const redraw = redraws(list);
  const pages = stepper("page", where, (by) => feed.turnTo({ page: feed.club.page + by }));
  const el = h("section", "panel games", h("h2", {}, t("clubGames")), list, pages.el);
  /** The key of the game whose results show. */
  let opened = "";

  /** @param {Result} result */
  function row(result) {
    const { id, review, place, home, time_ms, points } = result;
    const name = feed.nameOf(result);
    const [race, player] = review?.split("/") ?? [];
    const who = review
      ? h("button", {
          type: "button",
          "data-action": "study",
          "data-key": review,
          title: t("clubReviewOf", { name }),
          onclick: () => app.review(race, player, name),
        })
      : h("span");
    write(set(who, { class: "name", dir: "auto" }), name);
    return h(
      "tr",
      { "data-you": id === feed.club.you?.id, "data-place": place },
      h("td", {}, h("span", "medal", `${place}`)),
      h("th", { scope: "row" }, who),
      h("td", {}, `${home}`),
      h("td", {}, clockText(time_ms)),
      h("td", "points", numberText(points)),
    );
  }

  /** @param {Game} game */
  function results(game) {
    const route = routeTo(game);
    const columns = /** @type {const} */ ([
      "clubColumnPlace",
      "clubColumnMember",
      "home",
      "time",
      "clubColumnPoints",
    ]);
    const head = h("tr", {}, ...columns.map((key) => h("th", { scope: "col" }, t(key))));
    return h(
      "div",
      "opened",
      h("table", {}, h("thead", {}, head), h("tbody", {}, ...game.results.map(row))),
      h(
        "div",
        "heading",
        h("small", {}, t(game.results.some(({ review }) => review) ? "clubReviewHint" : "clubReviewsGone")),
        route && keyed(keyOf(game), "results", t("clubFullResults"), () => app.go(route), "plain"),
      ),
    );
  }

  /** @param {Game} game */
  function item(game) {
    const key = keyOf(game);
    const toggle = () => {
      opened = opened === key ? "" : key;
      update();
    };
    const names = namesText(firstsOf(feed, game));
    const outcome = game.players > 1 ? t("clubFirstOf", { names, n: numberText(game.players) }) : names;
    const label = h(
      "span",
      {},
      h("b", {}, ...gameHeading(game)),
      h("small", {}, outcome),
      game.players > 1 && !game.results.some(({ points }) => points) && h("small", {}, t("clubPointless")),
    );
    const opener = set(keyed(key, "game", label, toggle, "entry"), { "aria-expanded": `${opened === key}` });
    return h("li", {}, opener, opened === key && results(game));
  }

  function update() {
    const { games, page, pages: last, you } = feed.club;
    el.hidden = !games.length && page === 1;
    redraw([games, opened, you?.id], () => games.map(item));
    pages.el.hidden = last < 2 && page < 2;
    pages.show(page <= 1, page >= last);
    write(where, t("clubPageOf", { page: numberText(page), pages: numberText(last) }));
  }

  return { el, update };
}

/** Where a game's full results are, while they are kept. @param {Game} game @returns {Route | undefined} */
function routeTo({ race, round, date }) {
  if (race) return { screen: "race", code: race, watch: true, past: true };
  if (round) return { screen: "round", code: round };
  if (date) return { screen: "daily", date };
}
