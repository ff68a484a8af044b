/**
 * The tabs that choose whose leaderboard is shown, and the buttons under a club's tab.
 * @import { Feed } from "./feed.js"
 * @import { Offers } from "./offers.js"
 * @import { Club } from "./types.js"
 * @import { Player } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { distinctNames } from "../../game/standings.js";
import { clubForm } from "../../ui/club/form.js";
import { invite } from "../../ui/club/invite.js";
import { askToLeave, hasBeenIn, noteBeenIn } from "../../ui/club/membership.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";

/** @param {App} app @param {Feed} feed @param {HTMLElement} screen @param {Offers} offers */
export function clubsView(app, feed, screen, offers) {
  const { api } = app;
  const el = h("div", "clubs");
  const redraw = redraws(el);

  /** @param {Club} club */
  const member = ({ club }) => feed.day.you?.clubs.some((own) => own.club === club);

  /** @param {Club} club */
  async function join(club) {
    await api.call("POST", "me/clubs", { club: club.club }, api.player?.token);
    noteBeenIn(api, club.club);
  }

  /** @param {Club} club */
  async function joinAndShow(club) {
    await join(club);
    app.say(t("clubJoined", club));
    await feed.turnTo(club.club);
  }

  const offered = () => offers.clubs.filter((club) => !member(club));

  /** Join the offered clubs, as soon as there is a player to do so. */
  async function admit() {
    if (!api.player) return;
    const wanted = offered().filter((club) => !hasBeenIn(api, club.club));
    for (const club of wanted) await join(club);
    offers.noteJoined();
    // One who has just given a name is on the way to the table, and needs no leaderboard.
    if (!wanted.length || !feed.day.you) return;
    app.say(wanted.map((club) => t("clubJoined", club)).join(" "));
    await feed.read();
  }

  let asking = false;

  /** A dialog about a club needs what only the club's own page tells. @param {Club} club @param {(page: any) => void} open */
  async function withPage({ club }, open) {
    if (asking) return;
    asking = true;
    await api.call("GET", `club?club=${encodeURIComponent(club)}`).then(open, app.report);
    asking = false;
  }

  /** A club with an owner is met on its own page, and any other on the daily's. @param {Club} club */
  const share = (club) =>
    withPage(club, (page) => {
      const daily = `${feed.day.site}/daily?club=${encodeURIComponent(club.club)}`;
      invite(app, screen, page.owner ? page : { ...page, url: daily });
    });

  /** @param {Club} club */
  const leave = (club) => withPage(club, (page) => askToLeave(app, screen, page, () => feed.turnTo(null)));

  function makeClub() {
    const { el, focus } = clubForm(app, t("clubAbout"), async (make) => {
      const club = await feed.act(make);
      offers.noteMade(club);
      await feed.turnTo(club.club);
      dialog.close();
      invite(app, screen, club);
    });
    const dialog = ask(screen, t("clubNew"), el);
    focus();
  }

  /** @param {Club | null} club @param {string} name */
  const tab = (club, name) =>
    set(
      button("club", h("bdi", "name", name), () => feed.turnTo(club?.club ?? null)),
      { "data-key": club?.club, "aria-pressed": `${club?.club === feed.day.club?.club}` },
    );

  /** @param {Club} club */
  function membership(club) {
    const way = member(club)
      ? button("leave", t("clubLeave"), () => leave(club), "plain")
      : feed.day.you
        ? button("join", t("clubJoin"), () => joinAndShow(club).catch(app.report), "plain")
        : h("small", {}, t("clubJoining", club));
    return h(
      "div",
      "membership",
      button("clubhouse", t("dailyClubPage"), () => app.go({ screen: "club", club: club.club }), "plain"),
      button("invite", t("clubInvite"), () => share(club), "plain"),
      way,
    );
  }

  function update() {
    const { club, you } = feed.day;
    for (const own of you?.clubs ?? []) noteBeenIn(api, own.club);
    const clubs = [...(you?.clubs ?? []), ...offered()];
    const names = distinctNames(clubs.map(({ club, name }) => /** @type {Player} */ ({ id: club, name })));
    const tabs = { class: "tabs", role: "group", "aria-label": t("clubs") };
    redraw([club, clubs, you?.clubs], () => [
      clubs.length > 0 &&
        h("div", tabs, tab(null, t("clubEveryone")), ...clubs.map((club) => tab(club, names[club.club]))),
      club && membership(club),
    ]);
  }

  return { el, make: button("new-club", t("clubNew"), makeClub), update, admit };
}
