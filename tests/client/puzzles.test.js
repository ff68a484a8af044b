/** Dealing puzzles, the level, and what counts towards it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsHome, rank } from "../../client/src/game/cards.js";
import { afterPuzzle, levelOf, mergeForms, NEWCOMER, TOP_LEVEL } from "../../client/src/game/puzzle-level.js";
import { homeMove } from "../../client/src/game/rules.js";
import { Api } from "../../client/src/net/api.js";
import { remember } from "../../client/src/net/storage.js";
import { Course } from "../../client/src/screens/puzzles/course.js";
import { dealPuzzle, LEVELS, readId, SHUFFLES } from "../../client/src/screens/puzzles/dealing.js";
import { SecondTry } from "../../client/src/seat/second-try.js";
import { Progress } from "../../client/src/ui/progress.js";
import { dice, PACK } from "./games.js";

let servers = 0;
const newApp = () => ({ api: new Api(new URL(`https://cards.example/${servers++}/`), null), name: null });

/** The form after so many puzzles, of which `tenths` in ten are solved. */
function formAfter(count, tenths, roll) {
  let form = NEWCOMER;
  for (let i = 0; i < count; i++) form = afterPuzzle(form, roll(10) < tenths);
  return form;
}

test("any id deals an ending of its level's size, and the puzzle's own id deals it again", () => {
  const roll = dice(1);
  assert.equal(LEVELS.length, TOP_LEVEL);
  for (let i = 0; i < 150; i++) {
    const level = 1 + (i % TOP_LEVEL);
    const puzzle = dealPuzzle({ level, number: i < TOP_LEVEL ? SHUFFLES - 1 : roll(SHUFFLES) });
    const { fans, foundations } = puzzle.board;
    const out = PACK.filter((card) => rank(card) > foundations[card[1]]);
    assert.deepEqual(fans.flat().sort(), out.sort());
    assert.equal(out.length, LEVELS[level - 1][0]);
    assert.equal(homeMove(puzzle.board), undefined);
    assert.deepEqual(dealPuzzle(readId(puzzle.id)), puzzle);
  }
});

test("a link deals the same cards for ever", () => {
  const dealt = LEVELS.map((_, i) => dealPuzzle({ level: i + 1, number: 0 }));
  assert.equal(
    dealt.map(({ id }) => id).join(" "),
    "1-00010 2-0001o 3-0000k 4-0000f 5-0000a 6-0000p 7-00007 8-0002h 9-0000g 10-0000r",
  );
  assert.equal(dealt[0].board.fans.join(" "), "TD,JH,QC KS,KC,QD QS,9D,QH JC,KD,JD 8D,TS,JS KH");
});

test("an id is read despite capitals and punctuation, and other text is none", () => {
  for (const id of ["10-0000z", "10-0000Z)."]) assert.deepEqual(readId(id), { level: 10, number: 35 });
  for (const text of ["", "0-aaaaa", "11-aaaaa", "01-aaaaa", "1-aaaa", "1-aaaaaa", "1-aaaaaé", "<b>"])
    assert.equal(readId(text), null, text);
});

test("the moves that a seat keeps lead to its board again, through undos and a merci", () => {
  const roll = dice(2);
  for (let i = 0; i < 60; i++) {
    const { board, answer } = dealPuzzle({ level: 1 + roll(TOP_LEVEL), number: roll(SHUFFLES) });
    const [seat, again] = [0, 1].map(
      () => new SecondTry(board, { cost: 1, line: { moves: answer } }, "merci"),
    );
    for (let n = 0; n < 12 && cardsHome(seat.board) < 52; n++) {
      const moves = [...seat.run.choices.moves, "undo", seat.advice ?? "undo"];
      seat.play(moves[roll(moves.length)]);
    }
    for (const move of seat.moves) assert.equal(again.play(move), null);
    assert.deepEqual([again.board.fans, again.state], [seat.board.fans, seat.state]);
  }
});

test("a solved puzzle never lowers the level, a miss never raises it, and it moves by one at most", () => {
  for (let seed = 0; seed < 100; seed++) {
    const roll = dice(seed);
    for (let [i, form] = [0, NEWCOMER]; i < 100; i++) {
      const solved = roll(10) <= seed % 10;
      const next = afterPuzzle(form, solved);
      assert.ok([0, solved ? 1 : -1].includes(levelOf(next) - levelOf(form)));
      assert.ok(levelOf(next) >= 1 && levelOf(next) <= TOP_LEVEL && next.steps <= 30);
      assert.equal(next.streak, solved ? form.streak + 1 : 0);
      assert.equal(next.best, Math.max(form.best, next.streak));
      form = next;
    }
  }
});

test("the level settles near the one at which a player starts to fail", () => {
  for (let limit = 2; limit < TOP_LEVEL; limit++) {
    const roll = dice(limit);
    let [form, sum] = [NEWCOMER, 0];
    for (let i = 0; i < 240; i++) {
      form = afterPuzzle(form, roll(10) < (levelOf(form) <= limit ? 9 : 3));
      if (i >= 40) sum += levelOf(form);
    }
    assert.ok(Math.abs(sum / 200 - limit) < 1, `${sum / 200} for ${limit}`);
  }
});

test("merging levels depends on neither order nor repeats, and keeps the best streak", () => {
  const roll = dice(3);
  for (let i = 0; i < 300; i++) {
    const [a, b, c] = [0, 1, 2].map(() => formAfter(roll(8), roll(11), roll));
    const merged = mergeForms(mergeForms(a, b), c);
    assert.deepEqual(merged, mergeForms(mergeForms(c, a), b));
    assert.deepEqual(mergeForms(merged, a), merged);
    assert.equal(merged.best, Math.max(a.best, b.best, c.best));
  }
});

test("a puzzle counts once, whatever a second tab does, and one from a link never does", () => {
  const progress = new Progress(newApp());
  const [first, second] = [new Course(progress, null), new Course(progress, null)];
  assert.equal(first.puzzle.id, second.puzzle.id);
  first.decide("missed");
  first.decide("solved");
  second.decide("solved");
  new Course(progress, readId("9-aaaaa")).decide("solved");
  assert.deepEqual(progress.form, { ...NEWCOMER, played: 1 });
  first.next();
  second.next();
  assert.equal(first.puzzle.id, second.puzzle.id);
});

test("ticks from before there was a list of ladders are sent, and a deleted player's are not passed on", async () => {
  const [app, sent] = [newApp(), []];
  remember(`ladder ${app.api.server}  classic`, ["1003", "1004"]);
  globalThis.fetch = async (_, { body }) => {
    sent.push(JSON.parse(body).ladders);
    return Response.json({ ladders: { classic: ["1004"], "merci sprint": ["7"] }, puzzles: NEWCOMER });
  };
  const ann = { id: "ann", name: "Ann", token: "ann.token" };
  app.api.player = ann;
  await new Progress(app).sync();
  assert.deepEqual(sent, [undefined, { classic: ["1003"] }]);
  app.api.setAside(ann, { code: "bad_token" });
  assert.deepEqual(new Progress(app).ticks("merci sprint"), ["7"]);
  app.api.dropRefused(ann.token);
  assert.deepEqual(new Progress(app).ticks("merci sprint"), []);
});
