/**
 * Why a race ended, in a sentence.
 * @import { Player, Race } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 */
import { kindOf } from "../../game/standings.js";
import { t } from "../../text.js";
import { group } from "./wait.js";

/** The server counts a person whom the others skipped as out of time. @param {Race} race @param {Player} player */
export const wasSkipped = (race, player) =>
  race.ending === "skipped" && player.status === "timed_out" && !kindOf(player);

/** Empty for an ending that this client does not know. @param {ServerSeat} seat */
export function endingText({ race, you }) {
  const { ending, players } = race;
  if (ending === "time_out" || ending === "last_call") return t(`ended_${ending}`);
  if (ending === "skipped") {
    const absent = players.filter((player) => wasSkipped(race, player));
    if (!absent.length) return t("ended_skipped");
    if (absent.some(({ id }) => id === you)) return t("endedWithoutYou");
    return t(absent.length > 1 ? "endedWithoutMany" : "endedWithout", { name: group(absent, players) });
  }
  const last = players.find(({ id }) => id === race.last_player);
  if (!last || last.status === "playing" || last.status === "timed_out") return "";
  return t(`${last.id === you ? "you" : "last"}_${last.status}`, { name: group([last], players) });
}

/** Empty if all of this player's moves came in time. @param {ServerSeat} seat */
export const lateMovesText = ({ lateMoves: n }) => (n ? t("lateMoves", { n }) : "");
