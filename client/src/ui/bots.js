/**
 * Choosing a bot's level, on the start screen and in the lobby.
 * @import { Level } from "../game/types.js"
 */

import { t } from "#words/shared";
import { ask } from "./dialog.js";
import { button, h } from "./dom.js";

/** @type {Level[]} */
const LEVELS = ["easy", "medium", "hard"];

/** @param {HTMLElement} screen @param {string} title @param {(level: Level) => void} choose */
export function askLevel(screen, title, choose) {
  const levels = LEVELS.map((level, i) => {
    const pick = () => {
      dialog.close();
      choose(level);
    };
    const el = button(`bot-${level}`, t(`difficulty_${level}`), pick);
    const pips = h("span", { class: "pips", "aria-hidden": "true" }, "●".repeat(i + 1).padEnd(3, "○"));
    el.append(pips, h("small", {}, t(`bot_${level}`)));
    return el;
  });
  const dialog = ask(screen, title, h("div", "levels", ...levels));
}
