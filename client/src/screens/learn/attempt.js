/**
 * One try at a lesson: its board, and whether the goal can still be reached. It draws nothing.
 * @import { Board, Move, Options } from "../../game/types.js"
 * @import { Lesson } from "./lessons.js"
 */
import { cardsHome, SUITS } from "../../game/cards.js";
import { apply, cardMoves, merciFault } from "../../game/rules.js";
import { LocalSeat } from "../../seat/local.js";

export const OPTIONS = /** @type {Options} */ ({ rules: "merci", undo: false, hints: false });
/** How many fans make a row of the table. */
const ROW = 6;

/** @param {string[]} written @param {number} layout @param {number} seq @returns {Board} */
function lay(written, layout, seq) {
  const fans = written.map((fan) => fan.split(" "));
  const left = (/** @type {string} */ suit) => fans.flat().filter((card) => card[1] === suit).length;
  // Empty fans move a short row to the middle of the table.
  const margin = Array.from({ length: (ROW - (fans.length % ROW || ROW)) / 2 }, () => []);
  fans.splice(fans.length - (fans.length % ROW), 0, ...margin);
  const foundations = Object.fromEntries(SUITS.map((suit) => [suit, 13 - left(suit)]));
  return { layout, fans, foundations, merci_used: false, undos: 0, seq };
}

/** The board after a legal move. @param {Lesson} lesson @param {Board} board @param {Move} move */
function after(lesson, board, move) {
  if (move !== "redeal") return apply(board, move, OPTIONS);
  return lay(lesson.redeal ?? [], board.layout + 1, board.seq + 1);
}

/**
 * The next move towards the goal. The positions are so small that every line can be tried.
 * @param {Lesson} lesson @param {Board} board @returns {Move | undefined}
 */
function wayOn(lesson, board) {
  const moves = cardMoves(board);
  if (!moves.length && lesson.redeal && board.layout === lesson.layout) moves.push("redeal");
  if (!merciFault(board, OPTIONS))
    moves.push(...board.fans.flatMap((fan) => fan.slice(0, -1)).map((card) => `merci ${card}`));
  return moves.find((move) => {
    const next = after(lesson, board, move);
    return cardsHome(next) >= lesson.goal || wayOn(lesson, next);
  });
}

export class Attempt extends LocalSeat {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    super(lay(lesson.fans, lesson.layout, 0), OPTIONS, (board) => after(lesson, board, "redeal"));
    this.lesson = lesson;
  }

  get advice() {
    return wayOn(this.lesson, this.board);
  }

  get state() {
    return cardsHome(this.board) >= this.lesson.goal ? "done" : this.advice ? "playing" : "lost";
  }

  get playing() {
    return this.state === "playing";
  }
}
