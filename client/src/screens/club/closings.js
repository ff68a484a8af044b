/** A weekday and a time on the clocks of a club's zone, which need not be this device's. */

const DAY = 86_400_000;

/** What the zone's clocks show, as the UTC fields of a date. @param {number} instant @param {string} timeZone */
export const clocksAt = (instant, timeZone) =>
  new Date(`${new Date(instant).toLocaleString("sv", { timeZone }).replace(" ", "T")}Z`);

/**
 * The first instant from `earliest` on at which the clocks show this. A day that skips the time is passed over.
 * @param {number | null} weekday 0 is Sunday, and null any day @param {string} time `21:00`
 * @param {string} timeZone @param {number} earliest
 */
export function nextClosing(weekday, time, timeZone, earliest) {
  const start = +new Date(`${clocksAt(earliest, timeZone).toISOString().slice(0, 10)}T${time}Z`);
  for (let wanted = start; wanted < start + 16 * DAY; wanted += DAY) {
    // The clocks may change on that day, so the zone's distance from UTC is tried as it is before and after.
    const found = [wanted - DAY, wanted + DAY]
      .map((near) => wanted - (+clocksAt(near, timeZone) - near))
      .find((instant) => instant >= earliest && +clocksAt(instant, timeZone) === wanted);
    if (found && (weekday === null || new Date(wanted).getUTCDay() === weekday)) return found;
  }
  return earliest;
}
