/**
 * The day's own panel: the way into its deal or, once played, the result; and the time that is left.
 * @import { Feed } from "./feed.js"
 * @import { Entry } from "./types.js"
 * @import { App } from "../../ui/app.js"
 */

import { clockText, locale } from "../../text.js";
import { noteArchiveDeal } from "../../ui/archive-deal.js";
import { face } from "../../ui/cards.js";
import { whenText } from "../../ui/deadlines.js";
import { rulesText } from "../../ui/deal.js";
import { button, h, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { playedBefore } from "../../ui/lost-player.js";
import { newcomer } from "../../ui/newcomer.js";
import { redraws } from "../../ui/redraw.js";
import { howToPlay, layoutRows, scoreHeading, suspectNote } from "../../ui/rounds/panel.js";
import { passOn } from "../../ui/sharing.js";
import { loginInstead, playingAs } from "../../ui/sites.js";
import { toPuzzles } from "../../ui/to-puzzles.js";
import { dateText } from "./archive.js";
import { isPast, titleOf, wordsFor } from "./period.js";
import { shareText } from "./share.js";

/**
 * @param {App} app @param {Feed} feed @param {HTMLElement} screen
 * @param {(entry: Entry) => void} review
 * @param {() => Promise<void>} admit joins the club that the player came by
 */
export function dealView(app, feed, screen, review, admit) {
  const { api } = app;
  const t = wordsFor(feed.day);
  const login = loginInstead(app, app.site, `${feed.day.site}/daily`);
  const body = h("div");
  const redraw = redraws(body);
  const standing = h("p", "standing");
  const clock = h("p", { class: "turning", role: "timer" });

  const { field: nameField, signIn } = newcomer(app);

  function tags() {
    const { difficulty } = feed.day;
    return h("p", "tags", h("span", {}, t(`difficulty_${difficulty}`)), h("span", {}, rulesText(feed.day)));
  }

  /** @param {boolean} begun */
  function invitation(begun) {
    const start = async () => {
      await signIn();
      // A club that cannot be joined is no reason to miss the day.
      await admit().catch(app.report);
      await feed.play(await feed.claimAttempt());
    };
    return [
      h("div", "hand fanned", ...["KS", "QH", "AC"].map(face)),
      h("h2", {}, t("dailyPitch")),
      tags(),
      h("p", "terms", t("dailyTerms")),
      login ??
        form(app, start, nameField(), submit("start", t(begun ? "dailyResume" : "dailyStart"), "primary")).el,
      playingAs(app),
      !begun &&
        !login &&
        !feed.day.you?.stats.played &&
        playedBefore(app, screen, t("dailyElsewhere"), { screen: "daily" }),
      howToPlay(feed.day),
    ];
  }

  /** @param {Entry} entry */
  function result(entry) {
    const share = () => {
      const text = shareText(feed.day, entry, app.link(`${feed.day.site}/daily`));
      return passOn(app, screen, text, t("dailyShare"), t("dailyCopied"));
    };
    const study = button("review", t("dailyReview"), () => review(entry));
    return [
      scoreHeading(entry, feed.day.players),
      standing,
      suspectNote(entry),
      layoutRows(entry),
      h("div", "row", entry.race && study, button("share", t("dailyShare"), share, "primary")),
      toPuzzles(app),
    ];
  }

  /** @param {Entry | undefined} winner */
  function replays(winner) {
    if (app.locked) return [];
    const { seed, game, rules, date } = feed.day;
    const title = `${titleOf(feed.day)} · ${dateText(date)}`;
    const noteDeal = () => seed && noteArchiveDeal({ seed, date, title, site: app.site?.site });
    const replay = async () => {
      noteDeal();
      await signIn();
      const { code } = await api.call("POST", "races", { seed, game, rules });
      app.go({ screen: "race", code, start: true });
    };
    const ghost = () => {
      noteDeal();
      app.go({ screen: "challenge", game: `${winner?.race}/${winner?.id}` });
    };
    const ways = [
      winner?.race && button("ghost", t("dailyGhost"), ghost),
      submit("replay", t("dailyReplay"), "primary"),
    ];
    return [
      seed && (login ?? form(app, replay, nameField(), h("div", "row", ...ways)).el),
      button("today", t("dailyToday"), () => app.go({ screen: "daily" })),
    ];
  }

  /** The top of the first page, remembered while other pages are read. @type {Entry | undefined} */
  let winner;

  function update() {
    const { seed, you, players, page, leaderboard, club } = feed.day;
    const past = isPast(feed.day);
    const phase = you?.attempt?.phase;
    if (page === 1) winner = leaderboard[0];
    const { entry } = feed;
    if (entry) {
      const [time, place] = [clockText(entry.time_ms, true), you?.entry?.place];
      const values = { time, place, players: players.toLocaleString(locale()), name: club?.name };
      write(standing, place ? t(club ? "dailyPlaceInClub" : "dailyPlace", values) : time);
    }
    const begun = phase === "countdown" || phase === "running";
    const facts = [
      past,
      seed,
      past && winner?.race,
      entry?.race,
      entry?.suspect,
      players > 1,
      begun,
      phase === "finished",
      Boolean(you),
    ];
    redraw(facts, () => {
      if (entry) return [...result(entry), ...(past ? replays(winner) : [])];
      if (past)
        return [
          h("h2", {}, t("dailyPast")),
          tags(),
          !app.locked && h("p", "terms", t("dailyPastTerms")),
          ...replays(winner),
        ];
      if (phase !== "finished") return invitation(begun);
      return [h("h2", {}, t("dailyUnlisted")), h("p", "terms", t("dailyUnlistedWhy"))];
    });
    tick();
  }

  function tick() {
    const { every, seed, ends_at, opens_at } = feed.day;
    const until = feed.closed ? opens_at : ends_at;
    const key = feed.closed ? "dailyOpens" : feed.entry ? "dailyNext" : "dailyEnds";
    const time =
      every === "week"
        ? whenText(until, "long", feed.now)
        : new Date(until).toLocaleTimeString(locale(), { timeStyle: "short" });
    clock.hidden = Boolean(seed);
    if (!seed) write(clock, t(key, { left: clockText(Math.max(0, until - feed.now)), time }));
  }

  return { el: h("section", "panel offer", body, clock), update, tick };
}
