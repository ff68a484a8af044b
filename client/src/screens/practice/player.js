/**
 * Who a practice game is recorded for.
 * @import { Api } from "../../net/api.js"
 * @import { App } from "../../ui/app.js"
 */
import { guestName } from "../../ui/welcome.js";

/** Two games that are sent at once must not make two players. @type {Map<string, Promise<void>>} */
const registering = new Map();

/** @param {Api} api @param {string | null} [name] */
export function register(api, name) {
  const key = `${api.server} ${name ?? ""}`;
  const asked =
    registering.get(key) ?? api.register(name ?? guestName()).finally(() => registering.delete(key));
  registering.set(key, asked);
  return asked;
}

/** A stand-in plays for one who has given no name, so that their first race still asks for it. @param {App} app */
export async function playerFor({ api, name }) {
  const chosen = api.player || name ? api : api.standIn;
  if (!chosen.player) await register(chosen, name);
  return chosen;
}
