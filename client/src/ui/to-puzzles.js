/**
 * The way on from an ending to the puzzles.
 * @import { App } from "./app.js"
 */

import { t } from "#words/shared";
import { button } from "./dom.js";

/** None in a locked element. @param {App} app */
export const toPuzzles = (app, look = "") =>
  !app.locked && button("puzzles", t("solvePuzzles"), () => app.go({ screen: "puzzles" }), look);
