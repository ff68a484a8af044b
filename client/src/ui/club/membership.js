/**
 * Leaving a club, from its own page or from the daily's, and staying out of it afterwards.
 * @import { Api } from "../../net/api.js"
 * @import { App } from "../app.js"
 */
import { t } from "#words/shared";
import { distinctNames } from "../../game/standings.js";
import { recall, remember } from "../../net/storage.js";
import { ask } from "../dialog.js";
import { h } from "../dom.js";

/** @param {Api} api @param {string} club */
const keyOf = (api, club) => `left ${api.player?.id} ${club}`;

/**
 * A daily that names a club joins its reader to it, but only once. After that, only a press of Join does.
 * Otherwise Back, or a page that always names the club, would put back in someone who has left.
 * @param {Api} api @param {string} club
 */
export const hasBeenIn = (api, club) => Boolean(recall(keyOf(api, club)));

/** @param {Api} api @param {string} club */
export const noteBeenIn = (api, club) => hasBeenIn(api, club) || remember(keyOf(api, club), true);

/**
 * @param {App} app @param {HTMLElement} screen
 * @param {{club: string, name: string, owner: string | null, members: {id: string, name: string}[]}} club
 * @param {() => Promise<unknown>} showLeft
 */
export function askToLeave(app, screen, club, showLeft) {
  const { api } = app;
  const heir = club.owner === api.player?.id && club.members.find(({ id }) => id !== club.owner);
  const about = [
    t("clubLeaveAsk"),
    heir && t("clubLeaveHeir", { name: distinctNames(club.members)[heir.id] }),
  ];
  async function leave() {
    // The server may take the step although its answer is lost.
    noteBeenIn(api, club.club);
    await api.call("DELETE", `me/clubs?club=${encodeURIComponent(club.club)}`, undefined, api.player?.token);
    await showLeft();
    app.say(t("clubLeft", club));
  }
  ask(screen, t("clubLeaveTitle", club), h("p", {}, about.filter(Boolean).join(" ")), [
    t("clubLeave"),
    () => leave().catch(app.report),
  ]);
}
