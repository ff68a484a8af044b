/**
 * One player's game on the table, move by move, with each mistake and the line that was better.
 * @import { Board, Move, Race } from "../../game/types.js"
 * @import { Line, Mistake, Review } from "./types.js"
 * @import { App } from "../../ui/app.js"
 * @typedef {{title: string, moves: Move[], boards: Board[], line?: Line}} Reel what the stepper moves through
 */

import { t } from "#words/review";
import { cardsHome } from "../../game/cards.js";
import { distinctNames } from "../../game/standings.js";
import { SecondTry } from "../../seat/second-try.js";
import { moveText, point, unpoint } from "../../table/advice.js";
import { Table } from "../../table/table.js";
import { clockText } from "../../text.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { labelled } from "../../ui/names.js";
import { stepper } from "./stepper.js";
import {
  bestText,
  boardsOf,
  endText,
  lineNames,
  luckText,
  mistakesOf,
  mistakeText,
  sentences,
  turningPoint,
  verdict,
  wayOnText,
} from "./story.js";
import { tryAgainView } from "./try-again.js";

/** A title of more characters than this is set smaller, on two lines. */
const LONG_TITLE = 20;

/**
 * @param {App} app @param {string} game `CODE/PLAYER`, or `CODE/PLAYER/SEQ` to try that mistake again
 * @param {string | undefined} name the player's, if the screen beneath knows it @param {() => void} leave
 */
export async function reviewScreen(app, game, name, leave) {
  const [code, id, seq] = game.split("/").map(encodeURIComponent);
  const lookUpName = async () => {
    /** @type {Race} */
    const { players } = await app.api.call("GET", `races/${code}`);
    return labelled(players.find((player) => player.id === id) ?? {}, distinctNames(players)[id]);
  };
  const [review, called] = await Promise.all([
    // Until its day is over, a daily attempt opens only to its owner.
    app.api.call("GET", `races/${code}/review/${id}`, undefined, app.api.player?.token),
    name ?? lookUpName(),
  ]);
  if (app.signal.aborted) return;
  const isUnnamed = [app.api, app.api.standIn].some((api) => api.player?.id === id && api.hasMadeUpName);
  showReview(app, review, isUnnamed ? null : called, { leave, game: `${code}/${id}`, seq });
}

