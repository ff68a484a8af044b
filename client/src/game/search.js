/**
 * Whether a goal can still be reached within one layout, and how. A small cousin of the server's solver.
 * @import { Board, Card, Move, Options } from "./types.js"
 * @typedef {Board["foundations"]} Foundations
 */
import { above, fanOf, rank } from "./cards.js";
import { apply, cardMoves, homeMove, merciFault } from "./rules.js";

/** The search gives up after so many positions, so that it cannot freeze a phone. */
const BUDGET = 20_000;
const NO_UNDO = { undo: false };

/**
 * Foundations that no play can beat: what would go home if a build covered nothing.
 * @param {Board} board @param {Card} pulled the card that the merci frees, or ""
 */
function ceiling(board, pulled) {
  const foundations = { ...board.foundations };
  const fans = board.fans.map((fan) => fan.filter((card) => card !== pulled));
  const reached = new Set(pulled && fanOf(board, pulled) ? [pulled] : []);
  for (let changed = true; changed; ) {
    changed = false;
    for (const fan of fans) {
      const top = fan.at(-1);
      if (!top) continue;
      if (!reached.has(top)) reached.add(top);
      else if (reached.has(above(top)) || rank(top) <= foundations[top[1]]) fan.pop();
      else continue;
      changed = true;
    }
    for (const card of reached) {
      if (rank(card) !== foundations[card[1]] + 1) continue;
      foundations[card[1]]++;
      changed = true;
    }
  }
  return foundations;
}

/** The moves worth trying: only one, if it cannot be wrong. @param {Board} board @param {Card} pulled */
function choices(board, pulled) {
  const home = homeMove(board);
  if (home) return [home];
  const fan = (/** @type {Card} */ card) => fanOf(board, card) ?? [];
  // A build that uncovers nothing is never needed.
  const builds = cardMoves(board).filter((move) => fan(move.slice(-2)).length > 1);
  const safe = builds.find((move) => {
    const target = above(move.slice(-2));
    const cards = fan(target);
    // Covering a card costs nothing if it has nowhere to go but home, unless the merci changes its fan.
    return (cards.length === 1 || !above(target) || cards.includes(above(target))) && !cards.includes(pulled);
  });
  if (safe) return [safe];
  return fan(pulled).slice(0, -1).includes(pulled) ? [...builds, `merci ${pulled}`] : builds;
}

/**
 * @param {Board} start @param {Options} options @param {(foundations: Foundations) => boolean} isGoal
 *   More cards home must never make it false.
 * @returns {Move[] | null | undefined} moves to the goal, null if there are none, undefined if the search gave up
 */
export function findWay(start, options, isGoal, budget = BUDGET) {
  const seen = new Set();

  /** @param {Board} board @param {Card} pulled the only card for which the merci is tried @returns {Move[] | null} */
  function search(board, pulled) {
    if (isGoal(board.foundations)) return [];
    const position = `${pulled}|${board.fans.join("|")}`;
    if (seen.has(position) || seen.size > budget) return null;
    seen.add(position);
    const moves = choices(board, pulled);
    if (moves.length > 1 && !isGoal(ceiling(board, pulled))) return null;
    for (const move of moves) {
      const next = apply(board, move, NO_UNDO);
      const rest = search(next, next.merci_used ? "" : pulled);
      if (rest) return [move, ...rest];
    }
    return null;
  }

  for (const pulled of ["", ...(merciFault(start, options) ? [] : start.fans.flat())]) {
    const way = isGoal(ceiling(start, pulled)) && search(start, pulled);
    if (way) return way;
  }
  return seen.size > budget ? undefined : null;
}
