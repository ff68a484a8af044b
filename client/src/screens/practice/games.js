/**
 * The practice games that this browser keeps: the one in play, and finished ones that the server still lacks.
 *
 * The browser picks every seed, so that it can redeal alone. To the server each is a chosen seed, which gives
 * no best time and no points, and takes nothing from its stock of secret deals.
 * @import { Grade } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @import { PracticeSeat } from "./seat.js"
 * @import { Game, Preferences } from "./types.js"
 */

import { recall, remember } from "../../net/storage.js";
import { isWaiting, storageKey } from "../../ui/waiting-games.js";
import { GRADES, Ladder } from "./ladder.js";
import { ladderOf } from "./rungs.js";

const randomWord = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
/** The first release gave its games no id. @param {Game} game @returns {Game} */
const withId = (game) => ({ id: [randomWord(), randomWord(), randomWord()].join("-"), ...game });

export class Games {
  #key;
  #unsentKey;
  /** Only the screen that opened a game last may write to it. Likewise, only one sends the games that were left. */
  #tab = randomWord();

  /** @param {App} app @param {Pick<Game, "game" | "rules" | "seed">} [linked] A link's deal is kept apart, so that it ends no other game. */
  constructor(app, linked) {
    this.linked = linked;
    this.#key = (linked ? `deal ${ladderOf(linked)} ${linked.seed} ` : "") + storageKey(app, "practice");
    this.#unsentKey = storageKey(app, "unsent");
    this.ladder = new Ladder(app);
  }

  /** @returns {Partial<Game> & {taste?: Preferences, tab?: string}} */
  get kept() {
    const kept = recall(this.#key) ?? {};
    return { ...kept, waits: isWaiting(kept) };
  }

  /** @returns {Preferences} */
  get preferences() {
    return this.kept.taste ?? { rules: "merci", difficulty: "easy" };
  }

  /** Whether another tab has opened the game since this one did. */
  get taken() {
    return (this.kept.tab ?? this.#tab) !== this.#tab;
  }

  /** The kept game, or else a new one. From now on it is this tab's. */
  open() {
    const game = this.kept.seed
      ? withId(/** @type {Game} */ (this.kept))
      : this.deal(this.preferences, this.linked);
    this.#write(game, this.preferences);
    return game;
  }

  /** @param {Game} game */
  save(game) {
    if (!this.taken) this.#write(game, this.preferences);
  }

  /** Keep the game as it stands. @param {Game} game @param {PracticeSeat} seat @param {boolean} settled whether the server needs no more of it */
  note(game, seat, settled) {
    this.save(
      Object.assign(game, { moves: seat.moves, resigned: seat.resigned, waits: seat.over && !settled }),
    );
  }

  /** Before another game takes its place. One that was begun counts as given up, and an untouched one as nothing. @param {Game} game @param {PracticeSeat} seat */
  leave(game, seat) {
    if (game.waits) this.queue(game);
    else if (!seat.over && seat.touched) this.unsent = [...this.unsent, { ...game, resigned: true }];
  }

  /** From now on any screen sends it. @param {Game} game */
  queue(game) {
    this.unsent = [...this.unsent.filter(({ id }) => id !== game.id), game];
  }

  /** Make a game, and keep it in place of the last. @param {Preferences} preferences @param {Partial<Game>} given */
  deal(preferences, given = {}) {
    const game = withId({
      game: preferences.game,
      rules: preferences.rules,
      moves: [],
      ...this.#pick(preferences, given.seed),
      ...given,
    });
    this.#write(game, preferences);
    return game;
  }

  /** The ladder's next deal of a grade. @param {Preferences} preferences @param {Grade} grade */
  nextSeed(preferences, grade) {
    const [name, { game, rules = "merci", seed }] = [ladderOf(preferences), this.kept];
    return this.ladder.next(name, grade, ladderOf({ game, rules }) === name ? seed : "");
  }

  /** Oldest first. @returns {Game[]} */
  get unsent() {
    return recall(this.#unsentKey) ?? [];
  }

  set unsent(games) {
    remember(this.#unsentKey, games.length ? games : null);
  }

  /** Store a waiting game as it stands, or with `settled` forget it. @param {Game} game @param {boolean} settled */
  keepUnsent(game, settled) {
    this.unsent = this.unsent.flatMap((other) => (other.id !== game.id ? [other] : settled ? [] : [game]));
  }

  beginSending() {
    this.unsent = this.unsent.map(withId);
    remember(`sender ${this.#unsentKey}`, this.#tab);
  }

  /** Whether no other screen has begun to send since this one did. */
  get sending() {
    return recall(`sender ${this.#unsentKey}`) === this.#tab;
  }

  /** @param {Preferences} preferences @param {string} [seed] */
  #pick(preferences, seed) {
    const { difficulty } = preferences;
    if (seed) return { seed };
    if (difficulty === "random") return { seed: `${randomWord()}-${randomWord()}`, shuffled: true };
    const grade = difficulty === "any" ? GRADES[Math.floor(Math.random() * GRADES.length)] : difficulty;
    return { seed: this.nextSeed(preferences, grade) };
  }

  /** @param {Game} game @param {Preferences} taste */
  #write(game, taste) {
    remember(this.#key, { ...game, taste, tab: this.#tab });
  }
}
