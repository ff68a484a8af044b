/**
 * "Try it again": the position before a mistake on a real table, with its goal, undo, a reset and the answer.
 * @import { Help } from "../../table/goal-table.js"
 * @import { App } from "../../ui/app.js"
 * @import { SecondTry } from "../../seat/second-try.js"
 */

import { t } from "#words/review";
import { cardsHome, RANKS, SUITS } from "../../game/cards.js";
import { merciFault } from "../../game/rules.js";
import { moveText } from "../../table/advice.js";
import { goalTable } from "../../table/goal-table.js";
import { cardText } from "../../text.js";
import { button, h, shield, write } from "../../ui/dom.js";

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
  const home = h("b", { "data-gauge": "home" });
  const el = h("div", {
    class: "screen review again",
    onkeydown(event) {
      if (event.key !== "Escape" || el.querySelector(".veil, .choosing")) return;
      event.preventDefault();
      ways.back();
    },
  });
  const labels = { reset: t("tryReset"), answer: t("tryAnswer") };
  const view = goalTable(app, seat, el, { labels, describe, update });
  const { table, note, merci, undo, reset, answer } = view;
  const canMerci = !merciFault(seat.board, seat.options);
  const onward = button("next", t(ways.next ? "nextMistake" : "tryBack"), ways.next ?? ways.back, "primary");
  const buttons = h("div", "row steps", canMerci && merci, undo, reset, answer, onward);

  /** @param {Help} help */
  function describe({ guided, helped }) {
    const { state, advice, run, board } = seat;
    if (state === "done") return t(helped ? "tryDoneHelped" : "tryDone", { n: cardsHome(board) });
    if (state === "lost") return t(run.canUndo ? "tryLost" : "tryLostMerci");
    if (!advice) return t("tryUnsure");
    if (guided) return t("tryNext", { move: moveText(advice) });
    return t(run.steps.length ? "tryOnCourse" : "tryAbout");
  }

  function update() {
    const done = seat.state === "done";
    write(home, `${cardsHome(seat.board)}/${seat.goal}`);
    onward.hidden = !done;
    if (!done) return;
    shield(buttons);
    onward.focus({ preventScroll: true });
  }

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
  view.restart();
}
