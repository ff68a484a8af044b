/**
 * A whole game in this browser, redeals too. It knows nothing of the server.
 * @import { Options } from "../../game/types.js"
 * @import { Hints, Seat } from "../../seat/seat.js"
 * @import { Game } from "./types.js"
 */

import { cardsHome } from "../../game/cards.js";
import { firstLayout, redeal } from "../../game/deal.js";
import { cardMoves, LAYOUTS, merciFault } from "../../game/rules.js";
import { LocalSeat } from "../../seat/local.js";

export class PracticeSeat extends LocalSeat {
  /** @type {Hints | undefined} */
  hints;
  /** @type {Seat["par"]} */
  par;

  /** @param {Game} game */
  constructor({ seed, game, rules, moves, resigned = false }) {
    // The kept moves include the automatic ones, so none is added until all have been played again.
    const options = /** @type {Options} */ ({ game, rules, undo: true, hints: true, auto_home: false });
    super(firstLayout(seed, game), options, (board) => redeal(seed, board));
    for (const move of moves) if (this.run.play(move)) break;
    options.auto_home = true;
    this.resigned = resigned;
    if (!resigned) this.run.advance();
  }

  get moves() {
    return this.run.steps.map(({ move }) => move);
  }

  get won() {
    return cardsHome(this.board) === 52;
  }

  get playing() {
    return !this.resigned && !this.won;
  }

  /** Whether no move is left, not even the merci or an undo. The table stays until the player presses Finish. */
  get stuck() {
    const { board } = this;
    if (board.layout < LAYOUTS || board.undos || this.won || cardMoves(board).length) return false;
    return Boolean(merciFault(board, this.options));
  }

  /** Whether the game has its result. */
  get over() {
    return !this.playing || this.stuck;
  }

  /** Whether the player has made a move. Cards go home by themselves. */
  get touched() {
    return this.moves.some((move) => !move.startsWith("home"));
  }

  resign() {
    super.resign();
    this.onResign();
  }

  onResign = () => {};

  /** The board after so many moves, if the game has had them. @param {number} seq */
  boardAt(seq) {
    return seq === this.board.seq ? this.board : this.run.steps.at(seq)?.before;
  }
}
