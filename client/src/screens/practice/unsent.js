/**
 * Sends the games that the server still lacks, one after another.
 * @typedef {"settled" | "refused" | "replaced" | "stopped"} Outcome
 * @import { App } from "../../ui/app.js"
 * @import { Game } from "./types.js"
 */

import { t } from "#words/practice";
import { explain } from "../../text.js";
import { waitingGames } from "../../ui/waiting-games.js";
import { Games } from "./games.js";
import { Mirror } from "./mirror.js";
import { PracticeSeat } from "./seat.js";

const MAX_TAKEOVERS = 3;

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
  let takeovers = 0;
  while (games.unsent.length) {
    const [game] = games.unsent;
    const keep = (/** @type {boolean} */ settled) => games.keepUnsent(game, settled);
    const outcome = await send(app, game, () => games.sending, keep);
    // The tab that sent before this one may take the seat once more before it notices.
    if (outcome === "replaced" && takeovers++ < MAX_TAKEOVERS) continue;
    // The next screen tries again, and this game must not hold up the others then.
    if (outcome === "refused") games.unsent = [...games.unsent.filter(({ id }) => id !== game.id), game];
    if (outcome !== "settled") return false;
  }
  return !app.signal.aborted;
}

/**
 * @param {App} app @param {Game} game
 * @param {() => boolean} isMine false once another tab has taken over
 * @param {(settled: boolean) => void} keep stores the game as it stands
 * @returns {Promise<Outcome>}
 */
function send(app, game, isMine, keep) {
  return new Promise((resolve) => {
    if (app.signal.aborted || !isMine()) return resolve("stopped");
    const turn = new AbortController();
    /** @param {Outcome} outcome */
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
        if (settled) end("settled");
        else if (refusal) end(refusal.code === "replaced" ? "replaced" : "refused");
      },
    );
  });
}
