/**
 * Telling somebody that the server has refused their player.
 * @import { Api, Identity } from "../net/api.js"
 */
import { t } from "#words/shared";

/** Why this browser is not that player any more, or "" if it has a player. @param {Api} api @param {Identity | null} before */
export function lossText(api, before) {
  if (!before || api.player) return "";
  return t(api.keepsRefused(before) ? "playerUnknown" : "playerDeleted", before);
}
