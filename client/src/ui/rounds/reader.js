/**
 * Reading a page that anyone may see, but that says more to a player.
 * @import { App } from "../app.js"
 */
import { isUnknownPlayer } from "../../net/api.js";
import { lossText } from "../lost-player.js";

/** A token that is refused is set aside, so only other tabs can cause more tries than two. */
const MAX_TRIES = 3;

/**
 * If the server no longer knows the player, say so and read again as a visitor.
 * @param {App} app @param {(token?: string) => Promise<void>} read
 */
export async function readAsPlayer(app, read) {
  const { api } = app;
  for (let tries = 1; ; tries++) {
    const { player } = api;
    try {
      return await read(player?.token);
    } catch (error) {
      if (!isUnknownPlayer(error) || !player || tries === MAX_TRIES) throw error;
      api.setAside(player, error);
      if (!api.player) app.say(lossText(api, player));
    }
  }
}
