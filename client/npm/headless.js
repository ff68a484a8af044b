/**
 * The client without a screen. `types/headless.d.ts` describes it.
 * @import * as Public from "./types/headless.js"
 */
import { Api, ApiError } from "../src/net/api.js";
import { readCode } from "../src/net/invitation.js";
import { Client } from "./client.js";

export { ApiError as LucieError };

/** @param {string | URL} server */
const apiOf = (server) => new Api(new URL(`${server}`.replace(/\/*$/, "/"), globalThis.location?.href), null);

/** @type {typeof Public.createPlayer} */
export const createPlayer = async (server, name) => apiOf(server).call("POST", "players", { name });

/** @type {typeof Public.signIn} */
export const signIn = async (server, site, identity) =>
  apiOf(server).call("POST", `sites/${encodeURIComponent(site)}/players`, { identity });

/** @type {typeof Public.createRace} */
export const createRace = async (server, { site, ...options } = {}) =>
  apiOf(server).call("POST", site ? `races?site=${encodeURIComponent(site)}` : "races", options);

/** @type {typeof Public.joinRace} */
export async function joinRace(server, race, player, { signal } = {}) {
  if (!globalThis.WebSocket)
    throw new ApiError("no_websocket", "Use Node 22 or later, or run Node 20 with --experimental-websocket.");
  const code = readCode(race);
  if (!code) throw new ApiError("no_such_race", "That is not a race's code or link.");
  const api = apiOf(server);
  // A socket would try a wrong address for ever.
  await api.call("GET", `races/${code}`);
  signal?.throwIfAborted();
  const client = new Client(
    { player: player ?? null, socketUrl: (code) => api.socketUrl(code) },
    code,
    signal,
  );
  await client.until(() => client.online);
  return client;
}
