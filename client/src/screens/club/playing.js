/**
 * What a club can play now: its race, its open rounds and the daily.
 * @import { Options } from "../../game/types.js"
 * @import { Route, View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { OpenRound } from "./types.js"
 */

import { t } from "#words/club";
import { invite } from "../../ui/club/invite.js";
import { whenText } from "../../ui/deadlines.js";
import { button, h, set, write } from "../../ui/dom.js";
import { askNewRace } from "../../ui/new-race.js";
import { redraws } from "../../ui/redraw.js";
import { titleOf } from "../../ui/rounds/title.js";
import { awaitedText } from "./deal.js";
import { keyed, namesText, numberText } from "./parts.js";

/** Who waits or plays in the club's race, or "" if there is nothing to join. @param {Feed} feed */
export function raceText({ club: { lobby, you }, nameOf }) {
  if (!lobby) return "";
  const others = lobby.present.filter(({ id }) => id !== you?.id).map(nameOf);
  const waiting = lobby.phase === "lobby";
  if (!others.length) return waiting ? "" : t("clubUnderWay");
  const key = /** @type {const} */ (
    `club${waiting ? "Waiting" : "Racing"}_${others.length > 1 ? "many" : "one"}`
  );
  return t(key, { names: namesText(others) });
}

/** @param {Feed} feed @param {HTMLElement} screen */
function askToRace(feed, screen) {
  const { app } = feed;
  /** If somebody else was quicker, the server answers with their lobby. @param {Partial<Options>} options */
  async function now(options) {
    const open = feed.club.race;
    const { code } = await app.api.call("POST", `club/race?${feed.query}`, options, app.api.player?.token);
    const unused = code === open && Object.keys(options).length;
    app.go({ screen: "race", code, notice: unused ? t("clubOwnOptions") : "" });
  }
  askNewRace(app, screen, { now, club: feed.key });
}

/** What the page's main button does. @param {Feed} feed */
export function mainThing(feed) {
  if (raceText(feed)) return "join";
  if (feed.club.member_count < 2) return "invite";
  return feed.deal && !feed.deal.played ? "deal" : "race";
}

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function raceView(feed, screen) {
  const { app } = feed;
  const status = h("p", { class: "lead", role: "status" });
  const inviter = button(
    "invite-first",
    t("clubInviteFirst"),
    () => invite(app, screen, feed.club),
    "primary",
  );
  const askWhen = () => askToRace(feed, screen);
  const main = button(
    "race",
    "",
    () => (raceText(feed) ? app.go({ screen: "race", code: `${feed.club.race}` }) : askWhen()),
    "primary",
  );
  const later = button("later", t("clubLater"), askWhen, "plain");
  const el = h("div", "stack", status, inviter, main, later);

  function update() {
    const who = raceText(feed);
    const first = mainThing(feed);
    const alone = first === "invite";
    // Beside a regular deal, a race that nobody waits for is only a row in the list.
    el.hidden = !feed.isMember || Boolean(feed.deal && !who && !alone);
    main.hidden = Boolean(feed.deal && !who);
    write(status, who || t(alone ? "clubAlone" : "clubNobodyWaits"));
    write(main, t(who ? "clubJoinRace" : "clubStartRace"));
    const look = alone ? "button" : "button primary";
    set(main, { class: look, part: look });
    inviter.hidden = !alone;
    later.hidden = !who;
  }

  return { el, update };
}

/** The other open rounds, and the daily. @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function waitingView(feed, screen) {
  const el = h("ul", "entries waiting");
  const redraw = redraws(el);

  /** @param {string} title @param {string} about @param {boolean} open for the reader to play @param {Route} route */
  function entry(title, about, open, route) {
    const label = t(open ? "clubPlay" : "clubResults");
    const way = keyed("code" in route ? route.code : "", route.screen, label, () => feed.app.go(route));
    return h(
      "li",
      { class: "entry", "data-open": open },
      h("span", {}, h("b", { dir: "auto" }, title), h("small", {}, about)),
      set(way, { "aria-label": `${label}: ${title}` }),
    );
  }

  /** @param {number} players */
  const playedText = (players) =>
    t("clubPlayed", { n: numberText(players), of: numberText(feed.club.member_count) });

  /** @param {OpenRound} round */
  function roundEntry(round) {
    const { code, closes_at, closed, players, played, waiting_for } = round;
    const title = titleOf(round);
    const when = closed
      ? t("clubClosing")
      : t("clubPlayBy", { when: whenText(closes_at, "short", feed.club.now) });
    const awaited =
      players && waiting_for.length && !closed && awaitedText(feed, round, 3, feed.club.you?.id);
    const about = [title && when, playedText(players), awaited].filter(Boolean).join(" · ");
    return entry(title ?? when, about, !played && !closed, { screen: "round", code });
  }

  const raceEntry = () =>
    h(
      "li",
      "entry",
      h("span", {}, h("b", {}, t("clubRaceNow")), h("small", {}, t("clubNobodyWaits"))),
      button("race", t("clubStartRace"), () => askToRace(feed, screen)),
    );

  function dailyEntry() {
    const { leader, players, played } = feed.club.daily;
    const about = leader
      ? `${t("clubLeads", { name: feed.nameOf(leader), n: leader.home })} · ${playedText(players)}`
      : t("clubDailyUnplayed");
    return entry(t("clubDaily"), about, !played, { screen: "daily" });
  }

  function update() {
    const { rounds, daily, member_count } = feed.club;
    el.hidden = !feed.isMember;
    const others = rounds.filter((round) => round !== feed.deal);
    const ordered = others.sort((a, b) => +a.played - +b.played || a.closes_at - b.closes_at);
    const withRace = Boolean(feed.deal) && !raceText(feed);
    redraw([ordered, daily, member_count, withRace], () => [
      ...ordered.map(roundEntry),
      dailyEntry(),
      withRace && raceEntry(),
    ]);
  }

  return { el, update };
}
