/**
 * The feed of a day or a round, whose leaderboard has pages.
 * @import { App } from "../app.js"
 * @import { Source } from "../feed.js"
 * @import { Board } from "./types.js"
 */
import { PageFeed } from "../feed.js";

const PAGE_SIZE = 10;

/** @template {Board} Answer @extends {PageFeed<Answer>} */
export class BoardFeed extends PageFeed {
  page = 1;

  /**
   * @param {App} app
   * @param {Omit<Source<Answer>, "fetch"> & {fetch(query: URLSearchParams, token?: string): Promise<Answer>}} source
   */
  constructor(app, source) {
    const query = () => new URLSearchParams({ page: `${this.page}`, size: `${PAGE_SIZE}`, checked: "true" });
    super(app, { ...source, fetch: (token) => source.fetch(query(), token) });
  }

  get board() {
    return this.answer;
  }

  /** @param {number} page */
  turnPage(page) {
    this.page = page;
    return this.turn();
  }
}
