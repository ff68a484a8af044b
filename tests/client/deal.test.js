import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deal, firstLayout, normaliseSeed, seedFault } from "../../client/src/game/deal.js";
import { sha256 } from "../../client/src/game/sha256.js";
import { Api } from "../../client/src/net/api.js";
import { Ladder, placeOf, seedsOf } from "../../client/src/screens/practice/ladder.js";
import { PracticeSeat } from "../../client/src/screens/practice/seat.js";

const vectors = (name) =>
  JSON.parse(readFileSync(new URL(`../../protocol/vectors/${name}.json`, import.meta.url), "utf8"));

test("the digest is SHA-256 at every length that a seed can give", () => {
  for (let length = 0; length < 300; length++) {
    const text = "x".repeat(length) + "é🂡".repeat(length % 2);
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("the browser deals the vectors", () => {
  for (const { seed, layout, foundations, fans } of vectors("deals")) {
    const dealt = deal(normaliseSeed(seed), layout, foundations).fans.map((fan) => fan.join(" "));
    assert.deepEqual(dealt, fans, seed);
  }
});

test("a game of the vectors is played through its redeals, and comes back from its kept moves", () => {
  const { seed, rules, moves } = vectors("games").find((game) => game.seed === "12");
  const seat = new PracticeSeat({ seed, rules, moves: [] });
  for (const move of moves.filter((one) => !one.startsWith("home"))) {
    assert.equal(seat.play(move), null, move);
    if (move.startsWith("build")) assert.deepEqual([seat.play("undo"), seat.play(move)], [null, null]);
    assert.deepEqual(new PracticeSeat({ seed, rules, moves: seat.moves }).board, seat.board);
  }
  assert.deepEqual([seat.won, seat.playing, seat.board.layout], [true, false, 3]);
});

test("a seed that the server would refuse is named as it would name it", () => {
  const typed = ["x".repeat(64), "🂡".repeat(64), "x".repeat(65), " \n", "a\u0007", "a\ud800", "a\uffff"];
  assert.deepEqual(
    typed.map((seed) => seedFault(normaliseSeed(seed))),
    [null, null, "seed_length", "seed_length", "seed_character", "seed_character", "seed_character"],
  );
});

test("the ladder passes over what is solved, goes round, and keeps the rules apart", () => {
  const ladder = new Ladder({ api: new Api(new URL("https://cards.example/"), null), name: null });
  const seeds = seedsOf("merci", "hard");
  assert.deepEqual(placeOf({ rules: "merci", seed: seeds[6] }), { grade: "hard", number: 7 });
  for (const seed of [seeds[0], seeds[2], seeds[2], "not on it"]) ladder.markSolved({ rules: "merci", seed });
  assert.deepEqual([ladder.solved("merci"), ladder.solved("classic")], [[seeds[0], seeds[2]], []]);
  const after = (seed) => seeds.indexOf(ladder.next("merci", "hard", seed));
  assert.deepEqual([after(), after(seeds[1]), after(seeds.at(-1))], [1, 3, 1]);
  for (const seed of seeds) ladder.markSolved({ rules: "merci", seed });
  assert.equal(after(seeds[4]), 5);
});

test("a sprint starts as in the vectors", () => {
  for (const { seed, game, layouts } of vectors("sprints"))
    assert.deepEqual(firstLayout(seed, game), layouts[0]);
});
