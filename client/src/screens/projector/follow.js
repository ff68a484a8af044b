/**
 * Watching a race and then each of its rematches, without ever taking a seat.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 */
import { ServerSeat } from "../../seat/server.js";

/**
 * @param {App} app @param {string} first the code of any race of the series
 * @param {{changed(seat: ServerSeat): void, ended(refusal: Refusal): void}} owner hears only of the newest race
 */
export function follow(app, first, owner) {
  const { api, signal } = app;
  const anonymous = Object.create(api, { player: { value: null } });
  /** Rematches that nobody started, and that have expired. @type {Set<string>} */
  const expired = new Set();
  let tokenRefused = false;
  /** @type {ServerSeat | undefined} */
  let current;

  /** @param {string} code @param {boolean} withToken @param {string} [before] the race that led here */
  function watch(code, withToken, before) {
    current?.connection.close();
    const seat = new ServerSeat(
      withToken ? api : anonymous,
      code,
      { watch: true, sit: false },
      {
        changed() {
          const { race, hosting } = seat;
          const later = [race.latest, race.next].find((one) => one && one !== race.code && !expired.has(one));
          // Outside a series the first token in a rematch hosts it, and a wall would always be first.
          if (later) return watch(later, !tokenRefused && (hosting || Boolean(race.options.races)), code);
          if (!withToken && !tokenRefused && race.host && race.host === api.player?.id)
            return watch(code, true);
          owner.changed(seat);
        },
        offline: (lost) => app.offline(lost),
        refused: app.report,
        ended(refusal) {
          if (withToken && ["bad_token", "removed"].includes(refusal.code)) {
            tokenRefused = true;
            watch(code, false, before);
          } else if (before && refusal.code === "no_such_race") {
            expired.add(code);
            watch(before, withToken);
          } else owner.ended(refusal);
        },
      },
    );
    current = seat;
  }

  if (signal.aborted) return;
  watch(first, true);
  signal.addEventListener("abort", () => current?.connection.close());
}
