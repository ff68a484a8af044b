/**
 * Noticing that a server which could not be reached is back, so that no screen goes on saying so.
 * @import { Api } from "./api.js"
 * @import { Refusal } from "./messages.js"
 */
import { t } from "../text.js";

const PAUSE = 3000;
/** For the whole page: ten minutes of asking. After that the player's own tap is the way on. */
let triesLeft = 200;

/** @param {Refusal} refusal */
const isSilence = ({ message }) => message === t("unreachable");

/**
 * If the refusal was the server's silence, call `act` once the server answers again.
 * @param {{api: Api, signal: AbortSignal}} app @param {Refusal} refusal @param {() => unknown} act
 */
export async function whenBack({ api, signal }, refusal, act) {
  if (!isSilence(refusal)) return;
  for (let silent = true; silent; ) {
    await new Promise((later) => setTimeout(later, PAUSE));
    if (signal.aborted || triesLeft-- <= 0) return;
    // Any answer will do, also the refusal of a request without a token.
    silent = await api.call("GET", "me").then(() => false, isSilence);
  }
  if (!signal.aborted) act();
}
