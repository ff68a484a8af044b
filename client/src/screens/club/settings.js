/**
 * The owner's settings: the regular deal, the group's chat, and whether newcomers can join.
 * @import { Feed } from "./feed.js"
 */

import { t } from "#words/club";
import { locale } from "../../text.js";
import { ownZone, whenText } from "../../ui/deadlines.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { DEFAULTS, DIFFICULTIES, GAME_NAMES } from "../../ui/options.js";
import { askChat, chatText } from "./chat.js";
import { clocksAt, nextClosing } from "./closings.js";

/** A new schedule's first deal stays open for at least so long. */
const NOTICE = { day: 10 * 3_600_000, week: 3 * 86_400_000 };

/** @param {number} weekday 0 is Sunday */
const weekdayText = (weekday) =>
  new Date(Date.UTC(2023, 0, 1 + weekday)).toLocaleDateString(locale(), { weekday: "long", timeZone: "UTC" });

/** @param {string} name @param {[value: string, label: string][]} choices @param {string} value */
function menu(name, choices, value) {
  const el = h("select", { name }, ...choices.map(([one, label]) => new Option(label, one)));
  el.value = value;
  return el;
}

/** @param {Feed} feed */
function scheduleText({ club: { schedule } }) {
  if (!schedule) return t("clubScheduleOff");
  const weekday = schedule.every === "week" ? "long" : undefined;
  const when = new Date(schedule.closes_at).toLocaleString(locale(), {
    weekday,
    hour: "numeric",
    minute: "2-digit",
  });
  return t(`clubScheduleNow_${schedule.every}`, { when });
}

/** @param {Feed} feed @param {HTMLElement} screen */
function askSchedule(feed, screen) {
  const { app } = feed;
  const { schedule, timezone } = feed.club;
  const shown = schedule && clocksAt(schedule.closes_at, timezone);
  const weekdays = [1, 2, 3, 4, 5, 6, 0].map(
    (n) => /** @type {[string, string]} */ ([`${n}`, weekdayText(n)]),
  );
  const day = menu(
    "day",
    [...weekdays, ["", t("clubEveryDay")]],
    schedule?.every === "day" ? "" : `${shown?.getUTCDay() ?? 0}`,
  );
  const time = h("input", {
    type: "time",
    name: "time",
    value: shown?.toISOString().slice(11, 16) ?? "21:00",
  });
  const zones = new Set([timezone, ownZone() ?? timezone, ...Intl.supportedValuesOf("timeZone")]);
  const zone = menu(
    "timezone",
    [...zones].map((name) => [name, name.replaceAll("_", " ")]),
    timezone,
  );
  const grades = DIFFICULTIES.map(
    (name) => /** @type {[string, string]} */ ([name, t(`difficulty_${name}`)]),
  );
  const difficulty = menu("difficulty", grades, (schedule?.options ?? DEFAULTS).difficulty);
  const game = menu(
    "game",
    GAME_NAMES.map((name) => /** @type {[string, string]} */ ([name, t(`game_${name}`)])),
    (schedule?.options ?? DEFAULTS).game,
  );
  const when = () => `${day.value} ${time.value} ${zone.value}`;
  const before = when();

  async function save() {
    if (!time.value) throw new Error(t("clubTimeNeeded"));
    const every = day.value ? "week" : "day";
    const closes_at =
      (when() === before && feed.deal?.closes_at) ||
      nextClosing(day.value ? +day.value : null, time.value, zone.value, feed.now + NOTICE[every]);
    const { rules, undo, hints, auto_home, time_limit, title } = schedule?.options ?? {};
    const chosen = { game: game.value, difficulty: difficulty.value };
    // Another game brings its own time limit.
    const options = {
      rules,
      undo,
      hints,
      auto_home,
      title,
      ...chosen,
      ...(game.value === schedule?.options.game && { time_limit }),
    };
    await feed.change("PUT", "club/schedule", { every, closes_at, timezone: zone.value, ...options });
    dialog.close();
    app.say(t("clubScheduleSaved", { when: whenText(closes_at, "long", feed.now) }));
  }

  async function stop() {
    await feed.change("DELETE", "club/schedule");
    dialog.close();
    app.say(t("clubScheduleStopped"));
  }

  const { el, send } = form(
    app,
    save,
    h(
      "div",
      "options",
      h("label", "field", t("clubCloses"), day),
      h("label", "field", t("clubAt"), time),
      h("label", "field", t("clubZone"), zone),
      h("div", "row", h("label", "field", t("game"), game), h("label", "field", t("difficulty"), difficulty)),
    ),
    schedule && h("small", {}, t("clubScheduleChanges")),
    submit("save", t(schedule ? "clubSave" : "clubScheduleStart"), "primary"),
  );
  const dialog = ask(screen, t("clubSchedule"), el);
  if (schedule) dialog.buttons.prepend(button("stop", t("clubScheduleStop"), () => send(stop)));
}

/** @param {Feed} feed @param {HTMLElement} screen */
export function askSettings(feed, screen) {
  const { app } = feed;
  const open = h("input", { type: "checkbox", name: "open", checked: feed.club.open, onchange: setOpen });

  async function setOpen() {
    open.disabled = true;
    await feed
      .change("PATCH", "club", { open: open.checked })
      .then(() => app.say(t(feed.club.open ? "clubNowOpen" : "clubNowClosed")), app.report);
    Object.assign(open, { checked: feed.club.open, disabled: false }).focus();
  }

  /** @param {string} title @param {string} state */
  const label = (title, state) => h("span", {}, h("b", {}, title), h("small", {}, state));
  const rows = [
    button(
      "schedule",
      label(t("clubSchedule"), scheduleText(feed)),
      () => askSchedule(feed, screen),
      "entry",
    ),
    button("chat-settings", label(t("clubChat"), chatText(feed)), () => askChat(feed, screen), "entry"),
  ];
  const list = h("ul", "entries", ...rows.map((row) => h("li", {}, row)));
  ask(screen, t("clubSettings"), h("div", "stack", list, h("label", "switch", open, t("clubOpen"))));
}
