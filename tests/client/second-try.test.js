import assert from "node:assert/strict";
import { test } from "node:test";
import { findWay } from "../../client/src/game/search.js";
import { SecondTry } from "../../client/src/seat/second-try.js";
import { boardOf } from "./games.js";

/** Only these cards are left. */
function endgame(fans, rest) {
  const left = (suit) => fans.join(" ").split(suit).length - 1;
  const foundations = Object.fromEntries([..."CDHS"].map((suit) => [suit, 13 - left(suit)]));
  return boardOf(fans, { foundations, ...rest });
}

test("where a mistake costs no cards, the goal is the better line's own cards", () => {
  const board = endgame(["QC KC", "QD KD"], { layout: 3 });
  const line = { moves: ["merci QC", "home QC", "home KC"] };
  const states = [0, 1].map((cost) => {
    const seat = new SecondTry(board, { cost, line }, "merci");
    seat.play("merci QD");
    return [seat.goal, seat.state];
  });
  assert.deepEqual(states, [
    [50, "lost"],
    [50, "done"],
  ]);
});

test("a card that the player had not taken home does not go by itself", () => {
  const board = endgame(["KC QC"], { layout: 3 });
  const seat = new SecondTry(board, { cost: 2, line: { moves: ["home QC", "home KC"] } }, "merci");
  assert.deepEqual([seat.state, seat.advice], ["playing", "home QC"]);
  seat.play("merci KC");
  assert.equal(seat.state, "lost");
});

test("a search that gives up does not call the goal lost", () => {
  const way = (budget) => findWay(endgame(["KC QC JC"]), { rules: "classic" }, ({ C }) => C === 13, budget);
  assert.equal(way(1), undefined);
  assert.deepEqual(way(9), ["home JC", "home QC", "home KC"]);
});
