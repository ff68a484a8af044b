import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, cardMoves, fault } from "../../client/src/game/rules.js";
import { Run } from "../../client/src/game/run.js";
import { boardOf, dealt, dice, shuffled } from "./games.js";

const OPTIONS = { rules: "merci", undo: true, auto_home: true };
const START = boardOf(["2S AS 7H", "8H", "4D", "5D", "9C", "TC"]);

/** A connected run, and what it has sent as "seq move". */
function connected(board = START, steps = []) {
  const sent = [];
  const run = new Run(board, OPTIONS, (seq, move) => sent.push(`${seq} ${move}`), steps);
  run.sync(board);
  return { run, sent };
}

test("a move and its automatic ones are applied and sent at once", () => {
  const { run, sent } = connected();
  run.play("build 7H");
  assert.deepEqual(sent, ["0 build 7H", "1 home AS", "2 home 2S"]);
  assert.equal(run.board.foundations.S, 2);
});

test("undo takes back the player's own last move with the automatic ones after it", () => {
  const { run, sent } = connected();
  run.play("build 4D");
  const before = run.board;
  run.play("build 7H");
  run.play("undo");
  assert.deepEqual(sent.slice(4), ["4 undo", "5 undo", "6 undo"]);
  assert.deepEqual(run.board, { ...before, seq: 7 });
});

test("automatic moves alone cannot be undone", () => {
  const { run } = connected(boardOf(["5C AS"]));
  run.advance();
  assert.equal(run.play("undo"), "nothingToUndo");
});

test("after a reload, undo goes back on the server's boards", () => {
  const moves = ["build 7H", "home AS", "home 2S"];
  const boards = [START];
  for (const move of moves) boards.push(apply(boards.at(-1), move, OPTIONS));
  const { run, sent } = connected(boards.pop());
  run.play("undo");
  for (let seq = 3; boards.length; seq++) {
    assert.ok(run.waiting);
    run.ack(seq, { ...boards.pop(), seq: seq + 1 });
    run.advance();
  }
  assert.deepEqual(sent, ["3 undo", "4 undo", "5 undo"]);
  assert.deepEqual(run.board.fans, START.fans);
});

/** The server's board after these moves from the start, as a reloaded page gets it. */
function reloaded(moves, stops, start = START, steps = []) {
  const boards = [start];
  for (const move of moves) boards.push(apply(boards.at(-1), move, OPTIONS));
  const { run, sent } = connected(boards.at(-1), steps);
  run.sync(boards.at(-1), stops);
  return { run, sent, boards };
}

test("after a reload, automatic moves alone still cannot be undone", () => {
  const { run, sent } = reloaded(["home AS"], [], boardOf(["5C AS", "4D", "5D"]));
  assert.equal(run.play("undo"), "nothingToUndo");
  run.play("build 4D");
  run.play("undo");
  assert.equal(run.play("undo"), "nothingToUndo");
  assert.deepEqual(sent, ["1 build 4D", "2 undo"]);
});

test("undos deeper than the page has seen stop at the player's first move", () => {
  const { run, boards } = reloaded(["home AS", "build 4D"], [1], boardOf(["5C AS", "4D", "5D", "9C", "TC"]));
  run.play("build 9C");
  assert.deepEqual(
    [1, 2, 3].map((moves) => run.undosFor(moves)),
    [1, 2, 2],
  );
  run.play("undo");
  run.play("undo");
  run.ack(4, { ...boards[1], seq: 5 });
  run.advance();
  assert.equal(run.play("undo"), "nothingToUndo");
});

test("a reload in the middle of an undo finishes it, and replays no automatic move", () => {
  const before = reloaded(["build 7H", "home AS", "home 2S"], [0]);
  before.run.play("undo");
  const { run, sent } = connected({ ...before.boards[2], seq: 4 }, before.run.unconfirmed);
  run.advance();
  assert.deepEqual(sent, ["4 undo"]);
});

