/**
 * Finds the next puzzle while the player looks at the last one, so that it appears at once.
 * @import { Place, Puzzle } from "./dealing.js"
 */
import { dealPuzzle, following, SHUFFLES, tryShuffle } from "./dealing.js";

/** For so many ms at a time, the search may hold up the page. */
const SLICE = 6;

export class Supply {
  /** For each level: how far the search has come, and what it has found. @type {Map<number, {place: Place, found: Puzzle | null}>} */
  #searches = new Map();
  #timer = 0;

  /** @param {number} level */
  #search(level) {
    const place = { level, number: Math.floor(Math.random() * SHUFFLES) };
    const search = this.#searches.get(level) ?? { place, found: null };
    this.#searches.set(level, search);
    return search;
  }

  /** Search in the background, in place of any search that is under way. @param {number[]} levels */
  prepare(levels) {
    clearTimeout(this.#timer);
    const search = levels.map((level) => this.#search(level)).find(({ found }) => !found);
    if (!search) return;
    this.#timer = setTimeout(() => {
      for (const until = performance.now() + SLICE; !search.found && performance.now() < until; ) {
        search.found = tryShuffle(search.place);
        search.place = following(search.place);
      }
      this.prepare(levels);
    }, SLICE);
  }

  /** @param {number} level */
  take(level) {
    const { place, found } = this.#search(level);
    this.#searches.delete(level);
    return found ?? dealPuzzle(place);
  }
}
