/**
 * What a race on the server means for the practice game that it copies.
 * @import { Board, Race } from "../../game/types.js"
 * @import { PracticeSeat } from "./seat.js"
 */

/** @param {Board} [board] */
const position = (board) => JSON.stringify([board?.layout, board?.merci_used, board?.fans]);

/**
 * - `follows`: the race is running, on a board that the game has had.
 * - `recorded`: the race has the whole game, and is in the record.
 * - `ended_elsewhere`: the race is in the record, but ends differently. Another race would record the game twice.
 * - `differs`: the race is running on another board, as when it was played on in another place.
 * - `timed_out`: the race ran out of time, which the record ignores.
 * @param {Race} race running or finished @param {Board | null} board the server's @param {PracticeSeat} seat
 */
export function verdict(race, board, seat) {
  const agrees = board && position(board) === position(seat.boardAt(board.seq));
  if (race.phase !== "finished") return agrees ? "follows" : "differs";
  if (race.players[0].status === "timed_out") return "timed_out";
  return agrees && seat.over && board.seq === seat.board.seq ? "recorded" : "ended_elsewhere";
}
