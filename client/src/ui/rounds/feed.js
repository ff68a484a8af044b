/**
 * A day or a round as the server tells it, kept fresh while someone is looking. It draws nothing.
 * @import { Topics } from "../../net/updates.js"
 * @import { App } from "../app.js"
 * @import { Board } from "./types.js"
 */
import { isUnknownPlayer } from "../../net/api.js";
import { Updates } from "../../net/updates.js";
import { readAsPlayer } from "./reader.js";

const PAGE_SIZE = 10;

/** @template {Board} Answer */
export class BoardFeed {
  /** Set by the first `read`, before any screen looks. */
  board = /** @type {Answer} */ ({});
  onChange = () => {};
  page = 1;
  #source;
  #asked = 0;
  #skew = 0;
  #following = new AbortController();
  /** @type {Updates | undefined} */
  #updates;

  /**
   * @param {App} app
   * @param {object} source
   * @param {(query: URLSearchParams, token?: string) => Promise<Answer>} source.fetch
   * @param {(answer: Answer) => Topics} source.topics what to hear about
   * @param {(answer: Answer) => number[]} source.instants when time alone changes the answer, earliest first
   */
  constructor(app, source) {
    this.app = app;
    this.#source = source;
    app.signal.addEventListener("abort", () => this.unfollow());
  }

  /** The server's time, as a device's own may be wrong. */
  get now() {
    return Date.now() + this.#skew;
  }

  /** Of answers that cross, only the one to the last question counts. */
  read() {
    return readAsPlayer(this.app, async (token) => {
      const turn = ++this.#asked;
      const query = new URLSearchParams({ page: `${this.page}`, size: `${PAGE_SIZE}`, checked: "true" });
      const answer = await this.#source.fetch(query, token);
      if (turn !== this.#asked || this.app.signal.aborted) return;
      this.take(answer);
      this.#listen();
      this.onChange();
    });
  }

  /** @param {Answer} answer */
  take(answer) {
    this.board = answer;
    this.#skew = answer.now - Date.now();
  }

  /** Act as the player. If they no longer exist, the page asks for a name again. @param {string} path @param {object} [body] */
  async post(path, body) {
    const { api } = this.app;
    try {
      return await api.call("POST", path, body, api.player?.token);
    } catch (error) {
      if (isUnknownPlayer(error)) await this.read();
      throw error;
    }
  }

  /** @param {number} page */
  turnPage(page) {
    this.page = page;
    return this.read().catch(this.app.report);
  }

  follow() {
    const { api, offline } = this.app;
    this.#updates = new Updates(api, this.#following.signal, { read: () => this.read(), offline });
    this.#listen();
  }

  /** For good. An answer that is on its way is dropped too. */
  unfollow() {
    this.#asked++;
    this.#following.abort();
  }

  #listen() {
    const { board } = this;
    const next = this.#source.instants(board).find((instant) => instant > board.now);
    this.#updates?.follow(this.#source.topics(board));
    if (next) this.#updates?.readAfter(next - board.now);
  }
}
