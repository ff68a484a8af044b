/**
 * The daily's page: the day's deal or your result, your statistics, and the leaderboard.
 * @import { Entry } from "./types.js"
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { button, h } from "../../ui/dom.js";
import { more } from "../../ui/more.js";
import { leaderboardView } from "../../ui/rounds/leaderboard.js";
import { waitFor } from "../../ui/slow.js";
import { countWaiting } from "../../ui/waiting-games.js";
import { dateText, openArchive } from "./archive.js";
import { botsView } from "./bots.js";
import { clubsView } from "./clubs.js";
import { dealView } from "./deal.js";
import { Feed } from "./feed.js";
import { fieldView } from "./field.js";
import { cameByLink, readDate, showBadLink } from "./links.js";
import { Offers } from "./offers.js";
import { titleOf, wordsFor } from "./period.js";
import { statsView } from "./stats.js";

/** A site's daily has none. */
const NO_CLUBS = { el: null, make: null, update() {}, async admit() {} };

/** @param {App} app @param {Route<"daily">} route @param {boolean} trusted the club's key needs no check */
export async function dailyScreen(app, route, trusted = !cameByLink(app)) {
  const [offers, club] = [new Offers(app.api), app.site ? null : (route.club ?? null)];
  const feed = new Feed(app, club, !trusted && !offers.has(club));
  try {
    if (route.date) feed.date = readDate(route.date);
    await waitFor(app, feed.read(), t("dailyWaiting"));
  } catch (error) {
    const anyway = () => dailyScreen(app, route, true).catch(app.report);
    return showBadLink(app, /** @type {Refusal} */ (error), anyway);
  }
  if (app.signal.aborted) return;
  if (!trusted && feed.club !== club) app.amend({ club: feed.club });
  offers.noteInvitation(feed.day.club);
  const { date, you } = feed.day;
  if (you?.attempt && ["countdown", "running"].includes(you.attempt.phase))
    return feed.play(you.attempt.code);

  const el = h("div", "screen daily");
  /** @param {Entry} entry */
  const review = ({ race, id, name }) => app.review(`${race}`, id, name);
  const clubs = app.site ? NO_CLUBS : clubsView(app, feed, el, offers);
  const deal = dealView(app, feed, el, review, clubs.admit);
  const [stats, board, field] = [statsView(feed), leaderboardView(feed, review), fieldView(feed)];
  const bots = botsView(feed);
  const archive = button("archive", t("archive"), () => openArchive(app, el, feed.day));
  el.append(
    h(
      "div",
      "broadsheet",
      h(
        "header",
        {},
        h(
          "div",
          {},
          h("h1", {}, titleOf(feed.day)),
          h("p", {}, wordsFor(feed.day)("dailyDate", { date: dateText(date) })),
        ),
        h(
          "div",
          "row",
          button("new", t("dailyHome"), () => app.go({ screen: "start" })),
          !clubs.make && archive,
          app.locked && button("learn", t("toLearn"), () => app.go({ screen: "learn" })),
          (app.api.player || app.api.standIn.player || app.name || countWaiting(app) > 0) &&
            button("profile", t("dailyProfile"), () => app.go({ screen: "profile" })),
        ),
      ),
      h("div", "column", deal.el, stats.el),
      h(
        "section",
        "panel ranking",
        h("h2", {}, t("leaderboard")),
        clubs.el,
        board.el,
        bots.el,
        field.el,
        clubs.make && more(archive, clubs.make),
      ),
    ),
  );

  feed.onChange = () => {
    if (feed.day.date !== date) return app.go({ ...route, club: feed.club });
    for (const view of [deal, stats, clubs, board, bots, field]) view.update();
  };
  feed.onChange();
  app.show(el);
  feed.follow();
  const clock = setInterval(deal.tick, 250);
  app.signal.addEventListener("abort", () => clearInterval(clock));
  await clubs.admit().catch(app.report);
}
