/**
 * The date and the club in a link to the daily, which may be wrong or damaged on the way.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/daily";
import { ApiError } from "../../net/api.js";
import { explain } from "../../text.js";
import { button, h } from "../../ui/dom.js";
import { dateText } from "./archive.js";

const REASONS = ["bad_date", "date_future", "date_early", "bad_club", "club_link"];

/** The date without the punctuation of the sentence around its link. @param {string} text */
export function readDate(text) {
  const date = /^\W*([\w-]+)\W*$/.exec(text)?.[1] ?? "";
  // Other text, such as "..", would not reach the route that judges dates.
  if (!/\d/.test(date)) throw new ApiError("bad_message", "", { reason: "bad_date" });
  return date;
}

/** Whether the club is from a link that someone passed on, and not from a site's own attribute. @param {App} app */
export const cameByLink = ({ api }) =>
  location.href.startsWith(new URL("daily", api.server).href) ||
  [location.href, document.referrer].some((address) => /lucie(=|%3D)daily[^&]*club/i.test(address));

/**
 * Say what is wrong with the link, and offer today's deal. A refusal with another cause is thrown again.
 * @param {App} app @param {Refusal} refusal @param {() => void} anyway opens the club's key as it stands
 */
export function showBadLink(app, refusal, anyway) {
  const { code, reason = "", values = {} } = refusal;
  if (!REASONS.includes(reason)) throw refusal;
  const dates = Object.entries(values).map(([key, date]) => [
    key,
    dateText(`${date}`, { dateStyle: "long" }),
  ]);
  const message = explain({ ...refusal, values: Object.fromEntries(dates) });
  const aboutClub = reason.includes("club");
  const today = () => app.go({ screen: "daily", ...(aboutClub && { club: null }) }, { replace: true });
  const panel = h(
    "div",
    "panel dialog",
    h("h2", {}, t(aboutClub ? "clubNotFound" : "dailyNoSuchDay")),
    h("p", { role: "alert" }, message),
    button("today", t("dailyToday"), today, "primary"),
    reason === "club_link" && button("anyway", t("clubAnyway"), anyway),
    button("new", t("toStart"), () => app.go({ screen: "start" }), "plain"),
  );
  app.show(h("div", "screen middle", panel));
  app.emit("error", { code, message });
}
