/**
 * A seat that needs no server: every move is settled in this browser.
 * @import { Board, Move, Options } from "../game/types.js"
 * @import { Seat } from "./seat.js"
 */
import { Run } from "../game/run.js";

/** @implements {Seat} */
export class LocalSeat {
  resigned = false;
  /** Hears each move that the player tries, with the rule that it broke. @type {(move: Move, broken: string | null) => void} */
  onMove = () => {};

  /** @param {Board} board @param {Options} options @param {(board: Board) => Board} redeal gives the next layout */
  constructor(board, options, redeal) {
    this.options = options;
    /** @type {Run} */
    this.run = new Run(board, options, (seq, move) =>
      this.run.ack(seq, move === "redeal" ? redeal(this.run.board) : null),
    );
    this.run.sync(board);
    this.run.advance();
  }

  get board() {
    return this.run.board;
  }

  get playing() {
    return !this.resigned;
  }

  /** @param {Move} move */
  play(move) {
    const broken = this.run.play(move);
    this.onMove(move, broken);
    return broken;
  }

  resign() {
    this.resigned = true;
  }
}
