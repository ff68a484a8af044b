/**
 * A try at a puzzle, or at the position before a mistake. It ends with that layout, so it needs no seed and shows no new cards.
 * @import { Board, Move, Options } from "../game/types.js"
 */
import { cardsHome, SUITS } from "../game/cards.js";
import { apply, homeMove } from "../game/rules.js";
import { findWay } from "../game/search.js";
import { LocalSeat } from "./local.js";

/** @param {Board} board */
const position = (board) => `${board.merci_used} ${board.fans.join("|")}`;

export class SecondTry extends LocalSeat {
  /** For each position that has been judged: the next move, or null if the goal is lost. @type {Map<string, Move | null | undefined>} */
  #advice = new Map();
  #start;

  /** @param {Board} before @param {{cost: number, line: {moves: Move[]}}} mistake @param {Options["rules"]} rules */
  constructor(before, mistake, rules) {
    const start = { ...before, undos: 0 };
    // A card that could go home and has not shows that this game was played without `auto_home`.
    const options = /** @type {Options} */ ({ rules, undo: true, auto_home: !homeMove(start) });
    super(start, options, (board) => board);
    this.#start = start;
    const { moves } = mistake.line;
    /** Where the better line ends this layout. */
    this.end = this.#learn(start, moves.includes("redeal") ? moves.slice(0, moves.indexOf("redeal")) : moves);
    this.goal = cardsHome(this.end);
    /** The mistake brings as many cards home, but worse ones, so a number alone would be no goal. */
    this.exact = mistake.cost === 0;
  }

  /** @param {Board["foundations"]} foundations */
  #isGoal = (foundations) =>
    this.exact
      ? SUITS.every((suit) => foundations[suit] >= this.end.foundations[suit])
      : SUITS.reduce((sum, suit) => sum + foundations[suit], 0) >= this.goal;

  /** Remember a way to the goal, and return its last board. @param {Board} from @param {Move[]} moves */
  #learn(from, moves) {
    return moves.reduce((board, move) => {
      this.#advice.set(position(board), move);
      return apply(board, move, this.options);
    }, from);
  }

  /** The next move towards the goal: null if there is none, and undefined if that is not known. */
  get advice() {
    const { board } = this;
    if (!this.#advice.has(position(board))) {
      const way = findWay(board, this.options, this.#isGoal);
      this.#advice.set(position(board), way === null ? null : undefined);
      if (way) this.#learn(board, way);
    }
    return this.#advice.get(position(board));
  }

  get state() {
    return this.#isGoal(this.board.foundations) ? "done" : this.advice === null ? "lost" : "playing";
  }

  /** A player who has lost the goal may still undo, or play on to see why. */
  get playing() {
    return this.state !== "done";
  }

  /** @param {Move} move */
  play(move) {
    return move === "redeal" ? "noRedeals" : super.play(move);
  }

  /** The player's own moves that lead from the start to this board, without those that were undone. */
  get moves() {
    /** @type {Move[]} */
    const line = [];
    for (const { move } of this.run.steps) {
      if (move === "undo") line.pop();
      else line.push(move);
    }
    return line.filter((move) => !this.options.auto_home || !move.startsWith("home"));
  }

  /** Take up another position that has the same goal. @param {Board} start @param {Move[]} way to the goal */
  begin(start, way) {
    this.#start = start;
    this.#advice.clear();
    this.#learn(start, way);
    this.reset();
  }

  reset() {
    this.run.steps = [];
    this.run.sync(this.#start);
  }
}
