/**
 * The puzzles: one ending after another on the same table, with the player's level and streak above it.
 * @import { Help } from "../../table/goal-table.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/puzzles";
import { levelOf, STEPS } from "../../game/puzzle-level.js";
import { SecondTry } from "../../seat/second-try.js";
import { moveText } from "../../table/advice.js";
import { goalTable } from "../../table/goal-table.js";
import { afterFrame, button, h, set, shield, write } from "../../ui/dom.js";
import { Progress } from "../../ui/progress.js";
import { passOn } from "../../ui/sharing.js";
import { Course } from "./course.js";
import { readId } from "./dealing.js";

/** @param {App} app @param {Route<"puzzles">} route */
export function puzzlesScreen(app, { id }) {
  const progress = new Progress(app);
  const linked = id ? readId(id) : null;
  if (id && !linked) app.say(t("puzzleUnknown"));
  const course = new Course(progress, linked);
  const { board, answer: moves } = course.puzzle;
  const seat = new SecondTry(board, { cost: 1, line: { moves } }, "merci");
  for (const move of course.resumed) seat.run.play(move);

  const el = h("div", "screen puzzles");
  const labels = { reset: t("puzzleAgain"), answer: t("puzzleAnswer") };
  const view = goalTable(app, seat, el, { labels, describe, update });
  const standing = standingView(progress);
  const [heading, about] = [h("h2"), h("small")];
  const next = button("next", t("puzzleNext"), showNext);
  const learn = button("learn", t("toLearn"), () => app.go({ screen: "learn" }), "plain");
  const share = button("share", t("puzzleShare"), sendLink, "plain");
  const moving = h("div", "row", view.merci, view.undo, view.reset, view.answer);
  const onward = h("div", "row", share, learn, next);

  function sendLink() {
    const link = app.link(`${app.api.server}puzzles/${course.puzzle.id}`);
    return passOn(app, el, `${t("puzzleInvite")} ${link}`, t("puzzleShare"), t("puzzleCopied"));
  }

  function showNext() {
    course.next();
    view.table.announcer.forget();
    view.restart(() => seat.begin(course.puzzle.board, course.puzzle.answer));
    shield(onward);
    announce();
  }

  /** Give the puzzle its address. Back leaves the puzzles, however many were played. */
  function announce() {
    set(el, { "data-puzzle": course.puzzle.id });
    afterFrame(() => {
      app.amend({ puzzles: course.puzzle.id });
      course.prepare();
    });
  }

  /** @param {Help} help */
  function describe({ guided, helped }) {
    const { state, advice, run } = seat;
    if (state === "lost") return t(run.canUndo ? "puzzleLost" : "puzzleLostMerci");
    if (state === "done") {
      if (helped) return t("puzzleDoneHelped");
      if (course.outcome === "missed") return t("puzzleDoneLater");
      return course.climbed > 0 ? t("puzzleLevelUp", { n: levelOf(progress.form) }) : t("puzzleDone");
    }
    if (guided && advice) return t("puzzleMove", { move: moveText(advice) });
    if (!run.choices.moves.length) return t("puzzleBlocked");
    if (run.board.seq) return t("puzzleOnCourse");
    return t(course.counts || course.outcome ? "puzzleAbout" : "puzzleLinked");
  }

  /** @param {Help} help */
  function update({ helped }) {
    const { state } = seat;
    const done = state === "done";
    if (helped || state === "lost") course.decide("missed");
    else if (done) course.decide("solved");
    course.save(seat.moves);
    standing.update();
    const { level, board } = course.puzzle;
    write(heading, t(`puzzleTitle_${state}`));
    write(about, t("puzzleFacts", { level, n: board.fans.flat().length }));
    set(el, { "data-state": state });
    // A puzzle that counts cannot be skipped, or a streak would mean nothing.
    next.hidden = course.counts;
    learn.hidden = !next.hidden;
    next.classList.toggle("primary", done);
    if (!done) return;
    shield(moving);
    next.focus({ preventScroll: true });
  }

  /** Another device may know a higher level. A puzzle that is still untouched then gives way to one of that level. */
  async function catchUp() {
    await progress.sync();
    if (app.signal.aborted) return;
    standing.update();
    if (course.counts && !seat.run.steps.length && course.puzzle.level !== levelOf(progress.form)) showNext();
  }

  el.append(
    h(
      "div",
      "parlour",
      h(
        "header",
        {},
        button("leave", t("toStart"), () => app.go({ screen: "start" })),
        ...standing.parts,
        view.gear(),
      ),
      h("div", "felt", view.table.el),
      h("section", "panel", h("div", "brief", heading, about), view.note, h("div", "ways", moving, onward)),
    ),
    view.table.announcer.el,
  );
  app.show(el);
  view.restart(() => {});
  if (seat.state === "done") next.focus({ preventScroll: true });
  announce();
  catchUp();
  addEventListener("online", catchUp, { signal: app.signal });
  addEventListener("storage", standing.update, { signal: app.signal });
}

/** The player's level, the steps towards the next, and the streak. @param {Progress} progress */
function standingView(progress) {
  const [level, streak] = [h("h1", { "data-gauge": "level" }), h("b", { "data-gauge": "streak" })];
  const best = h("small");
  const steps = Array.from({ length: STEPS }, () => h("i"));
  const stairs = h("span", { class: "stairs", role: "img" }, ...steps);

  function update() {
    const { form } = progress;
    const climbed = form.steps - (levelOf(form) - 1) * STEPS;
    write(level, t("puzzleLevel", { n: levelOf(form) }));
    write(streak, form.streak);
    write(best, t(form.best > form.streak ? "puzzleStreakBest" : "puzzleStreak", { best: form.best }));
    set(stairs, { "aria-label": t("puzzleSteps", { done: climbed, total: STEPS }) });
    for (const [i, step] of steps.entries()) set(step, { "data-lit": i < climbed });
  }

  return { parts: [h("div", "level", level, stairs), h("p", "gauge", streak, best)], update };
}
