/**
 * For a reader who is not a member: joining, saying which member they are, and taking a place back.
 * @import { Route, View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { Member } from "./types.js"
 */

import { t } from "#words/club";
import { whenText } from "../../ui/deadlines.js";
import { limitText } from "../../ui/deal.js";
import { ask } from "../../ui/dialog.js";
import { button, h, write } from "../../ui/dom.js";
import { playedBefore } from "../../ui/lost-player.js";
import { redraws } from "../../ui/redraw.js";
import { howToPlay } from "../../ui/rounds/panel.js";
import { titleOf } from "../../ui/rounds/title.js";
import { nameForm } from "../../ui/welcome.js";
import { asking, dayText, folded, keyed, memberList } from "./parts.js";
import { raceText } from "./playing.js";

const NAMES_SHOWN = 8;

/**
 * Ask the reader whether they are this member, and if so claim the place.
 * @param {Feed} feed @param {HTMLElement} screen @param {Member} member
 */
export function askToClaim(feed, screen, member) {
  const { api } = feed.app;
  const name = feed.nameOf(member);
  const claim = asking(feed, async () => {
    if (!api.player) await api.register(member.name);
    await feed.change("POST", "club/claims", { member: member.id });
  });
  const about = h(
    "div",
    "stack",
    h("p", {}, t("clubClaimAbout", { name })),
    member.id === feed.club.owner && h("p", {}, t("clubClaimOwner")),
    h("small", {}, t("clubClaimLeaves")),
  );
  return ask(screen, t("clubClaimTitle", { name }), about, [t("clubClaim"), claim]);
}

/**
 * @param {Feed} feed @param {HTMLElement} screen @param {Route<"club">} route @param {Route<"race" | "round">} [game] the one that the link invites to
 * @returns {View & {startsRound(): boolean}}
 */
export function doorView(feed, screen, route, game) {
  const { app } = feed;
  const pitch = h("p", "lead lines");
  const form = nameForm(app, "join", t("join"), enter);
  const joiner = /** @type {HTMLElement} */ (form.el.querySelector("[data-action=join]"));
  const terms = h("div", "stack terms");
  const redrawTerms = redraws(terms);
  const closed = h("p", { role: "status" }, t("error_club_closed"));
  const asGuest = game && button("guest", "", () => app.go(game), "plain");
  const newcomer = h("div", "stack", pitch, form.el, terms, closed, asGuest);
  const members = memberList(feed, "chips", NAMES_SHOWN, (member) =>
    keyed(member.id, "claim", h("bdi", "name", feed.nameOf(member)), () => askToClaim(feed, screen, member)),
  );
  const here = /** @type {const} */ ({ screen: "club", club: feed.key, invited: route.invited });
  const before = !app.signed && !app.name && playedBefore(app, screen, t("clubBefore"), here);
  const lost = h("div", "stack parted", h("h2", "minor", t("clubAlready")), members.el, before);
  const outside = h("div", "stack");
  const redraw = redraws(outside);
  const el = h("div", "stack", outside, newcomer, lost);

  /** True while a press of "Join and play" is being answered. A place that comes by a claim starts nothing. */
  let startsRound = false;

  /** The round that the link invites to, if the reader can still play it. */
  const playable = () =>
    feed.club.rounds.find((one) => one.code === game?.code && !one.closed && !one.played);

  async function join() {
    startsRound = Boolean(playable());
    await feed.join().catch((error) => {
      startsRound = false;
      throw error;
    });
    app.say(t("clubJoined", feed.club));
  }

  /** Someone on a new phone types their usual name, and would start again beside their old self. */
  async function enter() {
    const { owner, members, you } = feed.club;
    const { id, name = "" } = app.api.player ?? {};
    const namesake = owner && members.find((one) => one.id !== id && folded(one.name) === folded(name));
    // Someone who was invited after a race has just played beside their namesake.
    if (!namesake || you?.invited) return join();
    const dialog = askToClaim(feed, screen, namesake);
    const joinAnyway = () => {
      dialog.close();
      asking(feed, join)();
    };
    dialog.buttons.before(button("namesake", t("clubNamesake", { name }), joinAnyway));
  }

  const takeBack = asking(feed, async () => {
    await feed.change("POST", "club/take-back");
    app.say(t("clubTakenBack"));
  });

  function update() {
    const { you, owner, claims, transfers, member_count } = feed.club;
    const claiming = claims.some(({ player }) => player.id === you?.id);
    const moved = transfers.find(({ old }) => old.id === you?.id);
    newcomer.hidden = Boolean(claiming || you?.removed || you?.moved);
    lost.hidden = Boolean(claiming || you?.removed || moved || !owner || !member_count);
    outside.hidden = !(you?.removed || you?.moved);
    el.hidden = feed.isMember || (newcomer.hidden && lost.hidden && outside.hidden);
    const { name, open, race, now } = feed.club;
    const round = playable();
    const isLive = round || (race && race === game?.code);
    const by = round && t("clubPlayBy", { when: whenText(round.closes_at, "long", now) });
    write(
      pitch,
      round ? [titleOf(round), by].filter(Boolean).join("\n") : raceText(feed) || t("clubWelcome"),
    );
    write(joiner, game ? t(isLive ? "clubJoinPlay" : "clubJoinNamed", { name }) : t("join"));
    if (asGuest) write(asGuest, t(isLive ? "clubAsGuest" : "clubOnlyLook"));
    terms.hidden = !(round && open);
    redrawTerms([round?.options], () =>
      round
        ? [
            h("small", {}, t("clubOneAttempt", { limit: limitText(round.options.time_limit) })),
            howToPlay(round.options),
          ]
        : [],
    );
    form.el.hidden = !open;
    closed.hidden = open;
    members.update();
    redraw([you, moved], () => {
      if (!moved) return [h("p", "lead", t(you?.removed ? "error_club_removed" : "clubMoved"))];
      const facts = { name: moved.confirmed_by.name, day: dayText(moved.at), until: dayText(moved.until) };
      return [
        h("p", "lead", t("clubMoved")),
        h("p", {}, t(moved.confirmed_by.id === you?.id ? "clubMovedAboutOwn" : "clubMovedAbout", facts)),
        button("take-back", t("clubTakeBack"), takeBack, "primary"),
      ];
    });
  }

  return { el, update, startsRound: () => startsRound };
}
