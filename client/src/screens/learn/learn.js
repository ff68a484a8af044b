/**
 * Five lessons on the real table, as a screen of their own or inside a lobby.
 * @import { Move } from "../../game/types.js"
 * @import { App, Route } from "../../ui/app.js"
 * @typedef {object} Exits
 * @property {[label: string, action: () => void]} leave at any time
 * @property {[label: string, action: () => void]} finish after the last lesson
 * @property {HTMLElement | false} [aside] another way on, beside `finish`
 * @property {boolean} [brief] the first lesson is enough to finish
 */

import { t } from "#words/learn";
import { cardsHome } from "../../game/cards.js";
import { fault, moveFor } from "../../game/rules.js";
import { controlsView } from "../../table/controls.js";
import { Table } from "../../table/table.js";
import { cardText } from "../../text.js";
import { raceFirstBot } from "../../ui/bot-race.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { toPuzzles } from "../../ui/to-puzzles.js";
import { Attempt, OPTIONS } from "./attempt.js";
import { LESSONS } from "./lessons.js";
import { isPassed, markOpened, markPassed, nextLesson } from "./progress.js";

/** @param {App} app @param {Route<"learn">} route */
export function learnScreen(app, { first }) {
  if (first) return firstLesson(app);
  /** @type {Exits["leave"]} */
  const leave = [t("learnLeave"), () => app.go({ screen: "start" })];
  const { el } = lessonsView(app, {
    leave,
    finish: app.locked ? leave : [t("learnFinish"), () => app.go({ screen: "practice" })],
    aside: toPuzzles(app),
  });
  app.show(el);
}

/** A newcomer's way to their first race. @param {App} app */
function firstLesson(app) {
  let starting = false;
  async function race() {
    if (starting) return;
    starting = true;
    await raceFirstBot(app).catch(app.report);
    starting = false;
  }
  markOpened(0);
  app.show(
    lessonsView(app, { leave: [t("learnSkip"), race], finish: [t("learnRace"), race], brief: true }).el,
  );
}

/** @param {App} app @param {() => void} back to the lobby, where the seat has been kept */
export const lobbyLessons = (app, back) =>
  lessonsView(app, { leave: [t("learnLobby"), back], finish: [t("learnToLobby"), back] });

/** @param {App} app @param {Exits} exits */
function lessonsView(app, exits) {
  const el = h("div", "screen lessons");
  let shown = new AbortController();
  const close = () => shown.abort();
  const focus = () => /** @type {HTMLElement} */ (el.querySelector(".table")).focus({ preventScroll: true });
  app.signal.addEventListener("abort", close);

  /** @param {number} index */
  function open(index) {
    close();
    markOpened(index);
    shown = new AbortController();
    const steps = LESSONS.map(({ name }, i) =>
      set(
        button(`lesson-${i + 1}`, `${i + 1}`, () => open(i), "step"),
        {
          "aria-label": t("lessonStep", { n: i + 1, title: t(`lesson_${name}`) }),
          "aria-current": i === index && "step",
          "data-passed": isPassed(i),
        },
      ),
    );
    const last = index + 1 === LESSONS.length || (exits.brief && index === 0);
    const screen = lessonView({ ...app, signal: shown.signal }, new Attempt(LESSONS[index]), {
      header: [button("leave", ...exits.leave), h("nav", { "aria-label": t("lessons") }, ...steps)],
      onward: last ? exits.finish : [t("lessonNext"), () => open(index + 1)],
      aside: last && exits.aside,
      reset: () => open(index),
      pass() {
        markPassed(index);
        set(steps[index], { "data-passed": true });
      },
    });
    fill(el, screen);
    // The button that led here has gone, and the focus would go with it.
    focus();
  }

  open(nextLesson());
  return { el, close, focus };
}

/**
 * @param {App} app @param {Attempt} attempt
 * @param {{header: HTMLElement[], onward: Exits["finish"], aside: Exits["aside"], reset(): void, pass(): void}} course
 */
function lessonView(app, attempt, course) {
  const { name, goal, tempting } = attempt.lesson;
  const el = h("div", "classroom");
  // The words lie where a whole deal has its third row.
  const table = new Table(true, 18);
  if (name === "find" && table.wanted) {
    table.wanted.automatic = false;
    for (const home of table.homes) set(home, { onclick: () => attempt.playing && say(t("lessonHold")) });
  }
  const start = cardsHome(attempt.board);
  const [moves, progress] = [h("b", { "data-gauge": "moves" }), h("span", "progress")];
  const reply = h("p", { class: "reply", role: "status" });
  const next = button("next", ...course.onward, "primary");
  const reset = button("reset", t("lessonReset"), course.reset);
  const hint = button("hint", t("lessonHint"), () => {
    const [kind, card] = `${attempt.advice}`.split(" ");
    say(t(/** @type {"lessonHint_home"} */ (`lessonHint_${kind}`), { card: card && cardText(card) }));
    if (card) table.signal([card], "beckon");
  });
  /** Whether the last move was refused, and was the very slip that this lesson expects. */
  let slipped = false;
  let refused = false;

  /** What a race would say in a passing notice stays here until the next move. @param {string} remark */
  function say(remark) {
    const { state } = attempt;
    const wrong = state === "lost" || refused;
    const fallback = t(state === "done" ? `lessonDone_${name}` : `lessonRule_${name}`);
    write(reply, state === "lost" || slipped ? t(`lessonSlip_${name}`) : remark || fallback);
    set(reply, { "data-tone": wrong ? "wrong" : state });
    slipped = refused = false;
  }

  attempt.onMove = (move, broken) => {
    refused = Boolean(broken);
    slipped =
      refused && broken !== "buried" && move === tempting && attempt.board.layout === attempt.lesson.layout;
    if (broken) return;
    update(move);
    say("");
  };
  const controls = controlsView({ ...app, say }, attempt, table, el);
  set(table.el, {
    onstray({ detail: card }) {
      if (!attempt.playing) return;
      // A card that can go nowhere gets the same reply as a tap on it.
      if (fault(attempt.board, moveFor(attempt.board, card), OPTIONS)) controls.tap(card);
      else say(t("lessonStray", { card: cardText(card) }));
    },
  });
  const taught = name === "redeal" || name === "merci" ? [controls.buttons[name]] : [];

  /** @param {Move} [move] */
  function update(move = "") {
    const { board, state } = attempt;
    table.show(board, move.split(" ").slice(1), attempt.run.choices.moves);
    controls.update();
    write(moves, board.seq);
    write(progress, `${cardsHome(board) - start}/${goal - start}`);
    for (const control of [...taught, hint]) set(control, { hidden: state !== "playing" });
    for (const way of [next, course.aside]) if (way) way.hidden = state !== "done";
    reset.classList.toggle("primary", state === "lost");
    if (state === "done") course.pass();
    if (state !== "playing") (state === "done" ? next : reset).focus({ preventScroll: true });
  }

  el.append(
    h("header", {}, ...course.header, h("p", "gauge", moves, h("small", {}, t("moves")))),
    h("div", "felt", table.el),
    h(
      "section",
      "panel coach",
      h("div", "brief", h("h1", {}, t(`lesson_${name}`)), h("p", "goal", t(`lessonGoal_${name}`), progress)),
      reply,
      h("div", "row", ...taught, hint, reset, course.aside, next),
    ),
    table.announcer.el,
  );
  update();
  say("");
  return el;
}
