/**
 * Telling somebody that the server has refused their player, and the way to get one back.
 * @import { App, Route } from "./app.js"
 * @import { Api, Identity } from "../net/api.js"
 */
import { t } from "#words/shared";
import { button } from "./dom.js";

/** Why this browser is not that player any more, or "" if it has a player. @param {Api} api @param {Identity | null} before */
export function lossText(api, before) {
  if (!before || api.player) return "";
  return t(api.keepsRefused(before) ? "playerUnknown" : "playerDeleted", before);
}

/** @param {App} app @param {HTMLElement} screen @param {string} label @param {Route} then where the player who is found arrives */
export function playedBefore(app, screen, label, then, look = "plain") {
  const ask = () =>
    app.screens.load("profile").then((part) => part.askForLink(app, screen, then), app.report);
  return button("elsewhere", label, ask, look);
}
