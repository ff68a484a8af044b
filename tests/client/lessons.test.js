import assert from "node:assert/strict";
import { test } from "node:test";
import { cardMoves } from "../../client/src/game/rules.js";
import { Attempt } from "../../client/src/screens/learn/attempt.js";
import { LESSONS } from "../../client/src/screens/learn/lessons.js";

/** Every move that loses a lesson, in any line of play. */
function losingMoves(lesson) {
  const [losing, seen, lines] = [new Set(), new Set(), [[]]];
  for (const line of lines) {
    const attempt = new Attempt(lesson);
    if (line.some((move) => attempt.play(move))) continue;
    const { board, state } = attempt;
    if (state === "lost") losing.add(line.at(-1));
    if (state !== "playing" || seen.has(board.fans.join("|"))) continue;
    seen.add(board.fans.join("|"));
    const mercis = board.fans.flat().map((card) => `merci ${card}`);
    lines.push(...[...cardMoves(board), "redeal", ...mercis].map((move) => [...line, move]));
  }
  return [...losing].sort();
}

test("a lesson is lost only by the moves that its reply explains", () => {
  assert.deepEqual(LESSONS.map(losingMoves), [
    [],
    ["build JH"],
    [],
    ["merci QH", "merci QS", "merci TH"],
    [],
  ]);
});
