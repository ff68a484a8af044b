/**
 * What other screens know of the practice games that this browser has yet to send.
 * @import { App } from "./app.js"
 */
import { recall } from "../net/storage.js";

/** Where the game in play is kept, or the games that were left before it. @param {App} app @param {"practice" | "unsent"} what */
export const storageKey = ({ api, signed, name }, what) => `${what} ${api.server} ${signed ?? name ?? ""}`;

/** @param {App} app @returns {number} */
export const countWaiting = (app) =>
  (recall(storageKey(app, "unsent"))?.length ?? 0) + (recall(storageKey(app, "practice"))?.waits ? 1 : 0);

/** It has the event `sent` whenever a game stops waiting. */
export const waitingGames = new EventTarget();
