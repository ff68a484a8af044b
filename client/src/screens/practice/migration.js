/**
 * Brings the first release's practice data to today's form. That release kept `{code, taste}`: its game was an
 * ordinary race, whose seed only the server knows.
 * @import { Race } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 */
import { recall, remember } from "../../net/storage.js";
import { storageKey } from "../../ui/waiting-games.js";

/** Keeps the preferences. Returns the race's code if the player has yet to finish it, which is so only once. @param {App} app */
export async function migrate(app) {
  const key = storageKey(app, "practice");
  const { code, seed, taste } = recall(key) ?? {};
  if (!code || seed) return;
  const { api } = app;
  /** @type {Race | null} */
  const race = await api.call("GET", `races/${code}`).catch(() => null);
  // The screen may have closed, or another tab may have begun a game.
  if (app.signal.aborted || recall(key)?.seed) return;
  remember(key, { taste });
  const own = [api, api.standIn].some(({ player }) => player && player.id === race?.players[0]?.id);
  if (own && race?.phase === "running") return race.code;
}
