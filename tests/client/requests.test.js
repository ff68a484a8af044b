import assert from "node:assert/strict";
import { test } from "node:test";
import { isSettled } from "../../client/src/seat/requests.js";

const ADA = { id: "ada", ready: false, status: "playing" };
const LOBBY = { phase: "lobby", options: { undo: false }, ends_at: 900_000, players: [ADA, { id: "ben" }] };

test("a request stays open until the race shows its effect", () => {
  const effects = [
    [{ type: "ready", ready: true }, { players: [{ ...ADA, ready: true }] }],
    [{ type: "start" }, { phase: "countdown" }],
    [{ type: "add_bot" }, { players: [ADA, { bot: "easy" }] }],
    [{ type: "options", options: { undo: true, seed: "12" } }, { options: { undo: true } }],
    [{ type: "remove", player: "ben" }, { players: [ADA] }],
    [{ type: "resign" }, { players: [] }],
    [{ type: "resign" }, { players: [{ ...ADA, status: "resigned" }] }],
    [{ type: "end" }, { ends_at: 30_000 }],
    [{ type: "skip" }, { phase: "finished" }],
    [{ type: "rematch" }, { next: "ABCDE23456" }],
  ];
  const seatIn = (race) => ({ race, me: race.players[0], connection: { now: 0 } });
  for (const [message, effect] of effects) {
    const settled = (race) => isSettled({ message, before: LOBBY }, seatIn(race));
    assert.deepEqual([settled(LOBBY), settled({ ...LOBBY, ...effect })], [false, true], message.type);
  }
});
