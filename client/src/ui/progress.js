/**
 * A player's ticks on the practice ladders and their puzzle level. The browser keeps them, so they need no name and no
 * connection. Once there is a player, the server keeps them too, and merges what each device sends.
 * @import { Form } from "../game/puzzle-level.js"
 * @import { App } from "./app.js"
 */
import { mergeForms, NEWCOMER } from "../game/puzzle-level.js";
import { recall, remember } from "../net/storage.js";

/** The ladders that browsers have kept from before there was a list of them. */
const FIRST_LADDERS = ["merci", "classic"];

export class Progress {
  #app;
  /** What ends each key: the server, and whom the page has named. */
  #whose;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#whose = `${app.api.server} ${app.signed ?? app.name ?? ""}`;
    // A player who is gone, and whose token is not set aside, was deleted on another device.
    const [{ api }, last] = [app, this.recall("progress of")];
    const known = [api, api.standIn].flatMap((one) => one.refused).some(({ id }) => id === last);
    if (last && !this.#player && !known) this.forget();
  }

  get #player() {
    const { api, name } = this.#app;
    return api.player ?? (name ? null : api.standIn.player);
  }

  /** @returns {string[]} */
  get #ladders() {
    return this.recall("ladders") ?? FIRST_LADDERS;
  }

  /** A value of this player's, which stays in the browser. @param {string} name */
  recall(name) {
    return recall(`${name} ${this.#whose}`);
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    remember(`${name} ${this.#whose}`, value);
  }

  /** @param {string} ladder any name @returns {string[]} the seeds of its solved deals */
  ticks(ladder) {
    return recall(`ladder ${this.#whose} ${ladder}`) ?? [];
  }

  /** @param {string} ladder @param {string[]} seeds */
  tick(ladder, seeds) {
    remember(`ladder ${this.#whose} ${ladder}`, [...new Set([...this.ticks(ladder), ...seeds])]);
    if (!this.#ladders.includes(ladder)) this.remember("ladders", [...this.#ladders, ladder]);
  }

  /** @returns {Form} */
  get form() {
    return { ...NEWCOMER, ...this.recall("puzzle level") };
  }

  set form(form) {
    this.remember("puzzle level", form);
  }

  /** Send all to the server, and take in what other devices have sent. If that fails, the next call makes up for it. */
  async sync() {
    const player = this.#player;
    if (!player) return;
    const ladders = Object.fromEntries(this.#ladders.map((name) => [name, this.ticks(name)]));
    /** @type {{ladders: Record<string, string[]>, puzzles: Form} | null} */
    const merged = await this.#app.api
      .call("POST", "me/progress", { ladders, puzzles: this.form }, player.token)
      .catch(() => null);
    if (!merged || this.#player?.id !== player.id) return;
    for (const [name, seeds] of Object.entries(merged.ladders)) this.tick(name, seeds);
    this.form = mergeForms(this.form, merged.puzzles);
    this.remember("progress of", player.id);
  }

  /** For a deleted player, whose progress must not pass to the next. */
  forget() {
    for (const ladder of this.#ladders) remember(`ladder ${this.#whose} ${ladder}`, null);
    for (const name of ["ladders", "puzzle level", "puzzle due", "puzzle table", "progress of"])
      this.remember(name, null);
  }
}
