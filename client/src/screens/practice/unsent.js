/**
 * Sends the games that the server still lacks, one after another.
 * @import { App } from "../../ui/app.js"
 * @import { Game } from "./types.js"
 */
import { explain } from "../../text.js";
import { waitingGames } from "../../ui/waiting-games.js";
import { Games } from "./games.js";
import { Mirror } from "./mirror.js";
import { PracticeSeat } from "./seat.js";
import { t } from "./text.js";

/** For any screen but practice: the games that were left, and then the last one if it is over. @param {App} app */
export async function sendWaiting(app) {
  const games = new Games(app);
  if (!(await sendUnsent(app, games)) || !games.kept.waits) return;
  const game = games.open();
  await send(
    app,
    game,
    () => !games.taken,
    (settled) => games.save(Object.assign(game, { waits: !settled })),
  );
}

/** The games that were left. Returns whether none waits any more. @param {App} app @param {Games} games */
export async function sendUnsent(app, games) {
  if (games.unsent.length) games.beginSending();
  while (games.unsent.length) {
    const [game] = games.unsent;
    const keep = (/** @type {boolean} */ settled) => {
      games.unsent = [...(settled ? [] : [game]), ...games.unsent.slice(1)];
    };
    const outcome = await send(app, game, () => games.sending, keep);
    // The next screen tries again, and this game must not hold up the others then.
    if (outcome === "refused") games.unsent = [...games.unsent.slice(1), game];
    if (outcome !== "settled") return false;
  }
  return !app.signal.aborted;
}

/**
 * @param {App} app @param {Game} game
 * @param {() => boolean} isMine false once another tab has taken over
 * @param {(settled: boolean) => void} keep stores the game as it stands
 * @returns {Promise<"settled" | "refused" | "stopped">}
 */
function send(app, game, isMine, keep) {
  return new Promise((resolve) => {
    if (app.signal.aborted || !isMine()) return resolve("stopped");
    const turn = new AbortController();
    /** @param {"settled" | "refused" | "stopped"} outcome */
    const end = (outcome) => {
      turn.abort();
      resolve(outcome);
    };
    app.signal.addEventListener("abort", () => end("stopped"), { signal: turn.signal });
    let { code } = game;
    const mirror = new Mirror(
      { ...app, signal: turn.signal, report() {} },
      game,
      new PracticeSeat(game),
      () => {
        if (!isMine()) return end("stopped");
        const { settled, refusal } = mirror;
        if (settled || game.code !== code) keep(settled);
        code = game.code;
        if (settled && refusal) app.say(t("practiceDropped", { why: explain(refusal) }));
        if (settled) waitingGames.dispatchEvent(new Event("sent"));
        if (settled || refusal) end(settled ? "settled" : "refused");
      },
    );
  });
}
