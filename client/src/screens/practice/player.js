/**
 * Who a practice game is recorded for.
 * @import { App } from "../../ui/app.js"
 */
import { guestName } from "../../ui/welcome.js";

/** A stand-in plays for one who has given no name, so that their first race still asks for it. @param {App} app */
export async function playerFor({ api, name }) {
  const chosen = api.player || name ? api : api.standIn;
  if (!chosen.player) await chosen.register(name ?? guestName());
  // The person may have given a name in the meantime.
  return api.player ? api : chosen;
}
