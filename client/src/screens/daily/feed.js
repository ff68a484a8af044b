/**
 * One day, seen through one club or none.
 * @import { Refusal } from "../../net/messages.js"
 * @import { Day, Entry } from "./types.js"
 * @import { App } from "../../ui/app.js"
 * @typedef {Day & {own: Entry | null}} OwnDay
 */
import { playAttempt } from "../../ui/rounds/attempt.js";
import { BoardFeed } from "../../ui/rounds/feed.js";
import { isPast } from "./period.js";

/** @extends {BoardFeed<OwnDay>} */
export class Feed extends BoardFeed {
  /** Null for today. @type {string | null} */
  date = null;
  #linked;

  /** @param {App} app @param {string | null} club @param {boolean} linked the server is to check its key first */
  constructor(app, club, linked) {
    super(app, {
      fetch: (query, token) => this.#fetch(query, token),
      topics: ({ date, club }) => ({ daily: date, club: club?.club, site: app.site?.site }),
      instants: ({ ends_at, opens_at }) => [ends_at, opens_at],
    });
    this.club = club;
    this.#linked = linked;
  }

  /** @returns {Day} */
  get day() {
    return this.board;
  }

  /** The player's own result, which stands even where the club shown does not list it. */
  get entry() {
    return this.board.own;
  }

  get closed() {
    return isPast(this.day);
  }

  /** @param {URLSearchParams} query @param {string} [token] @returns {Promise<OwnDay>} */
  async #fetch(query, token) {
    const { api } = this.app;
    if (this.club) query.set(this.#linked ? "club_link" : "club", this.club);
    const path = this.date ? `daily/${encodeURIComponent(this.date)}` : "daily";
    /** @type {Day} */
    const day = await api.call("GET", `${path}?${query}`, undefined, token);
    let own = day.you?.entry ?? null;
    if (!own && day.club && day.you?.attempt?.phase === "finished")
      own = this.entry ?? (await api.call("GET", `${path}?size=1`, undefined, token)).you.entry;
    return { ...day, own };
  }

  /** @param {OwnDay} day */
  take(day) {
    super.take(day);
    this.club = day.club?.club ?? null;
    this.#linked = false;
  }

  /** @param {string | null} club */
  turnTo(club) {
    if (club !== this.club) this.app.amend({ club });
    this.club = club;
    return this.turnPage(1);
  }

  /**
   * The code of today's attempt. The entries of the club shown run beside it, or else those of the player's first.
   * @returns {Promise<string>}
   */
  async claimAttempt() {
    for (const club of new Set([this.club, this.day.you?.clubs[0]?.club])) {
      try {
        if (club) return (await this.post(`daily/attempts?club=${encodeURIComponent(club)}`)).code;
      } catch (error) {
        if (/** @type {Refusal} */ (error).reason !== "members_only") throw error;
      }
    }
    return (await this.post("daily/attempts")).code;
  }

  /** @param {string} code */
  play(code) {
    const { app } = this;
    const { date, ends_at } = this.day;
    /** Today's result needs no date in the address, where it would go stale. @type {App["go"]} */
    const go = (to, how) =>
      app.go(
        to.screen === "daily" && to.date === date && !this.closed && this.now < ends_at
          ? { ...to, date: null }
          : to,
        how,
      );
    this.unfollow();
    return playAttempt({ ...app, go }, { screen: "daily" }, code);
  }
}
