/**
 * A table whose goal is judged after every move, with a note, undo, a reset and the answer.
 * "Try it again" and the puzzles each put their own screen around it.
 * @import { Move } from "../game/types.js"
 * @import { SecondTry } from "../seat/second-try.js"
 * @import { App } from "../ui/app.js"
 * @typedef {object} Help
 * @property {boolean} guided the answer is on: each next move is pointed at
 * @property {boolean} helped the answer has been on since the last reset
 * @typedef {object} Surround
 * @property {{reset: string, answer: string}} labels
 * @property {(help: Help) => string} describe how things stand, in words
 * @property {(help: Help) => void} update called after every change, before `describe`
 */
import { button, h, set, write } from "../ui/dom.js";
import { point, unpoint } from "./advice.js";
import { controlsView } from "./controls.js";
import { Table } from "./table.js";

/** @param {App} app @param {SecondTry} seat @param {HTMLElement} screen @param {Surround} surround */
export function goalTable(app, seat, screen, surround) {
  const table = new Table(true);
  const note = h("p", { class: "note", role: "status" });
  /** @type {Help} */
  const help = { guided: false, helped: false };
  const controls = controlsView({ ...app, say }, seat, table, screen);
  const { merci, undo } = controls.buttons;
  // No key may press a button that is not on this screen.
  delete controls.buttons.redeal;

  const reset = button("reset", surround.labels.reset, () => restart());
  const answer = button("answer", surround.labels.answer, () => {
    help.guided = !help.guided;
    help.helped = true;
    if (help.guided && !seat.advice) seat.reset();
    update();
  });

  /** @param {() => void} lay puts the seat at its start */
  function restart(lay = () => seat.reset()) {
    if (table.el.matches(".choosing")) merci.click();
    help.guided = help.helped = false;
    lay();
    update();
    table.el.focus({ preventScroll: true, focusVisible: false });
  }

  /** What a race would say in a passing notice stays here until the next move. @param {string} remark */
  function say(remark) {
    write(note, remark || surround.describe(help));
    set(note, { "data-state": seat.state });
  }

  /** @param {Move} [move] */
  function update(move = "") {
    const { board, state, run } = seat;
    const done = state === "done";
    table.show(board, move.split(" ").slice(1), run.choices.moves);
    controls.update();
    unpoint(screen);
    const advice = help.guided && !done ? seat.advice : null;
    if (advice) point(table, advice);
    if (advice?.startsWith("merci")) set(merci, { "data-point": "good" });
    set(answer, { "aria-pressed": `${help.guided}` });
    for (const control of [merci, undo, answer]) control.hidden = done;
    undo.classList.toggle("primary", state === "lost" && run.canUndo);
    reset.classList.toggle("primary", state === "lost" && !run.canUndo);
    surround.update(help);
    say("");
  }

  seat.onMove = (move, broken) => broken || update(move);
  return { table, note, merci, undo, reset, answer, restart, gear: controls.gear };
}
