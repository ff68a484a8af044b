import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, cardMoves } from "../../client/src/game/rules.js";
import { arrange, measure } from "../../client/src/table/geometry.js";
import { boardOf, dealt, dice } from "./games.js";

/** What is left for the table in windows of 360×640, 360×520, 640×360 and 1280×720. */
const TABLES = [
  [360, 510],
  [360, 402],
  [640, 272],
  [1056, 656],
];
const LONGEST = "2S 9D KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH";

function* boards() {
  yield boardOf([LONGEST]);
  yield boardOf([...Array(17).fill(""), LONGEST]);
  for (let seed = 1; seed <= 100; seed++) {
    const roll = dice(seed);
    let board = dealt(roll);
    for (let moves = cardMoves(board); moves.length; moves = cardMoves(board)) {
      board = apply(board, moves[roll(moves.length)], {});
      yield board;
    }
  }
}

for (const [width, height] of TABLES) {
  test(`on a ${width}×${height} table every card is inside, readable and clear of other fans`, () => {
    const frame = measure(width, height);
    assert.ok(frame.height >= 40 && frame.font >= 19);
    for (const board of boards()) {
      const places = [...arrange(frame, board).values()];
      for (const { x, y, shown, fold, fan } of places) {
        assert.ok(x >= 0 && y >= 0 && x + frame.width <= width && y + frame.height <= height);
        assert.ok(
          shown === 0 || shown >= 18 || fold === "inside",
          `${shown} px of a card in ${board.fans[fan]}`,
        );
        const touches = (other) =>
          Math.abs(other.x - x) < frame.width && Math.abs(other.y - y) < frame.height;
        assert.ok(!places.some((other) => other.fan !== fan && touches(other)));
      }
    }
  });
}

test("an overlong run folds to its two ends, and a short one stays open", () => {
  const folds = (fan) =>
    [...arrange(measure(360, 402), boardOf([fan])).values()].map(({ fold }) => fold ?? "-");
  assert.equal(folds("2S 9D KH QH JH TH 9H").join(" "), "- - start inside inside inside -");
  assert.equal(folds("2S 9D KH QH JH").join(" "), "- - - - -");
});

/** The same, and what is left in windows of 320×568, 390×844, 844×390 and 1440×900. */
const MORE_TABLES = [...TABLES, [320, 450], [390, 714], [844, 302], [1216, 836]];

function* frames() {
  const roll = dice(1);
  const others = Array.from({ length: 150 }, () => [320 + roll(1600), 450 + roll(700)]);
  for (const [width, height] of [...MORE_TABLES, ...others])
    for (let count = 1; count <= 18; count++)
      yield { width, height, count, frame: measure(width, height, count) };
}

test("however many fans are dealt, the longest fits in each place and touches nothing", () => {
  for (const { width, height, count, frame } of frames()) {
    const where = `${count} fans on ${width}×${height}`;
    const boxes = frame.homes.map(({ x, y }) => [x, y, x + frame.width, y + frame.height]);
    for (let fan = 0; fan < count; fan++) {
      const places = [...arrange(frame, boardOf([...Array(fan).fill(""), LONGEST])).values()];
      for (const { shown, fold } of places) assert.ok(!shown || shown >= 18 || fold === "inside", where);
      const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
      const [right, bottom] = [Math.max(...xs) + frame.width, Math.max(...ys) + frame.height];
      boxes.push([Math.min(...xs), Math.min(...ys), right, bottom]);
    }
    for (const [i, [left, top, right, bottom]] of boxes.entries()) {
      assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height, where);
      const touches = ([l, t, r, b]) => l < right && left < r && t < bottom && top < b;
      assert.ok(!boxes.slice(0, i).some(touches), where);
    }
  }
});

test("cards grow as the fans get fewer", () => {
  for (const [width, height] of MORE_TABLES) {
    const areas = [18, 11, 6].map((count) => measure(width, height, count)).map((f) => f.width * f.height);
    assert.ok(areas[0] <= areas[1] && areas[1] <= areas[2] && areas[0] < areas[2], `${width}: ${areas}`);
  }
  assert.ok(measure(390, 714, 11).width > 1.3 * measure(390, 714, 18).width);
});

test("a merci that splits the longest run leaves every end of it in view on the narrowest phone", () => {
  const split = `${LONGEST.replace("7H ", "")} 7H`;
  const places = arrange(measure(320, 450), boardOf([split]));
  for (const card of ["2S", "9D", "KH", "8H", "6H", "AH"]) assert.ok(places.get(card).shown >= 11, card);
});
