/**
 * The clubs that someone has made or was invited to, but is not in yet. A newcomer has no player to join
 * with, so theirs are kept in the browser until they play.
 * @import { Api } from "../../net/api.js"
 * @import { Club } from "./types.js"
 */
import { recall, remember } from "../../net/storage.js";

const MOST_MADE = 10;

export class Offers {
  #api;
  #key;
  /** @type {Club[]} */
  #made;
  /** The club of the last link or attribute. @type {Club | null} */
  #invited;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    // Each page of a site may name a club of its own.
    this.#key = `clubs ${api.server} ${location.pathname}`;
    [this.#made, this.#invited] = recall(this.#key) ?? [[], null];
  }

  get clubs() {
    return this.#invited ? [this.#invited, ...this.#made] : this.#made;
  }

  /** @param {string | null} key */
  has(key) {
    return this.clubs.some(({ club }) => club === key);
  }

  /** @param {Club} club */
  noteMade({ club, name }) {
    this.#made = [...this.#made, { club, name }].slice(-MOST_MADE);
    this.#keep();
  }

  /** @param {Club | null} club */
  noteInvitation(club) {
    if (!club || this.has(club.club)) return;
    this.#invited = club;
    this.#keep();
  }

  /** From now on the server knows the player's clubs. */
  noteJoined() {
    remember(this.#key, null);
  }

  #keep() {
    if (!this.#api.player) remember(this.#key, [this.#made, this.#invited]);
  }
}