/** @param {App} app @param {Review} review @param {string | null} name null for one's own game without a name @param {{leave(): void, game: string, seq?: string}} route */
export function showReview(app, review, name, route) {
  const { leave } = route;
  const mistakes = mistakesOf(review);
  const counted = mistakes.filter(({ taken_back }) => !taken_back);
  const worst = turningPoint(review);
  const worstName = t(review.status === "won" ? "costliest" : "turningPoint");
  const played = review.moves.map(({ move }) => move);
  /** The places worth a look: each mistake, and the end of a game that could have gone on. */
  const stops = mistakes.map((mistake) => ({
    at: mistake.seq,
    look: mistake.taken_back ? "undone" : mistake === worst ? "bad worst" : "bad",
    where: t(mistake.taken_back ? "takenBackAt" : "mistakeAt", { n: mistake.seq, layout: mistake.layout }),
    what: mistakeText(mistake),
  }));
  if (review.way_on)
    stops.push({ at: played.length, look: "good", where: t("atTheEnd"), what: `${wayOnText(review)}.` });
  /** @type {Reel} */
  const game = {
    title: name === null ? t("ownGame") : t("gameOf", { name }),
    moves: played,
    boards: boardsOf(review.board, played, review.redeals),
  };
  let reel = game;
  /** Where the game itself stands, also while a line is watched. */
  let place = 0;

  const table = new Table();
  const steps = stepper(show);
  const [title, standing, note] = [h("h2"), h("small"), h("p", { class: "note", role: "status" })];
  const mistakeHere = () => (reel === game ? mistakes.find(({ seq }) => seq === place) : undefined);
  const wayOnHere = () => (reel === game && place === played.length ? review.way_on : null);
  const lineHere = () => mistakeHere()?.line ?? wayOnHere() ?? review.best;

  /** @param {number} at */
  function openGame(at) {
    reel = game;
    steps.open(played.length, stops, at);
  }

  /** @param {Line} line */
  function openLine(line) {
    const { moves, redeals } = line;
    const boards = boardsOf(game.boards[line === review.best ? 0 : place], moves, redeals);
    reel = { title: lineNames(line, review)[0], moves, boards, line };
    steps.open(moves.length, [], 0);
    steps.play();
  }

  /** Ends the listeners of a second try. */
  let trying = new AbortController();
  app.signal.addEventListener("abort", () => trying.abort());

  /** @param {Mistake} mistake @param {boolean} push whether it is a step that Back undoes */
  function tryAgain(mistake, push = false) {
    const { seq, layout } = mistake;
    const later = counted.find((other) => other.seq > seq);
    trying.abort();
    trying = new AbortController();
    app.amend({ review: `${route.game}/${seq}` }, { push });
    const seat = new SecondTry(game.boards[seq], mistake, review.rules);
    tryAgainView({ ...app, signal: trying.signal }, seat, t("mistakeAt", { n: seq, layout }), {
      next: later && (() => tryAgain(later)),
      back() {
        trying.abort();
        app.amend({ review: route.game });
        enter(seq);
      },
    });
  }

  /** @param {number} at */
  function enter(at) {
    app.show(el);
    openGame(at);
    el.focus({ preventScroll: true });
  }

  /** Away from a mistake it is the next that counted, whose better move the player has then not seen. */
  const toTry = () =>
    (place > 0 && mistakes.find(({ seq }) => seq === place)) ||
    (counted.find(({ seq }) => seq >= place) ?? counted[0] ?? mistakeHere());
  const again = button("again", t("tryAgain"), () => tryAgain(toTry(), true));
  const toWorst =
    worst &&
    h(
      "button",
      {
        type: "button",
        class: "bad costliest",
        "data-action": "turning-point",
        onclick: () => openGame(worst.seq),
      },
      h("small", {}, worstName),
      h("span", {}, mistakeText(worst)),
    );
  const branch = button("line", "", () => (reel === game ? openLine(lineHere()) : openGame(place)));
  const next = button("mistake", t(review.way_on && !mistakes.length ? "toTheEnd" : "nextMistake"), () =>
    openGame((stops.find(({ at }) => at > place) ?? stops[0]).at),
  );
  next.disabled = !stops.length;
  const entries = stops.map(({ at, look, where, what }) =>
    h("button", { type: "button", class: look, onclick: () => openGame(at) }, h("small", {}, where), what),
  );

  /** @param {Mistake} mistake */
  function warning(mistake) {
    const { better, line, taken_back } = mistake;
    const advice = t(line.home < review.home ? "betterHere" : "better", { move: moveText(better) });
    return [
      h("b", taken_back ? {} : "bad", mistakeText(mistake)),
      h("b", "good", advice),
      sentences(taken_back && t("takenBack"), luckText(line, review)),
    ];
  }

  /** What has just happened, or what could happen next. @param {number} at */
  function commentary(at) {
    const { moves, boards, line } = reel;
    if (at === 0 && !line) return [h("b", {}, t("firstLayout")), bestText(review)];
    const wayOn = wayOnHere();
    if (wayOn) {
      const move = moveText(wayOn.moves[0] ?? "redeal");
      return [h("b", {}, `${wayOnText(review)}.`), h("b", "good", t("wayOnMove", { move }))];
    }
    const move = moves[Math.max(at - 1, 0)];
    return [
      move && h("b", at ? {} : "good", moveText(move)),
      sentences(at === moves.length && endText(boards[at], line), line && luckText(line, review)),
    ];
  }

  /** @param {number} at */
  function show(at) {
    if (reel === game) place = at;
    const board = reel.boards[at];
    const [mistake, wayOn] = [mistakeHere(), wayOnHere()];
    const moved = reel.moves[at - 1]?.split(" ")[1];
    table.show(board, moved ? [moved] : []);
    unpoint(table.el);
    if (mistake) {
      point(table, mistake.move, "bad");
      point(table, mistake.better);
    } else if (reel !== game && at < reel.moves.length) point(table, reel.moves[at]);
    else if (wayOn?.moves.length) point(table, wayOn.moves[0]);

    write(title, reel.title);
    title.classList.toggle("long", reel.title.length > LONG_TITLE);
    const facts = [
      t("positionAt", { n: at, total: reel.moves.length }),
      t("layout", { n: board.layout }),
      reel === game && clockText(review.moves[at - 1]?.ms ?? 0),
    ];
    write(standing, facts.filter(Boolean).join(" · "));
    write(home, `${cardsHome(board)}/52`);
    fill(note, ...(mistake ? warning(mistake) : commentary(at)));
    write(branch, reel === game ? lineNames(lineHere(), review)[1] : t("backToGame"));
    again.hidden = !toTry();
    if (toWorst) set(toWorst, { "aria-current": mistake === worst && "true" });
    again.classList.toggle("primary", Boolean(mistake));
    branch.classList.toggle("primary", Boolean(wayOn));
    for (const [i, entry] of entries.entries())
      set(entry, { "aria-current": reel === game && stops[i].at === at && "true" });
  }

  const [headline, ...remarks] = verdict(review);
  const home = h("b", { "data-gauge": "home" });
  const el = h(
    "div",
    {
      class: "screen review",
      tabindex: -1,
      onkeydown: (event) => {
        if (event.key !== "Escape") return steps.onkeydown(event);
        event.preventDefault();
        leave();
      },
    },
    h(
      "header",
      {},
      button("results", t("toResults"), leave),
      h("div", {}, title, standing),
      h("p", "gauge", home, h("small", {}, t("home"))),
    ),
    h("div", "felt", table.el),
    h(
      "div",
      "panel",
      h(
        "div",
        "mistakes",
        h("h3", {}, headline),
        ...remarks.map((remark) => h("p", "remark", remark)),
        toWorst,
        h("ol", {}, ...entries.map((entry) => h("li", {}, entry))),
      ),
      again,
      note,
      steps.track,
      h("div", "row steps", ...steps.buttons, next, branch),
    ),
  );
  const asked = mistakes.find(({ seq }) => `${seq}` === route.seq);
  if (asked) tryAgain(asked);
  else enter(0);
}
