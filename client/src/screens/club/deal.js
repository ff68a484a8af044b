/**
 * The round of the club's schedule: how it stands, who has yet to play, and a digest for the group's chat.
 * @import { View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { OpenRound } from "./types.js"
 */

import { t } from "#words/club";
import { clubLink } from "../../net/invitation.js";
import { isolated } from "../../text.js";
import { whenText } from "../../ui/deadlines.js";
import { button, h } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { titleOf } from "../../ui/rounds/title.js";
import { passOn } from "../../ui/sharing.js";
import { monthText, namesText } from "./parts.js";

const NAMED_ON_PAGE = 5;
const NAMED_IN_DIGEST = 12;

/** The best so far. Equals share a place. @param {Feed} feed @param {OpenRound} round */
const leadersOf = ({ nameOf }, { leaders }) =>
  leaders.map((one) => ({
    place: 1 + leaders.findIndex(({ home, time_ms }) => home === one.home && time_ms === one.time_ms),
    name: nameOf(one),
    score: t("dailyScore", { n: one.home }),
  }));

/** @param {ReturnType<typeof leadersOf>[number]} leader */
const leaderRow = ({ place, name, score }) =>
  h("li", { "data-place": place }, h("span", "medal", `${place}`), h("bdi", {}, name), h("span", {}, score));

/** @param {Feed} feed @param {OpenRound} round @param {number} most @param {string} [you] is named first, as "you" */
export function awaitedText({ club, nameOf }, { waiting_for, players }, most, you) {
  if (!waiting_for.length) return t("clubAllPlayed");
  const others = waiting_for.filter(({ id }) => id !== you).map(nameOf);
  const names = others.length < waiting_for.length ? [t("clubYouInList"), ...others] : others;
  // The server lists no more than 100.
  const count = names.length < 100 ? names.length : club.member_count - players;
  return t("clubYetToPlay", { names: namesText(names, most, count) });
}

/** @param {Feed} feed @param {OpenRound} round */
function digest(feed, round) {
  const { name, standings, month, now } = feed.club;
  // The readers may be in other time zones.
  const when = whenText(round.closes_at, "long", now, { timeZoneName: "short" });
  const rows = standings
    .slice(0, 3)
    .map((one) => t("clubDigestPoints", { place: one.place, name: feed.nameOf(one), n: one.points }));
  const lines = [
    `${isolated(name)} · ${titleOf(round)}`,
    t("clubPlayBy", { when }),
    ...leadersOf(feed, round).map((one) => t("clubDigestLeader", one)),
    awaitedText(feed, round, NAMED_IN_DIGEST),
    rows.length && t("clubDigestTable", { month: monthText(month), rows: rows.join(" · ") }),
    feed.app.link(clubLink(feed.club, "round", round.code)),
  ];
  return lines.filter(Boolean).join("\n");
}

/** @param {Feed} feed @param {HTMLElement} screen @param {() => boolean} leads whether Play is the page's main button @returns {View} */
export function dealView(feed, screen, leads) {
  const { app } = feed;
  const el = h("div", "stack regular");
  const redraw = redraws(el);
  const tell = () =>
    feed.deal && passOn(app, screen, digest(feed, feed.deal), t("tell"), t("clubDigestCopied"));

  /** @param {OpenRound} round */
  function draw(round) {
    const { you, member_count, now } = feed.club;
    const open = () => app.go({ screen: "round", code: round.code });
    const company = member_count > 1;
    return [
      h(
        "hgroup",
        {},
        h("h2", { class: "lead", dir: "auto" }, titleOf(round)),
        h("p", {}, t("clubPlayBy", { when: whenText(round.closes_at, "long", now) })),
      ),
      round.leaders.length > 0 && h("ol", "leaders", ...leadersOf(feed, round).map(leaderRow)),
      company && h("small", "awaited", awaitedText(feed, round, NAMED_ON_PAGE, you?.id)),
      h(
        "div",
        "row",
        button("deal", t(round.played ? "clubResults" : "clubPlay"), open, leads() ? "primary" : ""),
        company && button("digest", t("tell"), tell),
      ),
    ];
  }

  function update() {
    const { deal } = feed;
    el.hidden = !(deal && feed.isMember);
    redraw([deal, feed.club.member_count, leads()], () => (deal ? draw(deal) : []));
  }

  return { el, update };
}
