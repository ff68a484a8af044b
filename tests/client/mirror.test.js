/** Copying a practice game to a scripted server, which can also give answers that the real one should not. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../client/src/net/api.js";
import { decode, encode } from "../../client/src/net/msgpack.js";
import { keepTrying } from "../../client/src/net/retry.js";
import { seedsOf } from "../../client/src/screens/practice/ladder.js";
import { Mirror } from "../../client/src/screens/practice/mirror.js";
import { PracticeSeat } from "../../client/src/screens/practice/seat.js";

const LAST_MERCI =
  "2C 9D 8S 6C QD JD QS JH 4S 7S 3S redeal 6H 6C 3D JD TH JS 7D 9H TS QH redeal JC 9C JH QD 6H 9H JD";
const AWAY = new ApiError("unavailable", "");

globalThis.addEventListener = () => {};

/** Easy no. 1, until no move is left. Nobody has pressed Finish. */
function stuckGame() {
  const game = { seed: seedsOf("merci", "easy")[0], rules: "merci", moves: [], seen: true };
  const seat = new PracticeSeat(game);
  const moves = LAST_MERCI.split(" ").map((card) => (card === "redeal" ? card : `build ${card}`));
  for (const move of [...moves, "merci 9S"]) assert.ok(!seat.play(move), move);
  assert.ok(seat.stuck && seat.playing);
  return { ...game, moves: seat.moves };
}

/** A server that stores moves, and finishes a race that is stuck or given up. */
function honest(race, message, seat) {
  const state = () => ({
    type: "state",
    now: 0,
    you: "ada",
    board: seat.boardAt(race.seq),
    race: { code: race.code, phase: race.phase, players: [{ status: race.status }] },
  });
  if (message.type === "hello") return [state()];
  if (message.type === "start") race.phase = "running";
  if (message.type === "resign") Object.assign(race, { phase: "finished", status: "resigned" });
  if (message.type !== "move") return message.type === "ping" ? [{ type: "pong", now: 0 }] : [state()];
  const ack = { type: "ack", seq: race.seq++ };
  if (!seat.stuck || race.seq < seat.board.seq) return [ack];
  Object.assign(race, { phase: "finished", status: "stuck" });
  return [ack, state()];
}

/** Let so many seconds pass on the test's clock. */
async function pass(t, seconds) {
  for (let i = 0; i < seconds; i++) {
    await new Promise(setImmediate);
    t.mock.timers.tick(1000);
  }
}

/** Run a mirror for ten minutes. `races` are on the server already, and `isAway` fails requests. */
async function copy(t, game, { answer = honest, races = [], isAway = () => false } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const [seat, states, counts] = [new PracticeSeat(game), [], { requests: 0, sockets: 0 }];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor(code) {
      assert.ok(++counts.sockets < 100, "it connects without end");
      this.race = races[code];
    }
    send(data) {
      for (const reply of answer(this.race, decode(data), seat))
        queueMicrotask(() => this.onmessage?.({ data: encode(reply) }));
    }
    close() {}
  };
  const api = {
    player: { id: "ada", token: "secret" },
    standIn: {},
    recover() {},
    refresh() {},
    socketUrl: (code) => code,
    async call() {
      if (isAway(++counts.requests)) throw AWAY;
      const code = `${races.length}`;
      races.push({ code, phase: "lobby", status: "playing", seq: 0 });
      return { code };
    },
  };
  const visit = new AbortController();
  const app = { api, name: "Ada", signal: visit.signal, say() {}, report() {} };
  const mirror = new Mirror(
    app,
    game,
    seat,
    () => states.at(-1) === mirror.state || states.push(mirror.state),
  );
  await pass(t, 600);
  visit.abort();
  return { mirror, states, races, ...counts };
}

test("a game with no move left is recorded once, before the player presses Finish", async (t) => {
  const { states, races } = await copy(t, stuckGame());
  assert.deepEqual([states, races.map(({ status }) => status)], [["copying", "recorded"], ["stuck"]]);
});

test("a game is given up on the server only after its last move", async (t) => {
  const game = stuckGame();
  const { states, races } = await copy(t, { ...game, moves: game.moves.slice(0, 9), resigned: true });
  assert.deepEqual(states, ["copying", "resigning", "recorded"]);
  assert.deepEqual(races, [{ code: "0", phase: "finished", status: "resigned", seq: 9 }]);
});

test("a game that was ended in another place gets no second race", async (t) => {
  const races = [{ code: "0", phase: "finished", status: "resigned", seq: 3 }];
  const { mirror } = await copy(t, { ...stuckGame(), code: "0", player: "ada" }, { races });
  assert.deepEqual([mirror.refusal.code, mirror.settled, races.length], ["ended_elsewhere", true, 1]);
});

test("a game whose race ran out of time gets one more", async (t) => {
  const races = [{ code: "0", phase: "finished", status: "timed_out", seq: 3 }];
  const { mirror } = await copy(t, { ...stuckGame(), code: "0", player: "ada" }, { races });
  assert.deepEqual([mirror.state, races.length], ["recorded", 2]);
});

for (const code of ["no_such_race", "bad_token", "out_of_sync", "not_running", "not_allowed"])
  for (const asked of ["hello", "move"])
    test(`a server that answers each ${asked} with ${code} is soon left alone`, async (t) => {
      const answer = (race, message, seat) =>
        message.type === asked
          ? [{ type: "error", code, seq: message.seq ?? null }]
          : honest(race, message, seat);
      const { mirror, races, sockets } = await copy(t, stuckGame(), { answer });
      assert.deepEqual([mirror.state, mirror.settled], ["refused", false]);
      assert.ok(races.length <= 4 && sockets <= 4, `${races.length} races, ${sockets} sockets`);
    });

test("a busy server is asked slowly, for the same race", async (t) => {
  const answer = (race, message, seat) =>
    message.type === "move" ? [{ type: "error", code: "rate_limited", seq: 0 }] : honest(race, message, seat);
  const { races, sockets } = await copy(t, stuckGame(), { answer });
  assert.ok(races.length === 1 && sockets < 70, `${races.length} races, ${sockets} sockets`);
});

test("a server that is away gets the game when it is back", async (t) => {
  const { states, races } = await copy(t, stuckGame(), { isAway: (request) => request < 20 });
  assert.deepEqual([states, races.length], [["offline", "copying", "recorded"], 1]);
});

test("a request is repeated slowly while the server is away, and never after a refusal", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let [tries, error] = [0, AWAY];
  const refused = assert.rejects(
    keepTrying(() => {
      tries++;
      return Promise.reject(error);
    }),
    { code: "not_found" },
  );
  await pass(t, 100);
  const whileAway = tries;
  assert.ok(whileAway > 5 && whileAway < 16, `${whileAway} tries`);
  error = new ApiError("not_found", "");
  await pass(t, 100);
  await refused;
  assert.equal(tries, whileAway + 1);
});
