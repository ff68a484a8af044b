/**
 * Sends the games that were finished without a connection, one after another.
 * @import { App } from "../../ui/app.js"
 * @import { Games } from "./games.js"
 */
import { Mirror } from "./mirror.js";
import { PracticeSeat } from "./seat.js";

/** @param {App} app @param {Games} games */
export function sendUnsent(app, games) {
  const [game] = games.unsent;
  if (!game || app.signal.aborted) return;
  const turn = new AbortController();
  app.signal.addEventListener("abort", () => turn.abort());
  const mirror = new Mirror(
    { ...app, signal: turn.signal, report() {} },
    game,
    new PracticeSeat(game),
    () => {
      if (games.taken) return turn.abort();
      const done = game.recorded || mirror.status === "refused";
      games.unsent = [...(done ? [] : [game]), ...games.unsent.slice(1)];
      if (!done) return;
      turn.abort();
      sendUnsent(app, games);
    },
  );
}
