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
    // It was another player's, unless their token is only set aside. A stand-in who takes a name keeps their id.
    const [{ api }, last] = [app, this.recall("progress of")];
    const isSetAside = [api, api.standIn].flatMap((one) => one.refused).some(({ id }) => id === last);
    if (last && last !== this.#player?.id && (this.#player || !isSetAside)) this.forget();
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

  /** Take in what other devices have sent, and send what the server lacks. If that fails, the next call makes up for it. */
  async sync() {
    const player = this.#player;
    if (!player) return;
    /** @param {object} body @returns {Promise<{ladders: Record<string, string[]>, puzzles: Form} | null>} */
    const send = (body) => this.#app.api.call("POST", "me/progress", body, player.token).catch(() => null);
    const known = await send({ puzzles: this.form });
    if (!known || this.#player?.id !== player.id) return;
    this.form = mergeForms(this.form, known.puzzles);
    this.remember("progress of", player.id);
    for (const [name, seeds] of Object.entries(known.ladders)) this.tick(name, seeds);
    // One ladder at a time stays within the limit of a request's body.
    for (const name of this.#ladders) {
      const unsent = this.ticks(name).filter((seed) => !known.ladders[name]?.includes(seed));
      if (unsent.length) await send({ ladders: { [name]: unsent } });
    }
  }

  /** One player's progress must not pass to the next. */
  forget() {
    for (const ladder of this.#ladders) remember(`ladder ${this.#whose} ${ladder}`, null);
    for (const name of ["ladders", "puzzle level", "puzzle due", "puzzle table", "progress of"])
      this.remember(name, null);
  }
}
