/**
 * A club as the server tells it, and the changes that a reader can ask for. It draws nothing.
 * @import { Player } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @import { Club, Game, Member } from "./types.js"
 */

import { distinctNames } from "../../game/standings.js";
import { noteBeenIn } from "../../ui/club/membership.js";
import { PageFeed } from "../../ui/feed.js";

/** @extends {PageFeed<Club>} */
export class Feed extends PageFeed {
  /** A month of null is the present one, also after that has changed. @type {{month: string | null, page: number}} */
  #wanted = { month: null, page: 1 };
  /** @type {Record<string, string>} */
  #names = {};
  #linked;
  /** The last regular deal that was counted, remembered while older games are read. @type {Game | undefined} */
  lastDeal;

  /** @param {App} app @param {string} key @param {boolean} linked the server is to check the key first */
  constructor(app, key, linked) {
    super(app, {
      fetch: () => this.#call("GET", "club"),
      topics: ({ club }) => ({ club }),
      // Nobody announces midnight, or the instant at which a round stops taking players.
      instants: ({ daily, month_ends_at, rounds }) => [
        daily.ends_at,
        month_ends_at,
        ...rounds.map((round) => round.closes_at),
      ],
    });
    this.key = key;
    this.#linked = linked;
  }

  get club() {
    return this.answer;
  }

  get thisMonth() {
    return this.club.this_month;
  }

  /** The open round of the club's schedule. */
  get deal() {
    return this.club.rounds.find(({ code, closed }) => code === this.club.schedule?.round && !closed);
  }

  /** The club's key, as a route's parameter. */
  get query() {
    return `club=${encodeURIComponent(this.key)}`;
  }

  get isMember() {
    return Boolean(this.club.you?.member);
  }

  get isOwner() {
    return this.isMember && this.club.owner === this.club.you?.id;
  }

  /** Of members with equal names, the first to join keeps the plain one. @param {Member} player */
  nameOf = ({ id, name }) => this.#names[id] ?? name;

  /**
   * Call a route that answers with the club. Its own answer is returned, even if a later read has overtaken it.
   * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [parameters]
   */
  async change(method, path, body, parameters) {
    const answer = this.#call(method, path, body, parameters);
    await this.show(answer);
    return answer;
  }

  /** @param {Parameters<Feed["change"]>} asked @returns {Promise<Club>} */
  #call(...[method, path, body, parameters]) {
    const { api } = this.app;
    const { month, page } = this.#wanted;
    const key = this.#linked ? "club_link" : "club";
    const query = new URLSearchParams({
      [key]: this.key,
      month: month ?? "",
      page: `${page}`,
      ...parameters,
    });
    return api.call(method, `${path}?${query}`, body, api.player?.token);
  }

  /** @param {Club} club */
  take(club) {
    super.take(club);
    this.key = club.club;
    this.#linked = false;
    this.#names = distinctNames(/** @type {Player[]} */ (club.members));
    if (club.page === 1) this.lastDeal = club.games.find(({ every }) => every);
    if (this.isMember) noteBeenIn(this.app.api, club.club);
    this.#followName();
  }

  /** One who gets a place back takes the member's name. The next answer tries again if the server is away. */
  #followName() {
    const { api } = this.app;
    const own = this.club.members.find(({ id }) => id === api.player?.id);
    if (own && own.name !== api.player?.name) api.refresh().catch(() => {});
  }

  async join() {
    await this.post("me/clubs", { club: this.key });
    await this.read();
  }

  /** Show another month's standings, or another page of games. @param {{month?: string | null, page?: number}} wanted */
  turnTo(wanted) {
    Object.assign(this.#wanted, wanted);
    if (wanted.month === this.thisMonth) this.#wanted.month = null;
    return this.turn();
  }
}
