import assert from "node:assert/strict";
import { test } from "node:test";
import "../../client/generated/race.js";
import { cardsHome } from "../../client/src/game/cards.js";
import { Run } from "../../client/src/game/run.js";
import { trace } from "../../client/src/screens/race/chart.js";
import {
  bestText,
  boardsOf,
  lineNames,
  mistakeText,
  turningPoint,
  verdict,
} from "../../client/src/screens/review/story.js";
import { advise } from "../../client/src/table/hints.js";
import { extend, text } from "../../client/src/text.js";
import { boardOf, vectors } from "./games.js";

const START = boardOf(["2S AS 7H", "8H", "4D", "5D", "9C", "TC"]);
const LOST = { move: null, reason: "lost", card: null, undo: 4, fallback: "build 9C" };
const plain = (words) => words.replaceAll("\ufe0e", "");

function played(options) {
  const run = new Run(START, { undo: true, auto_home: true, ...options }, () => {});
  for (const move of ["build 7H", "build 4D"]) run.play(move);
  return run;
}

test("a hint counts presses of Undo, which skip the automatic moves", () => {
  assert.match(advise(LOST, played()).words, /Press Undo 2 times/);
  assert.match(advise({ ...LOST, undo: 1 }, played()).words, /Press Undo once/);
  assert.match(advise({ ...LOST, undo: 2 }, played({ auto_home: false })).words, /Press Undo 2 times/);
});

test("after a reload a hint gives no count that it cannot know", () => {
  const { board, options } = played();
  assert.match(advise(LOST, new Run(board, options, () => {})).words, /Press Undo, then ask again/);
});

test("where undo cannot help, a hint points at the best move left", () => {
  for (const advice of [advise(LOST, played({ undo: false })), advise({ ...LOST, undo: null }, played())]) {
    assert.equal(advice.move, "build 9C");
    assert.match(plain(advice.words), /Best now: 9♣ on 10♣/);
  }
  assert.equal(advise({ ...LOST, undo: null, fallback: null }, played()).move, null);
});

test("a game is retold through its redeals and merci", () => {
  for (const { layouts, moves, home } of vectors("games")) {
    const boards = boardsOf(layouts[0], moves, layouts.slice(1));
    assert.equal(cardsHome(boards[moves.length]), home);
  }
});

test("a retold undo goes back one move each time", () => {
  const boards = boardsOf(START, ["build 7H", "home AS", "undo", "undo", "build 4D"], []);
  assert.deepEqual([boards[3], boards[4]], [boards[1], START]);
  assert.deepEqual(boards[5].fans[3], ["5D", "4D"]);
});

test("each kind of mistake is put in plain words", () => {
  const words = (rest) => plain(mistakeText({ move: "build 7H", buried: "3S", cost: 9, ...rest }));
  assert.equal(words(), "7♥ on 8♥ buried the 3♠: 9 cards fewer in this layout.");
  assert.match(words({ cost: 1 }), /: 1 card fewer/);
  assert.match(words({ cost: 0 }), /: the best finish of this layout is out of reach/);
  assert.equal(
    words({ move: "merci KD", buried: null, lost_win: true }),
    "Merci on K♦: the game can no longer be won.",
  );
});

const WIN = { home: 52, moves: [], redeals: [], partial: false, lucky: false };
const REVIEW = {
  home: 9,
  status: "resigned",
  mistakes: [],
  slips: [],
  best: WIN,
  way_on: null,
  complete: true,
};

test("a verdict counts what was not taken back, and names what was left to gain", () => {
  const said = (rest) => verdict({ ...REVIEW, ...rest }).join(" | ");
  const [made, undone] = [{ seq: 1 }, { seq: 2, taken_back: true }];
  assert.equal(said({ mistakes: [made, undone], slips: [made] }), "2 mistakes | 1 taken back");
  assert.equal(said({ status: "timed_out", way_on: WIN }), "Out of time, but the game could still be won");
  assert.equal(
    said({ mistakes: [made], way_on: { ...WIN, home: 30 } }),
    "1 mistake | Resigned, but the game could still reach 30 home",
  );
  assert.match(said({ way_on: { ...WIN, home: 12, partial: true } }), /this layout could still reach 12/);
  assert.match(said({ way_on: { ...WIN, home: 9, partial: true } }), /a redeal was still to come/);
});

test("the turning point is the costliest mistake that counted, and the first of equals", () => {
  const mistakes = [
    { seq: 1, cost: 3 },
    { seq: 2, cost: 30, taken_back: true },
    { seq: 9, cost: 18 },
  ];
  assert.equal(turningPoint({ mistakes, slips: [{ seq: 40, cost: 18 }] }).seq, 9);
  assert.equal(turningPoint({ mistakes, slips: [{ seq: 40, cost: 19 }] }).seq, 40);
  assert.equal(turningPoint({ mistakes: [mistakes[1]] }), undefined);
});

test("a line that stops early or ends lower is not simply called best", () => {
  const said = (best, way_on = null) => bestText({ ...REVIEW, best: { ...WIN, ...best }, way_on });
  assert.match(said({ home: 23, partial: true }), /23 cards home by the end of layout 1\. Later layouts/);
  assert.equal(said({ home: 1 }), "Best play brings 1 card home.");
  assert.match(said({ home: 7, lucky: true }), /reached 9 by a lucky redeal/);
  assert.match(said({ home: 22 }, WIN), /luckier redeal/);
  assert.deepEqual(lineNames({ ...WIN, home: 8 }, REVIEW), ["The other line", "Watch the other line"]);
});

test("the chart steps with each card home or undone, and marks redeals", () => {
  const moves = [
    { ms: 100, move: "home AS", home: 1 },
    { ms: 200, move: "build 7H", home: 1 },
    { ms: 300, move: "redeal", home: 1 },
    { ms: 400, move: "home 2S", home: 2 },
    { ms: 500, move: "undo", home: 1 },
    { ms: 900, move: "build 4D", home: 1 },
  ];
  assert.deepEqual(trace(moves, 1000), { steps: "M0 52H100V51H400V50H500V51H900V51", redeals: "M300 51h0" });
});

test("words that load later do not overwrite a page's own", () => {
  Object.assign(text, { early: "Tôt" });
  const t = extend({ early: "Early", later: "Later" });
  assert.deepEqual([t("early"), t("later")], ["Tôt", "Later"]);
});
