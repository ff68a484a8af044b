/**
 * A club as the server tells it, and the changes that a reader can ask for. It draws nothing.
 * @import { Player } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @import { Club, Member } from "./types.js"
 */

import { distinctNames } from "../../game/standings.js";
import { Updates } from "../../net/updates.js";
import { readAsPlayer } from "../../ui/rounds/reader.js";

export class Feed {
  /** Set by the first `read`, before any view looks. */
  club = /** @type {Club} */ ({});
  onChange = () => {};
  /** A month of null is the present one, also after that has changed. @type {{month: string | null, page: number}} */
  #wanted = { month: null, page: 1 };
  /** @type {Record<string, string>} */
  #names = {};
  /** @type {Updates | undefined} */
  #updates;
  #linked;
  #asked = 0;
  #shown = 0;

  /** @param {App} app @param {string} key @param {boolean} linked the server is to check the key first */
  constructor(app, key, linked) {
    this.app = app;
    this.key = key;
    this.#linked = linked;
  }

  get thisMonth() {
    return this.club.daily.date.slice(0, 7);
  }

  get isMember() {
    return Boolean(this.club.you?.member);
  }

  get isOwner() {
    return this.isMember && this.club.owner === this.club.you?.id;
  }

  /** Of members with equal names, the first to join keeps the plain one. @param {Member} player */
  nameOf = ({ id, name }) => this.#names[id] ?? name;

  read() {
    return readAsPlayer(this.app, () => this.change("GET", "club"));
  }

  /**
   * Call a route that answers with the club. Of answers that cross, that to the later question stands.
   * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [parameters]
   */
  async change(method, path, body, parameters) {
    const { api, signal } = this.app;
    const [turn, { month, page }] = [++this.#asked, this.#wanted];
    const key = this.#linked ? "club_link" : "club";
    const query = new URLSearchParams({
      [key]: this.key,
      month: month ?? "",
      page: `${page}`,
      ...parameters,
    });
    /** @type {Club} */
    const club = await api.call(method, `${path}?${query}`, body, api.player?.token);
    if (turn < this.#shown || signal.aborted) return;
    this.#shown = turn;
    this.club = club;
    this.key = club.club;
    this.#linked = false;
    this.#names = distinctNames(/** @type {Player[]} */ (club.members));
    this.#setAlarm();
    this.onChange();
  }

  async join() {
    const { api } = this.app;
    await api.call("POST", "me/clubs", { club: this.key }, api.player?.token);
    await this.read();
  }

  async leave() {
    const { api } = this.app;
    await api.call("DELETE", `me/clubs?club=${encodeURIComponent(this.key)}`, undefined, api.player?.token);
    await this.read();
  }

  /** Show another month's standings, or another page of games. @param {{month?: string | null, page?: number}} wanted */
  turnTo(wanted) {
    Object.assign(this.#wanted, wanted);
    if (wanted.month === this.thisMonth) this.#wanted.month = null;
    return this.read().catch(this.app.report);
  }

  /** Read again whenever the club changes. */
  follow() {
    const { api, signal, offline } = this.app;
    this.#updates = new Updates(api, signal, { read: () => this.read(), offline });
    this.#updates.follow({ club: this.key });
    this.#setAlarm();
  }

  /** Nobody announces midnight, or the instant at which a round stops taking players. */
  #setAlarm() {
    const { daily, rounds, now } = this.club;
    const closings = rounds.map((round) => round.closes_at).filter((at) => at > now);
    this.#updates?.readAfter(Math.min(daily.ends_at, ...closings) - now);
  }
}
