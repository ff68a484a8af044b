/** When a round closes, in the reader's own time zone. */
import { locale } from "../text.js";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** The closing times that a new round is offered. Each leaves at least an hour to play. @param {Date} now */
export function deadlines(now) {
  /** Counted in calendar days, since one on which the clocks change is not 24 hours long. */
  const at = (/** @type {number} */ days, /** @type {number} */ hour, minute = 0) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, hour, minute);
  const late = +at(0, 23, 59) - +now < HOUR;
  const days = 7 - now.getDay();
  return /** @type {const} */ ([
    { action: "tonight", label: late ? "newTomorrow" : "newTonight", closes: at(late ? 1 : 0, 23, 59) },
    { action: "sunday", label: days === 7 ? "newNextSunday" : "newSunday", closes: at(days, 21) },
  ]);
}

/**
 * "Sunday 21:00", with the date as well where the weekday alone could mean another week.
 * @param {number} instant @param {"long" | "short"} weekday @param {number} now
 * @param {Intl.DateTimeFormatOptions} more
 */
export function whenText(instant, weekday = "long", now = Date.now(), more = {}) {
  const far = instant < now - DAY || instant > now + 6 * DAY;
  // A round is asked for by its length, so it may close a few seconds off the minute that was meant.
  return new Date(Math.round(instant / MINUTE) * MINUTE).toLocaleString(locale(), {
    weekday,
    ...(far && { day: "numeric", month: "short" }),
    hour: "numeric",
    minute: "2-digit",
    ...more,
  });
}

/** This device's time zone, if it has a name. */
export function ownZone() {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return /^[A-Z]/.test(timeZone ?? "") && timeZone !== "Etc/Unknown" ? timeZone : undefined;
}
