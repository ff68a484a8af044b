/**
 * A player's own moves: applied at once, sent in order, and kept in case the server needs them again.
 *
 * Each step remembers the board that it was played on, so that it is only ever sent on to that board.
 * @import { Board, Move, Options } from "./types.js"
 * @typedef {{move: Move, before: Board, after: Board | null}} Step `after` is null until the server tells it.
 */
import { apply, cardMoves, choices, fault, homeMove, mayRedeal } from "./rules.js";

/** The fans say which cards are home too. @param {Board} board */
const position = (board) => JSON.stringify([board.seq, board.layout, board.merci_used, board.fans]);

export class Run {
  /** Steps sent on this connection and not yet answered, or null without one. @type {Step[] | null} */
  #flight = null;
  /** How many moves the server is known to hold. */
  #stored = 0;
  /** An undo is under way, and has not yet reached the player's own move. */
  #undoing;
  /** Where the player's own moves are among those that can be undone, if the server has said. @type {number[] | undefined} */
  #stops;

  /**
   * @param {Board} board
   * @param {Options} options
   * @param {(seq: number, move: Move) => void} send
   * @param {Step[]} steps What `unconfirmed` gave before a reload.
   */
  constructor(board, options, send, steps = []) {
    this.base = board;
    this.options = options;
    this.send = send;
    this.steps = steps;
    this.#undoing = steps.at(-1)?.move === "undo";
  }

  get board() {
    const last = this.steps.at(-1);
    return last ? (last.after ?? last.before) : this.base;
  }

  get choices() {
    return choices(this.board, this.options);
  }

  /** Whether play must wait for a board that only the server knows. */
  get waiting() {
    return this.steps.at(-1)?.after === null;
  }

  get unconfirmed() {
    return this.since(this.#stored);
  }

  /** Whether the player has a move of their own to take back. */
  get canUndo() {
    return this.undosFor(this.board.undos) !== 0;
  }

  /** How many of the player's undos take back so many moves, or null if that is not known. @param {number} moves */
  undosFor(moves) {
    if (!moves || !this.options.auto_home) return moves;
    const past = this.#past();
    const seen = past.slice(-moves).filter((board) => !this.#automatic(board)).length;
    if (moves <= past.length) return seen;
    if (!this.#stops) return null;
    // The earlier moves were made before a reload, or on another device.
    const { undos } = this.board;
    return seen + this.#stops.filter((stop) => stop >= undos - moves && stop < undos - past.length).length;
  }

  /** @param {number} seq */
  since(seq) {
    return this.steps.filter((step) => step.before.seq >= seq);
  }

  /** Play a move and the automatic ones after it, or return the rule that it breaks. @param {Move} move */
  play(move) {
    if (this.waiting) return "waiting";
    if (move === "undo" && !this.canUndo) return "nothingToUndo";
    if (move === "redeal" && mayRedeal(this.board, this.options))
      while (cardMoves(this.board).length) this.#push(cardMoves(this.board)[0]);
    const broken = fault(this.board, move, this.options);
    if (broken) return broken;
    this.#undoing = move === "undo";
    this.#push(move);
    this.advance();
    return null;
  }

  /** Make every move that needs no decision. */
  advance() {
    while (!this.waiting) {
      const move = this.#automatic(this.board);
      // A player never moves on a board that has an automatic move, so an undo goes on past those.
      this.#undoing &&= Boolean(move) && this.canUndo;
      if (!move) return;
      this.#push(this.#undoing ? "undo" : move);
    }
  }

  /** Take the server's board as the truth, and send it what it lacks. @param {Board} board @param {number[]} [stops] */
  sync(board, stops) {
    const last = this.steps.at(-1);
    if (last?.move === "redeal" && board.seq === last.before.seq + 1 && board.layout > last.before.layout) {
      last.after ??= board;
    }
    if (!this.#leadsThrough(board)) this.steps = [];
    this.base = board;
    this.#stops = stops;
    this.#stored = board.seq;
    this.#flight ??= [];
    for (const step of this.since(board.seq)) if (!this.#flight.includes(step)) this.#send(step);
  }

  /** The run ended on this board. Drop the moves made after it, and say how many they were. @param {Board} board */
  end(board) {
    const unsent = this.#leadsThrough(board) ? this.since(board.seq).length : 0;
    this.steps = [];
    this.sync(board);
    return unsent;
  }

  /** @param {number} seq @param {Board | null} [board] */
  ack(seq, board) {
    const step = this.#answered(seq);
    if (!step) return;
    this.#stored = seq + 1;
    step.after ??= board ?? null;
  }

  /** Drop a refused move with those after it, and say whether that changed the board. @param {number} seq */
  refuse(seq) {
    const step = this.#answered(seq);
    if (!step) return false;
    this.steps.length = this.steps.indexOf(step);
    this.base = step.before;
    this.#undoing = false;
    return true;
  }

  disconnect() {
    this.#flight = null;
  }

  /** Whether this page's moves passed through a board. Another tab's may not have. @param {Board} board */
  #leadsThrough(board) {
    return position(this.since(board.seq)[0]?.before ?? this.board) === position(board);
  }

  /** @param {Board} board */
  #automatic(board) {
    return this.options.auto_home ? homeMove(board) : undefined;
  }

  /** The boards that undoing would go back through, latest last, as far as this page has seen them. */
  #past() {
    const boards = [];
    for (const step of this.steps) {
      if (step.move === "undo") boards.pop();
      else boards.push(step.before);
    }
    return boards;
  }

  /** @param {Move} move */
  #push(move) {
    const before = this.board;
    /** @type {Step} */
    const step = { move, before, after: null };
    if (move === "undo") {
      const earlier = this.#past().at(-1);
      if (earlier) step.after = { ...earlier, seq: before.seq + 1 };
    } else if (move !== "redeal") step.after = apply(before, move, this.options);
    this.steps.push(step);
    this.#send(step);
  }

  /** @param {Step} step */
  #send(step) {
    if (!this.#flight) return;
    this.#flight.push(step);
    this.send(step.before.seq, step.move);
  }

  /** The step that an answer is for, unless it was dropped and its seq has been used again. @param {number} seq */
  #answered(seq) {
    const at = this.#flight?.findIndex((step) => step.before.seq === seq) ?? -1;
    const step = at < 0 ? null : this.#flight?.splice(at, 1)[0];
    return step && this.steps.includes(step) ? step : null;
  }
}
