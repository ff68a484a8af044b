/** @import { Race } from "../game/types.js" */
/** @import { App } from "../ui/app.js" */

/** Tell the embedding page how a race has changed. @param {App} app @param {Race} race @param {Race} [before] */
export function announce(app, race, before) {
  const begun = race.phase !== before?.phase;
  if (race.phase === "running") app.emit(begun ? "start" : "progress", { race });
  else if (race.phase === "finished" && begun) app.emit("finish", { race });
}
