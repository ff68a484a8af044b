/**
 * Reading a page that anyone may see, but that says more to a player.
 * @import { App } from "../app.js"
 */
import { isUnknownPlayer } from "../../net/api.js";
import { t } from "./text.js";

/**
 * If the server no longer knows the player, say so and read again as a visitor.
 * @param {App} app @param {(token?: string) => Promise<void>} read @returns {Promise<void>}
 */
export async function readAsPlayer(app, read) {
  const { api } = app;
  const token = api.player?.token;
  try {
    await read(token);
  } catch (error) {
    if (!isUnknownPlayer(error) || !token) throw error;
    // The player was deleted on another device, or the server has lost its data.
    if (api.player?.token === token) {
      api.player = null;
      app.say(t("error_unknown_player"));
    }
    await readAsPlayer(app, read);
  }
}
