/**
 * A club's page: the way in, what can be played now, the standings and the past games.
 * Each view keeps its elements and redraws only what has changed, so that news never disturbs the reader.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/club";
import { explain } from "../../text.js";
import { invite } from "../../ui/club/invite.js";
import { button, h, set, write } from "../../ui/dom.js";
import { waitFor } from "../../ui/slow.js";
import { chatNote } from "./chat.js";
import { dealView } from "./deal.js";
import { doorView } from "./door.js";
import { Feed } from "./feed.js";
import { gamesView, lastDealView } from "./games.js";
import { makeScreen } from "./make.js";
import { membersView } from "./members.js";
import { noticesView } from "./notices.js";
import { mainThing, raceView, waitingView } from "./playing.js";
import { remindersView } from "./reminders.js";
import { championsView, standingsView } from "./standings.js";

/** Whether the key is from a link that someone passed on, and not from a site's own attribute. @param {App} app */
const cameByLink = ({ api }) =>
  location.href.startsWith(new URL("club", api.server).href) ||
  [location.href, document.referrer].some((address) => /lucie(=|%3D)club/i.test(address));

/** Without a key, this is where one makes a club. @param {App} app @param {Route<"club">} route */
export const clubhouseScreen = (app, route) =>
  route.club ? clubScreen(app, route, route.club, !cameByLink(app)) : makeScreen(app);

/** The game that a member's link leads on to. @param {Route<"club">} route @returns {Route<"race" | "round"> | undefined} */
function gameOf({ invited }) {
  const [screen, code] = invited?.split("=") ?? [];
  return code && (screen === "race" || screen === "round") ? { screen, code } : undefined;
}

/** @param {App} app @param {Route<"club">} route @param {string} key @param {boolean} trusted the key needs no check */
async function clubScreen(app, route, key, trusted) {
  const feed = new Feed(app, key, !trusted);
  try {
    await waitFor(app, feed.read());
  } catch (error) {
    return showBadLink(app, /** @type {Refusal} */ (error), () =>
      clubScreen(app, route, key, true).catch(app.report),
    );
  }
  if (app.signal.aborted) return;
  if (feed.key !== key) app.amend({ club: feed.key });
  const game = gameOf(route);
  if (game && feed.isMember) return app.go(game, { replace: true });

  const el = h("div", "screen clubhouse");
  const title = h("h1", { dir: "auto" });
  const home = button("new", t("toStart"), () => app.go({ screen: "start" }));
  const inviter = button("invite", t("clubInvite"), () => invite(app, el, feed.club));
  const temporary = h("p", "warning");
  const [door, race, notices] = [doorView(feed, el, route, game), raceView(feed, el), noticesView(feed, el)];
  const [waiting, standings, games] = [waitingView(feed, el), standingsView(feed, el), gamesView(feed)];
  const [champions, members] = [championsView(feed, standings.el), membersView(feed, el)];
  const deal = dealView(feed, el, () => mainThing(feed) === "deal");
  const last = lastDealView(feed);
  const [chat, reminders] = [chatNote(feed, el), remindersView(feed, el)];
  const playing = h("section", "panel", door.el, last.el, race.el, deal.el, notices.el, waiting.el);
  const sheet = h(
    "div",
    "clubsheet",
    h("header", {}, home, title, inviter),
    h("div", "stack", playing, chat.el, temporary, reminders.el, members.el),
    h("div", "stack", standings.el, champions.el, games.el),
  );
  el.append(sheet);
  keepScroll(sheet, app.signal);

  const views = [
    door,
    last,
    race,
    deal,
    notices,
    waiting,
    chat,
    reminders,
    standings,
    champions,
    games,
    members,
  ];
  feed.onChange = () => {
    if (game && feed.isMember)
      return app.go(
        { ...game, ...(door.startsRound() && { start: true }), notice: t("clubJoined", feed.club) },
        { replace: true },
      );
    write(set(title, { "data-long": /[^\s-]{9}/u.test(feed.club.name) }), feed.club.name);
    inviter.hidden = !feed.isMember;
    write(temporary, t("clubTemporary") + (feed.isOwner ? ` ${t("clubTemporaryCure")}` : ""));
    temporary.hidden = !(feed.club.temporary && feed.isMember);
    for (const view of views) view.update();
  };
  feed.onChange();
  app.show(el);
  feed.follow();
}

/** A review takes this screen off the page for a while, and a browser then forgets how far it was scrolled. @param {HTMLElement} sheet @param {AbortSignal} signal */
function keepScroll(sheet, signal) {
  let top = 0;
  sheet.addEventListener("scroll", () => {
    top = sheet.scrollTop;
  });
  const observer = new ResizeObserver(() => sheet.scrollTop || sheet.scrollTo(0, top));
  observer.observe(sheet);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * A refusal that is not about the link is thrown again.
 * @param {App} app @param {Refusal} refusal @param {() => void} anyway opens the key as it stands
 */
function showBadLink(app, refusal, anyway) {
  const { code, reason } = refusal;
  if (reason !== "bad_club" && reason !== "club_link") throw refusal;
  const message = explain(refusal);
  const panel = h(
    "div",
    "panel dialog",
    h("h2", {}, t("clubNotFound")),
    h("p", { role: "alert" }, message),
    button("new", t("toStart"), () => app.go({ screen: "start", club: null }), "primary"),
    reason === "club_link" && button("anyway", t("clubAnyway"), anyway, "plain"),
  );
  app.show(h("div", "screen middle", panel));
  app.emit("error", { code, message });
}
