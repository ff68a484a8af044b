/**
 * "Try it again": the position before a mistake on a real table, with its goal, undo, a reset and the answer.
 * @import { Move } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @import { SecondTry } from "./second-try.js"
 */

import { t } from "#words/review";
import { cardsHome, RANKS, SUITS } from "../../game/cards.js";
import { merciFault } from "../../game/rules.js";
import { moveText, point, unpoint } from "../../table/advice.js";
import { controlsView } from "../../table/controls.js";
import { Table } from "../../table/table.js";
import { cardText } from "../../text.js";
import { button, h, set, shield, write } from "../../ui/dom.js";

/** "21 cards can go home" @param {SecondTry} seat */
function goalText({ goal, exact, end }) {
  if (goal === 52) return t("tryGoalAll");
  if (!exact) return t("tryGoal", { n: goal });
  const tops = SUITS.filter((suit) => end.foundations[suit]).map((suit) =>
    cardText(RANKS[end.foundations[suit] - 1] + suit),
  );
  return t("tryGoalCards", { cards: tops.join(" ") });
}

/**
 * @param {App} app @param {SecondTry} seat @param {string} where the position's place in the game, in words
 * @param {{back(): void, next?(): void}} ways to the review, and to the next mistake if there is one
 */
export function tryAgainView(app, seat, where, ways) {
  const table = new Table(true);
  const home = h("b", { "data-gauge": "home" });
  const note = h("p", { class: "note", role: "status" });
  /** The answer is on: each next move is pointed at. */
  let guided = false;
  /** The answer has been on since the last reset. */
  let helped = false;

  const el = h("div", {
    class: "screen review again",
    onkeydown(event) {
      if (event.key !== "Escape" || el.querySelector(".veil, .choosing")) return;
      event.preventDefault();
      ways.back();
    },
  });
  const controls = controlsView({ ...app, say }, seat, table, el);
  const { merci, undo } = controls.buttons;
  // No key may press a button that is not on this screen.
  delete controls.buttons.redeal;
  const canMerci = !merciFault(seat.board, seat.options);

  const reset = button("reset", t("tryReset"), () => {
    guided = helped = false;
    seat.reset();
    update();
    table.el.focus({ preventScroll: true });
  });
  const answer = button("answer", t("tryAnswer"), () => {
    guided = !guided;
    helped = true;
    if (guided && !seat.advice) seat.reset();
    update();
  });
  const onward = button("next", t(ways.next ? "nextMistake" : "tryBack"), ways.next ?? ways.back, "primary");
  const buttons = h("div", "row steps", canMerci && merci, undo, reset, answer, onward);

  function stateText() {
    const { state, advice, run, board } = seat;
    if (state === "done") return t(helped ? "tryDoneHelped" : "tryDone", { n: cardsHome(board) });
    if (state === "lost") return t(run.canUndo ? "tryLost" : "tryLostMerci");
    if (!advice) return t("tryUnsure");
    if (guided) return t("tryNext", { move: moveText(advice) });
    return t(run.steps.length ? "tryOnCourse" : "tryAbout");
  }

  /** What a race would say in a passing notice stays here until the next move. @param {string} remark */
  function say(remark) {
    write(note, remark || stateText());
    set(note, { "data-state": seat.state });
  }

  /** @param {Move} [move] */
  function update(move = "") {
    const { board, state } = seat;
    const done = state === "done";
    table.show(board, move.split(" ").slice(1), seat.run.choices.moves);
    controls.update();
    unpoint(el);
    const advice = guided && !done ? seat.advice : null;
    if (advice) point(table, advice);
    if (advice?.startsWith("merci")) set(merci, { "data-point": "good" });
    write(home, `${cardsHome(board)}/${seat.goal}`);
    set(answer, { "aria-pressed": `${guided}` });
    for (const control of [merci, undo, answer]) control.hidden = done;
    onward.hidden = !done;
    undo.classList.toggle("primary", state === "lost" && seat.run.canUndo);
    reset.classList.toggle("primary", state === "lost" && !seat.run.canUndo);
    say("");
    if (!done) return;
    shield(buttons);
    onward.focus({ preventScroll: true });
  }

  seat.onMove = (move, broken) => broken || update(move);
  el.append(
    h(
      "header",
      {},
      button("leave", t("tryLeave"), ways.back),
      h("div", {}, h("h2", {}, t("tryAgain")), h("small", {}, where)),
      h("p", "gauge", home, h("small", {}, t("home"))),
    ),
    h("div", "felt", table.el),
    h("div", "panel", h("h3", "goal", goalText(seat)), note, buttons),
    table.announcer.el,
  );
  app.show(el);
  update();
  table.el.focus({ preventScroll: true });
}