test("a run that has ended counts the moves that the server never got, unless another tab played on", () => {
  for (const [last, late] of [
    [START, 3],
    [apply(START, "build 7H", OPTIONS), 2],
    [apply(START, "build 9C", OPTIONS), 0],
  ]) {
    const { run, sent } = connected();
    run.disconnect();
    run.play("build 7H");
    assert.deepEqual([run.end(last), run.board, sent], [late, last, []]);
  }
});

test("a refusal drops the move with those after it, and their late errors spare newer moves", () => {
  const { run } = connected();
  run.play("build 7H");
  assert.ok(run.refuse(0));
  assert.deepEqual(run.board, START);
  run.play("build 4D");
  run.play("build 9C");
  assert.equal(run.refuse(1), false);
  assert.equal(run.board.seq, 2);
});

test("a state that crosses moves in flight neither undoes nor resends them", () => {
  const { run, sent } = connected();
  run.play("build 4D");
  run.sync(START);
  assert.deepEqual([run.board.seq, sent], [1, ["0 build 4D"]]);
});

test("acknowledged moves are sent again to a store that came back without them", () => {
  const { run, sent } = connected();
  run.play("build 4D");
  run.ack(0);
  run.disconnect();
  run.play("build 9C");
  run.sync(START);
  assert.deepEqual(sent, ["0 build 4D", "0 build 4D", "1 build 9C"]);
});

test("unconfirmed moves survive a reload, but are never replayed on a board that another tab made", () => {
  const { run } = connected();
  run.disconnect();
  run.play("build 4D");
  run.play("build 7H");
  const saved = () => JSON.parse(JSON.stringify(run.unconfirmed));
  assert.equal(connected(START, saved()).sent.length, 4);
  const other = apply(START, "build 9C", OPTIONS);
  const reloaded = connected(other, saved());
  assert.deepEqual([reloaded.sent, reloaded.run.board], [[], other]);
});

/** The contract's side of a run: the boards after each stored move. */
class Authority {
  constructor(board) {
    this.log = [{ board, past: [] }];
  }

  get board() {
    return this.log.at(-1).board;
  }

  answer(seq, move) {
    if (this.log[seq + 1]?.move !== move) {
      assert.equal(seq, this.board.seq);
      assert.equal(fault(this.board, move, OPTIONS), null);
      const { board, past } = this.log.at(-1);
      let next = { board: past.at(-1), past: past.slice(0, -1) };
      if (move === "redeal") {
        const fans = shuffled(board.fans.flat(), dice(board.layout));
        next = { board: { ...board, fans, layout: board.layout + 1, undos: 0 }, past: [] };
      } else if (move !== "undo") next = { board: apply(board, move, OPTIONS), past: [...past, board] };
      this.log.push({ move, past: next.past, board: { ...next.board, seq: seq + 1 } });
    }
    return [seq, move.includes(" ") ? undefined : this.log[seq + 1].board];
  }
}

test("through delays, lost connections and a store that forgets, the server ends with every move played", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const roll = dice(seed);
    const server = new Authority(dealt(roll));
    const [up, down] = [[], []];
    const run = new Run(server.board, OPTIONS, (...move) => up.push(move));
    const reconnect = () => {
      up.length = down.length = 0;
      run.disconnect();
      if (!roll(3)) server.log.length = 1 + roll(server.log.length);
      run.sync(server.board);
    };
    const deliver = () => up.length && down.push(server.answer(...up.shift()));
    const hear = () => down.length && run.ack(...down.shift());
    const play = () => {
      const moves = [...cardMoves(run.board), "redeal", "undo"];
      run.play(moves[roll(moves.length)]);
    };
    run.sync(server.board);
    for (let turn = 0; turn < 400; turn++) {
      const { seq } = run.board;
      (roll(25) ? [play, deliver, deliver, hear, hear][roll(5)] : reconnect)();
      run.advance();
      assert.ok(run.board.seq >= seq, `seed ${seed} lost a move`);
    }
    while (up.length + down.length) {
      deliver();
      hear();
      run.advance();
    }
    assert.deepEqual([run.board, run.unconfirmed], [server.board, []], `seed ${seed}`);
  }
});
