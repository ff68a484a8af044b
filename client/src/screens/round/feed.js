/**
 * One round, and what a player can do to it.
 * @import { App } from "../../ui/app.js"
 * @import { Entry } from "../../ui/rounds/types.js"
 * @import { OwnClub, Round } from "./types.js"
 */
import { playAttempt } from "../../ui/rounds/attempt.js";
import { BoardFeed } from "../../ui/rounds/feed.js";

/** @extends {BoardFeed<Round>} */
export class Feed extends BoardFeed {
  /** The first page of the results, remembered while other pages are read. @type {Entry[]} */
  leaders = [];
  /** The round's club, if the reader is in it. @type {OwnClub | undefined} */
  club;
  /** Whether the round is a club's, and the reader is known not to be in that. */
  isGuest = false;

  /** @param {App} app @param {string} code */
  constructor(app, code) {
    super(app, {
      fetch: (query, token) =>
        app.api.call("GET", `rounds/${code}?${query}`, undefined, token).catch((error) => {
          // It has expired while its page was open, which is no lost connection.
          if (this.board.code && error.reason === "no_such_round")
            app.go({ screen: "round", code }, { replace: true });
          throw error;
        }),
      topics: () => ({ round: code }),
      instants: ({ closes_at }) => [closes_at],
    });
    this.code = code;
  }

  get closed() {
    return this.board.closed;
  }

  /** The reader's attempt, while it is under way. */
  get running() {
    const attempt = this.board.you?.attempt;
    return attempt && ["countdown", "running"].includes(attempt.phase) ? attempt.code : null;
  }

  /** The regular deal that is open now in the reader's club, if this round was an earlier one. */
  get successor() {
    if (!this.board.every) return undefined;
    return this.club?.rounds.findLast(({ code, every, closed }) => every && !closed && code !== this.code);
  }

  /** @param {Round} round */
  take(round) {
    super.take(round);
    if (round.page === 1) this.leaders = round.leaderboard;
  }

  /** The page works without its club, so a failure here is not shown. */
  async findClub() {
    const { api } = this.app;
    if (!this.board.in_club) return;
    const asked = api.player && api.call("GET", `me/clubs?round=${this.code}`, undefined, api.player.token);
    const clubs = asked ? (await asked.catch(() => null))?.clubs : [];
    if (!clubs) return;
    this.club = clubs[0];
    this.isGuest = clubs.length === 0;
  }

  /** Start the reader's attempt, or go on with it. */
  async play() {
    const code = this.running ?? (await this.post(`rounds/${this.code}/attempts`)).code;
    this.unfollow();
    await playAttempt(this.app, { screen: "round", code: this.code }, code);
  }

  async close() {
    await this.post(`rounds/${this.code}/close`);
    await this.read();
  }
}
