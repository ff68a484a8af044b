/**
 * What other screens know of the practice games that this browser has yet to send.
 * @import { App } from "./app.js"
 */
import { recall } from "../net/storage.js";

/** Where the game in play is kept, or the games that were left before it. @param {App} app @param {"practice" | "unsent"} what */
export const storageKey = ({ api, signed, name }, what) => `${what} ${api.server} ${signed ?? name ?? ""}`;

/**
 * Whether the game in play is over, and the server still lacks it. Earlier releases stored no `waits`.
 * @param {{waits?: boolean, recorded?: boolean, resigned?: boolean, moves?: string[]}} game
 */
export function isWaiting({ waits, recorded, resigned, moves = [] }) {
  const isWon = new Set(moves.filter((move) => move.startsWith("home"))).size === 52;
  return waits ?? (!recorded && (resigned || isWon));
}

/** @param {App} app @returns {number} */
export const countWaiting = (app) =>
  (recall(storageKey(app, "unsent"))?.length ?? 0) +
  (isWaiting(recall(storageKey(app, "practice")) ?? {}) ? 1 : 0);

/** It has the event `sent` whenever a game stops waiting. */
export const waitingGames = new EventTarget();
