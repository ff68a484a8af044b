/**
 * Starting a race against one bot, which needs no name.
 * @import { Level, Options } from "../game/types.js"
 * @import { App } from "./app.js"
 */
import { guestName } from "./welcome.js";

/** Have a player without asking for a name: the remembered one, the page's, or else a stand-in. @param {App} app */
export async function withoutName({ api, name }) {
  await api.refresh();
  const own = api.player || name ? api : api.standIn;
  if (own !== api) await own.refresh();
  if (!own.player) await own.register(name ?? guestName());
}

/** @param {App} app @param {Level} bot @param {Partial<Options>} options */
export async function raceBot(app, bot, options = {}) {
  await withoutName(app);
  const { code } = await app.api.call("POST", "races", options);
  app.go({ screen: "race", code, bot, start: true, unnamed: true });
}

/** A newcomer's first race. @param {App} app */
export const raceFirstBot = (app) => raceBot(app, "easy", { difficulty: "easy", undo: true });
