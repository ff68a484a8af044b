/**
 * What a program asks about moves: which are legal, why one is not, and whether the server has one.
 * @import { Run, Step } from "../src/game/run.js"
 * @import { Move } from "../src/game/types.js"
 */
import { cardMoves, fault } from "../src/game/rules.js";
import { ApiError } from "../src/net/api.js";

const MOVE = /^((home|build|merci) [A2-9TJQK][CDHS]|redeal|undo)$/;

/** @param {Run} run */
export function legalMoves({ board, options, waiting, canUndo }) {
  if (waiting) return [];
  const mercis = board.fans.flat().map((card) => `merci ${card}`);
  const others = ["redeal", ...mercis, ...(canUndo ? ["undo"] : [])];
  return [...cardMoves(board), ...others.filter((move) => !fault(board, move, options))];
}

/** @param {Run} run @param {Move} move one that is not legal */
export function refusalOf({ board, options, waiting }, move) {
  if (!MOVE.test(move)) return new ApiError("bad_message", `"${move}" is not a move.`);
  const reason = waiting ? "waiting" : (fault(board, move, options) ?? "nothingToUndo");
  return new ApiError("illegal_move", `"${move}" is not legal now (${reason}).`, { reason });
}

/** @param {Run} run @param {Step[]} steps the run's list when the step was added to it @param {Step} step */
export function fate(run, steps, step) {
  if (!steps.includes(step)) return "dropped";
  if (steps === run.steps) return run.unconfirmed.includes(step) ? "unconfirmed" : "stored";
  // The run has started a new list from the server's board, as it does at its end. An ack may have been lost.
  const { seq, fans } = run.base;
  const last = steps.slice(steps.indexOf(step)).find(({ before }) => before.seq + 1 === seq);
  return last && (!last.after || JSON.stringify(last.after.fans) === JSON.stringify(fans))
    ? "stored"
    : "dropped";
}
