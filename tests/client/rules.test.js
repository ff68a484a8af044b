import assert from "node:assert/strict";
import { test } from "node:test";
import "../../client/generated/race.js";
import { cardsHome, RANKS, SUITS } from "../../client/src/game/cards.js";
import { apply, cardMoves, fault, moveFor } from "../../client/src/game/rules.js";
import { text } from "../../client/src/text.js";
import { boardOf, dealt, dice, PACK, vectors } from "./games.js";

const MERCI = { rules: "merci", undo: false };
const EVERY_MOVE = [
  "redeal",
  ...["home", "build", "merci"].flatMap((kind) => PACK.map((card) => `${kind} ${card}`)),
];
const legal = (board, options) => EVERY_MOVE.filter((move) => !fault(board, move, options));

for (const game of [...vectors("games"), ...vectors("sprints")]) {
  test(`the rules agree with the server's on every move of "${game.what}"`, () => {
    const options = { rules: game.rules, undo: false };
    let [board] = game.layouts;
    for (const [seq, move] of game.moves.entries()) {
      assert.equal(legal(board, options).length, game.legal_counts[seq], `before move ${seq}`);
      assert.equal(fault(board, move, options), null);
      if (move === "redeal") {
        const next = game.layouts[board.layout];
        assert.deepEqual(next.fans.flat().sort(), board.fans.flat().sort());
        assert.deepEqual(next.foundations, board.foundations);
        board = next;
      } else board = apply(board, move, options);
    }
    assert.deepEqual(board, game.end);
    assert.equal(cardsHome(board), game.home);
    assert.deepEqual(legal(board, options), []);
  });
}

test("in random play no card is lost or doubled, only listed moves are legal, and each refusal has words", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const roll = dice(seed);
    let board = dealt(roll, { layout: 3 });
    for (let moves = legal(board, MERCI); moves.length; moves = legal(board, MERCI)) {
      assert.deepEqual(moves.filter((move) => !move.startsWith("merci")).sort(), cardMoves(board).sort());
      for (const move of EVERY_MOVE) assert.ok(moves.includes(move) || text[fault(board, move, MERCI)]);
      board = apply(board, moves[roll(moves.length)], MERCI);
      const home = SUITS.flatMap((suit) =>
        [...RANKS.slice(0, board.foundations[suit])].map((rank) => rank + suit),
      );
      assert.deepEqual([...home, ...board.fans.flat()].sort(), [...PACK].sort());
    }
  }
});

test("a refusal names the rule that was broken", () => {
  const board = boardOf(["2S 8H", "7H", "KD", "5C"]);
  const broken = {
    "build 2S": "buried",
    "build KD": "kingStays",
    "build 5C": "noTarget",
    "home 5C": "notNext",
    "merci 2S": "merciEarly",
    redeal: "notBlocked",
    undo: "nothingToUndo",
  };
  for (const [move, rule] of Object.entries(broken)) assert.equal(fault(board, move, MERCI), rule);
  assert.equal(fault({ ...board, layout: 3 }, "merci 8H", MERCI), "notBuried");
  assert.equal(fault({ ...board, layout: 3, merci_used: true }, "merci 2S", MERCI), "merciSpent");
  assert.equal(fault({ ...board, layout: 3 }, "merci 2S", { rules: "classic" }), "noMerci");
});

test("a tap sends a card home rather than building it", () => {
  const board = boardOf(["AH", "2H", "3H"]);
  assert.deepEqual([moveFor(board, "AH"), moveFor(board, "2H")], ["home AH", "build 2H"]);
});

test("the merci keeps the order of the other cards and ends undoing", () => {
  const after = apply(boardOf(["2S 9D 8H"], { layout: 3, undos: 4 }), "merci 2S", {
    rules: "merci",
    undo: true,
  });
  assert.deepEqual([after.fans, after.undos, after.merci_used], [[["9D", "8H", "2S"]], 0, true]);
});
