/**
 * Whose leaderboard is shown, and making, joining and leaving a club.
 * @import { Feed } from "./feed.js"
 * @import { Offers } from "./offers.js"
 * @import { Club } from "./types.js"
 * @import { Player } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { distinctNames } from "../../game/standings.js";
import { reach } from "../../net/invitation.js";
import { recall, remember } from "../../net/storage.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { redraws } from "../../ui/redraw.js";
import { linkCard } from "../../ui/sharing.js";

/** @param {App} app @param {Feed} feed @param {HTMLElement} screen @param {Offers} offers */
export function clubsView(app, feed, screen, offers) {
  const { api } = app;
  const el = h("div", "clubs");
  const redraw = redraws(el);

  /** @param {Club} club */
  const member = ({ club }) => feed.day.you?.clubs.some((own) => own.club === club);
  /** A page that names a club must not put back in someone who has left it. @param {Club} club */
  const leftKey = ({ club }) => `left ${api.player?.id} ${club}`;

  /** @param {Club} club */
  async function join(club) {
    await api.call("POST", "me/clubs", { club: club.club }, api.player?.token);
    remember(leftKey(club), null);
  }

  /** @param {Club} club */
  async function joinAndShow(club) {
    await join(club);
    app.say(t("clubJoined", club));
    await feed.turnTo(club.club);
  }

  /** @param {Club} club */
  async function leave(club) {
    await api.call("DELETE", `me/clubs?club=${encodeURIComponent(club.club)}`, undefined, api.player?.token);
    remember(leftKey(club), true);
    await feed.turnTo(null);
  }

  const offered = () => offers.clubs.filter((club) => !member(club));

  /** Join the offered clubs, as soon as there is a player to do so. */
  async function admit() {
    if (!api.player) return;
    const wanted = offered().filter((club) => !recall(leftKey(club)));
    for (const club of wanted) await join(club);
    offers.noteJoined();
    // One who has just given a name is on the way to the table, and needs no leaderboard.
    if (!wanted.length || !feed.day.you) return;
    app.say(wanted.map((club) => t("clubJoined", club)).join(" "));
    await feed.read();
  }

  /** @param {Club} club @param {{url: string, temporary: boolean}} link */
  function showLink(club, { url, temporary }) {
    const card = linkCard(app, app.link(url), t("link"));
    // The card itself warns of an address on this computer or this network.
    if (temporary && app.link(url) === url && reach(url) === "anywhere")
      card.append(h("p", "warning", t("clubShortLived")));
    ask(screen, t("clubInviteTo", club), card);
  }

  let inviting = false;

  /** A club with an owner is met on its own page, and any other on the daily's. @param {Club} club */
  async function invite(club) {
    if (inviting) return;
    inviting = true;
    const query = `?club=${encodeURIComponent(club.club)}`;
    try {
      const { owner, url, temporary } = await api.call("GET", `club${query}`);
      showLink(club, { url: owner ? url : `${feed.day.site}/daily${query}`, temporary });
    } finally {
      inviting = false;
    }
  }

  function make() {
    const name = h("input", { name: "club", autocomplete: "off" });
    const send = async () => {
      if (!name.value.trim()) throw new Error(t("clubNameNeeded"));
      const club = await feed.post("clubs", { name: name.value.trim() });
      offers.noteMade(club);
      await feed.turnTo(club.club);
      dialog.close();
      showLink(club, club);
    };
    const fields = [h("p", {}, t("clubAbout")), h("label", "field", t("clubName"), name)];
    const dialog = ask(
      screen,
      t("clubNew"),
      form(app, send, ...fields, submit("make", t("clubMake"), "primary")).el,
    );
    name.focus();
  }

  /** @param {Club | null} club @param {string} name */
  const tab = (club, name) =>
    set(
      button("club", h("bdi", "name", name), () => feed.turnTo(club?.club ?? null)),
      { "data-key": club?.club, "aria-pressed": `${club?.club === feed.day.club?.club}` },
    );

  /** @param {Club} club */
  function membership(club) {
    const askToLeave = () =>
      ask(screen, t("clubLeaveTitle", club), t("clubLeaveAsk"), [
        t("clubLeave"),
        () => leave(club).catch(app.report),
      ]);
    const way = member(club)
      ? button("leave", t("clubLeave"), askToLeave, "plain")
      : feed.day.you
        ? button("join", t("clubJoin"), () => joinAndShow(club).catch(app.report), "plain")
        : h("small", {}, t("clubJoining", club));
    return h(
      "div",
      "membership",
      button("clubhouse", t("dailyClubPage"), () => app.go({ screen: "club", club: club.club }), "plain"),
      button("invite", t("clubInvite"), () => invite(club).catch(app.report), "plain"),
      way,
    );
  }

  function update() {
    const { club, you } = feed.day;
    const clubs = [...(you?.clubs ?? []), ...offered()];
    const names = distinctNames(clubs.map(({ club, name }) => /** @type {Player} */ ({ id: club, name })));
    const tabs = { class: "tabs", role: "group", "aria-label": t("clubs") };
    redraw([club, clubs, you?.clubs], () => [
      h(
        "div",
        tabs,
        tab(null, t("clubEveryone")),
        ...clubs.map((club) => tab(club, names[club.club])),
        button("new-club", t("clubNew"), make),
      ),
      club && membership(club),
    ]);
  }

  return { el, update, admit };
}
