/**
 * For a member: "Remind me", by push or by their calendar, and "Keep my player".
 * @import { App, View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 */

import { t } from "#words/club";
import { checkPush, pushWorks, startPush, stopPush } from "../../net/push.js";
import { locale } from "../../text.js";
import { ownZone } from "../../ui/deadlines.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set, write } from "../../ui/dom.js";
import { asking } from "./parts.js";

/** An iPad says that it is a Mac. */
const isIPhone = () =>
  /iPhone|iPad/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

const reader = () => ({ lang: locale(), timezone: ownZone() });

/**
 * An iPhone's home screen has storage of its own, and only newer ones copy the cookies there.
 * So its icon is given a link that carries the player. That is made here, so no server or log sees it.
 * @param {Feed} feed
 */
async function prepareHomeScreen({ app: { api, signal }, club }) {
  const link = document.querySelector("link[rel=manifest]");
  const usual = `${api.server}manifest.webmanifest`;
  const manifest = await (await fetch(usual)).json();
  if (!link || signal.aborted) return;
  const whole = (/** @type {string} */ path) => new URL(path, api.server).href;
  const own = {
    ...manifest,
    id: api.server.href,
    scope: api.server.href,
    icons: manifest.icons.map((/** @type {{src: string}} */ icon) => ({ ...icon, src: whole(icon.src) })),
    start_url: whole(`club?club=${encodeURIComponent(club.club)}#home=${api.player?.token}`),
  };
  set(link, { href: `data:application/manifest+json,${encodeURIComponent(JSON.stringify(own))}` });
  signal.addEventListener("abort", () => set(link, { href: usual }));
}

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function remindersView(feed, screen) {
  const { app } = feed;
  const { api } = app;
  let isOn = false;
  /** The player for whom `isOn` was looked up. */
  let checked = "";

  function calendarLink(look = "") {
    const href = `${api.server}api/club/calendar.ics?${feed.query}&lang=${locale()}`;
    return h("a", { href, target: "_blank", class: look, "data-action": "calendar" }, t("remindCalendar"));
  }

  /** The calendar comes first. @param {Node | string} other what there is to say or do about push */
  function offerWays(other) {
    const calendar = feed.club.schedule
      ? [calendarLink("button primary"), h("small", {}, t("remindCalendarAbout"))]
      : [h("small", {}, t("remindNoCalendar"))];
    return ask(screen, t("remindMe"), h("div", "stack ways", ...calendar, h("p", {}, other)));
  }

  /** A browser asks its question only in answer to a tap. */
  const turnOn = asking(feed, async () => {
    const answer = await Notification.requestPermission();
    if (answer !== "granted") return offerWays(t(answer === "denied" ? "remindBlocked" : "remindNotAllowed"));
    isOn = await startPush(api, reader());
    if (isOn) app.say(t("remindIsOn"));
    else offerWays(t("remindNoPush"));
    update();
  });

  const turnOff = asking(feed, async () => {
    await stopPush(api);
    isOn = false;
    app.say(t("remindIsOff"));
    update();
  });

  function remind() {
    if (isOn) return turnOff();
    if (!isIPhone()) return pushWorks(api) ? turnOn() : offerWays(t("remindNoPush"));
    if (pushWorks(api)) {
      const allow = () => {
        dialog.close();
        turnOn();
      };
      const dialog = offerWays(button("push", t("remindPush"), allow));
    } else if (api.hasCookie && isSecureContext && !matchMedia("(display-mode: standalone)").matches) {
      // If this fails, the cookie and "Played before?" are left.
      prepareHomeScreen(feed).catch(() => {});
      offerWays(t("remindHomeScreen", { name: api.player?.name }));
    } else offerWays(t("remindNoPush"));
  }

  const reminder = button("remind", "", remind);
  const calendar = calendarLink();
  const keep = () =>
    app.screens.load("profile").then((part) => part.keepPlayer(app, screen, update), app.report);
  const keeper = button("keep-player", t("keepPlayer"), keep);
  const el = h("div", "row aside", reminder, calendar, keeper);

  function update() {
    const id = (feed.isMember && api.player?.id) || "";
    if (id && id !== checked)
      checkPush(api, reader()).then((found) => {
        isOn = found;
        update();
      });
    checked = id;
    el.hidden = !feed.isMember;
    write(reminder, t(isOn ? "remindOff" : "remindMe"));
    // Elsewhere, "Remind me" leads to the calendar.
    calendar.hidden = !feed.club.schedule || !pushWorks(api) || (isIPhone() && !isOn);
    keeper.hidden = Boolean(app.signed || api.player?.passkeys);
  }

  return { el, update };
}
