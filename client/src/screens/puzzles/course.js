/**
 * Which puzzle is on the table, and what it does to the player's level. It draws nothing.
 *
 * Only the puzzle that is due counts, and only once: it is missed as soon as the win is gone or the answer is shown.
 * All of this is stored, so a reload or a second tab gives no second chance.
 * @import { Move } from "../../game/types.js"
 * @import { Progress } from "../../ui/progress.js"
 * @import { Place, Puzzle } from "./dealing.js"
 * @typedef {{id: string, moves: Move[], outcome: "solved" | "missed" | null}} Saved
 */
import { afterPuzzle, levelOf } from "../../game/puzzle-level.js";
import { dealPuzzle, readId } from "./dealing.js";
import { Supply } from "./supply.js";

export class Course {
  #progress;
  #supply = new Supply();
  /** How the first try ended, once it has. @type {Saved["outcome"]} */
  outcome = null;
  /** The levels that the last outcome gained, or lost. */
  climbed = 0;

  /** @param {Progress} progress @param {Place | null} linked the puzzle that a link names */
  constructor(progress, linked) {
    this.#progress = progress;
    this.puzzle = linked ? dealPuzzle(linked) : this.#due();
    /** @type {Saved | null} */
    const saved = progress.recall("puzzle table");
    const resumed = saved?.id === this.puzzle.id ? saved : null;
    this.outcome = resumed?.outcome ?? null;
    /** The moves that were made before a reload. */
    this.resumed = resumed?.moves ?? [];
  }

  get counts() {
    return this.#progress.recall("puzzle due") === this.puzzle.id;
  }

  /** The puzzle that waits for the player, or else a new one. @returns {Puzzle} */
  #due() {
    const level = levelOf(this.#progress.form);
    const waiting = readId(this.#progress.recall("puzzle due") ?? "");
    const puzzle = waiting?.level === level ? dealPuzzle(waiting) : this.#supply.take(level);
    this.#progress.remember("puzzle due", puzzle.id);
    return puzzle;
  }

  next() {
    this.puzzle = this.#due();
    this.outcome = null;
    this.climbed = 0;
  }

  /** Get a puzzle ready for each level that can come next. */
  prepare() {
    const { form } = this.#progress;
    const forms = this.counts ? [afterPuzzle(form, true), afterPuzzle(form, false)] : [form];
    this.#supply.prepare(forms.map(levelOf));
  }

  /** Does nothing if the first try has ended already. @param {"solved" | "missed"} outcome */
  decide(outcome) {
    if (this.outcome) return;
    this.outcome = outcome;
    if (!this.counts) return;
    const before = this.#progress.form;
    this.#progress.form = afterPuzzle(before, outcome === "solved");
    this.#progress.remember("puzzle due", null);
    this.climbed = levelOf(this.#progress.form) - levelOf(before);
    this.#progress.sync();
  }

  /** @param {Move[]} moves those that lead to the board on the table */
  save(moves) {
    this.#progress.remember("puzzle table", { id: this.puzzle.id, moves, outcome: this.outcome });
  }
}
