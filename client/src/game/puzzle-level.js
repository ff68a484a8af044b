/**
 * A player's level at the puzzles, and how each puzzle changes it.
 * @typedef {object} Form
 * @property {number} played how many puzzles have counted
 * @property {number} steps how far the player has climbed; `STEPS` of them make a level
 * @property {number} streak how many puzzles in a row were solved at the first try
 * @property {number} best the longest streak
 */

export const [TOP_LEVEL, STEPS] = [10, 3];
/** A miss costs two steps and a solved puzzle gains one, so the level settles where two in three are solved. */
const MISS = 2;
/** From this streak on a puzzle gains two steps, so that a strong player soon finds their level. */
const HOT = 4;

/** @type {Form} */
export const NEWCOMER = { played: 0, steps: 0, streak: 0, best: 0 };

/** @param {Form} form */
export const levelOf = ({ steps }) => Math.min(TOP_LEVEL, 1 + Math.floor(steps / STEPS));

/** @param {Form} form @param {boolean} solved at the first try, without the answer @returns {Form} */
export function afterPuzzle(form, solved) {
  const streak = solved ? form.streak + 1 : 0;
  const change = solved ? (streak >= HOT ? 2 : 1) : -MISS;
  const steps = Math.max(0, Math.min(TOP_LEVEL * STEPS, form.steps + change));
  return { played: form.played + 1, steps, streak, best: Math.max(form.best, streak) };
}

/** Of two devices, the one that has seen more puzzles knows better. The server merges alike. @param {Form} a @param {Form} b @returns {Form} */
export function mergeForms(a, b) {
  const lead = a.played - b.played || a.steps - b.steps || a.streak - b.streak;
  return { ...(lead < 0 ? b : a), best: Math.max(a.best, b.best) };
}
