/**
 * The numbered deals, and which of them the player has solved.
 * @import { Grade } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @typedef {{rules: string, seed: string}} Deal
 */
import { Progress } from "../../ui/progress.js";
import DEALS from "./deals.js";

export const GRADES = /** @type {Grade[]} */ (Object.keys(DEALS.merci));

/** @param {string} rules @param {Grade} grade */
export const seedsOf = (rules, grade) => DEALS[/** @type {keyof typeof DEALS} */ (rules)][grade].map(String);

/** A deal's grade and its number from 1, if it is on the ladder. @param {Deal} deal */
export const placeOf = ({ rules, seed }) =>
  GRADES.map((grade) => ({ grade, number: seedsOf(rules, grade).indexOf(seed) + 1 })).find(
    ({ number }) => number,
  );

export class Ladder {
  #progress;

  /** @param {App} app */
  constructor(app) {
    this.#progress = new Progress(app);
    this.#progress.sync();
  }

  /** @param {string} rules @returns {string[]} seeds */
  solved(rules) {
    return this.#progress.ticks(rules);
  }

  /** @param {Deal} deal */
  markSolved({ rules, seed }) {
    if (!placeOf({ rules, seed }) || this.solved(rules).includes(seed)) return;
    this.#progress.tick(rules, [seed]);
    this.#progress.sync();
  }

  /**
   * The seed of the first unsolved deal after one, going round. When all are solved, simply the next.
   * @param {string} rules @param {Grade} grade @param {string} after a seed
   */
  next(rules, grade, after = "") {
    const [seeds, solved] = [seedsOf(rules, grade), this.solved(rules)];
    const from = seeds.indexOf(after) + 1;
    const ahead = [...seeds.slice(from), ...seeds.slice(0, from)];
    return ahead.find((seed) => !solved.includes(seed)) ?? ahead[0];
  }
}
