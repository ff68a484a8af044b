/**
 * @import { Stats } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */
import { clockText, t } from "../../text.js";

/** Empty unless a finished race is the player's best time for its grade. @param {App} app @param {ServerSeat} seat */
export async function bestText({ api }, { race: { code, grade, chosen }, me, options }) {
  if (me?.status !== "won" || chosen || !grade || options.undo || options.hints) return "";
  /** @type {Stats | null} */
  const stats = await api.call("GET", "me/stats", undefined, api.player?.token).catch(() => null);
  const isBest = stats?.[options.game === "sprint" ? "sprint_best_race" : "best_race"][grade] === code;
  return isBest ? t("newBest", { grade: t(`difficulty_${grade}`), time: clockText(me.time_ms, true) }) : "";
}
