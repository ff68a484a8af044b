/**
 * What a lost connection means for this player, at this moment of the race.
 * @import { ServerSeat } from "./server.js"
 */
import { cardsHome } from "../game/cards.js";
import { t } from "../text.js";

/** @param {ServerSeat} seat */
export function offlineText({ race, run, watch, playing, connection }) {
  if (race.phase === "countdown" && !watch) return t("offlineCountdown");
  if (!run || !playing) return t("reconnecting");
  if (connection.now >= (race.ends_at ?? Infinity)) return t("offlineOver");
  return t(cardsHome(run.board) === 52 ? "offlineAllHome" : "offlineRacing");
}
