/**
 * The keys that press a table's buttons, and the way to the list of all keys.
 * @import { App } from "../ui/app.js"
 * @import { Commands } from "./input.js"
 */

/** The keys that press a screen's buttons, by their `data-action`. @type {Record<string, string>} */
export const ACTIONS = { r: "redeal", m: "merci", u: "undo", i: "hint" };

/** The button that a key presses, if this table has it. @param {Commands} commands @param {string} key */
export function buttonFor({ buttons }, key) {
  const found = buttons[ACTIONS[key]];
  return found?.hidden ? undefined : found;
}

/** @param {App} app @param {HTMLElement} screen @param {Commands} commands */
export const listKeys = (app, screen, commands) =>
  app.screens.load("keys").then((part) => part.listKeys(screen, commands), app.report);
