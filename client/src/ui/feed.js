/**
 * A page as the server tells it, kept fresh while someone is looking: a day, a round or a club. It draws nothing.
 * @import { Topics } from "../net/updates.js"
 * @import { App } from "./app.js"
 */
import { isUnknownPlayer } from "../net/api.js";
import { Updates } from "../net/updates.js";
import { lossText } from "./lost-player.js";

/** A token that is refused is set aside, so only other tabs can cause more tries than two. */
const MAX_TRIES = 3;

/**
 * @template Answer
 * @typedef {object} Source
 * @property {(token?: string) => Promise<Answer>} fetch
 * @property {(answer: Answer) => Topics} topics what to hear about
 * @property {(answer: Answer) => number[]} instants when time alone changes the answer
 */

/** @template {{now: number}} Answer */
export class PageFeed {
  /** Set by the first `read`, before any view looks. */
  answer = /** @type {Answer} */ ({});
  onChange = () => {};
  #source;
  /** Questions are numbered. This is the number of the last one. */
  #asked = 0;
  /** An answer to this question, or to an earlier one, comes too late. */
  #settled = 0;
  #skew = 0;
  #following = new AbortController();
  /** @type {Updates | undefined} */
  #updates;

  /** @param {App} app @param {Source<Answer>} source */
  constructor(app, source) {
    this.app = app;
    this.#source = source;
    app.signal.addEventListener("abort", () => this.unfollow());
  }

  /** The server's time, as a device's own may be wrong. */
  get now() {
    return Date.now() + this.#skew;
  }

  /** If the server no longer knows the player, this says so and reads again as a visitor. */
  async read() {
    const { api } = this.app;
    for (let tries = 1; ; tries++) {
      const { player } = api;
      try {
        return await this.show(this.#source.fetch(player?.token));
      } catch (error) {
        if (!isUnknownPlayer(error) || !player || tries === MAX_TRIES) throw error;
        api.setAside(player, error);
        if (!api.player) this.app.say(lossText(api, player));
      }
    }
  }

  /** The reader wants another part of the page, so answers that are on their way are dropped. */
  turn() {
    this.#settled = this.#asked;
    return this.read().catch(this.app.report);
  }

  /** Of answers that cross, the one to the later question stands. @param {Promise<Answer>} asked */
  async show(asked) {
    const number = ++this.#asked;
    const answer = await asked;
    if (number <= this.#settled || this.app.signal.aborted) return;
    this.#settled = number;
    this.take(answer);
    this.#listen();
    this.onChange();
  }

  /** @param {Answer} answer */
  take(answer) {
    this.answer = answer;
    this.#skew = answer.now - Date.now();
  }

  /** Post as the player. @param {string} path @param {object} [body] */
  post(path, body) {
    const { api } = this.app;
    return this.act(() => api.call("POST", path, body, api.player?.token));
  }

  /** If the player turns out to exist no longer, the page asks for a name again. @template T @param {() => Promise<T>} call */
  async act(call) {
    try {
      return await call();
    } catch (error) {
      if (isUnknownPlayer(error)) await this.read();
      throw error;
    }
  }

  /** Read again whenever the page changes. */
  follow() {
    const { api, offline } = this.app;
    this.#updates = new Updates(api, this.#following.signal, { read: () => this.read(), offline });
    this.#listen();
  }

  /** For good. An answer that is on its way is dropped too. */
  unfollow() {
    this.#settled = this.#asked;
    this.#following.abort();
  }

  #listen() {
    const { answer } = this;
    const coming = this.#source.instants(answer).filter((instant) => instant > answer.now);
    this.#updates?.follow(this.#source.topics(answer));
    if (coming.length) this.#updates?.readAfter(Math.min(...coming) - answer.now);
  }
}
