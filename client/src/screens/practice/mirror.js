/**
 * Copies a practice game to the server, as a race with one seat, whenever there is a connection.
 * That copy gives the hints, the pars, the review and the row in the record. Play never waits for it.
 *
 * | state      | means                                         | goes on to                   |
 * |------------|-----------------------------------------------|------------------------------|
 * | connecting | it looks for a player, a race and its board   | copying, recorded            |
 * | copying    | it sends each move                            | resigning, recorded          |
 * | resigning  | the server has every move, and is told to end | recorded                     |
 * | recorded   | the race has finished, with every move        |                              |
 * | offline    | the server is away or busy, so it waits       | copying, recorded            |
 * | refused    | it has given up                               |                              |
 *
 * Any state but the last can become `offline` or `refused`, or after a setback `connecting`.
 * Waiting makes nothing new on the server. A setback may, so their number is limited.
 * @typedef {"connecting" | "copying" | "resigning" | "recorded" | "offline" | "refused"} State
 * @import { Par, Race } from "../../game/types.js"
 * @import { Api } from "../../net/api.js"
 * @import { Refusal, ServerMessage } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 * @import { PracticeSeat } from "./seat.js"
 * @import { Game } from "./types.js"
 */
import { isUnknownPlayer } from "../../net/api.js";
import { Connection } from "../../net/connection.js";
import { isPassing, waitAfter } from "../../net/retry.js";
import { lossText } from "../../ui/lost-player.js";
import { playerFor } from "./player.js";
import { verdict } from "./verdict.js";

const ALONE = { practice: true, countdown: 0, time_limit: 604800, undo: true, hints: true };
/** How many moves may be unanswered. */
const WINDOW = 100;
const MAX_SETBACKS = 3;
/** Refusals that this game would meet on any later day too. */
const HOPELESS = ["other_cards", "ended_elsewhere", "illegal_move", "too_many_moves"];

export class Mirror {
  /** @type {State} */
  state = "connecting";
  /** Why the state is `refused`. @type {Refusal | undefined} */
  refusal;
  /** @type {Race | undefined} */
  race;
  url = "";

  #app;
  #game;
  #seat;
  #changed;
  /** Aborted to give up the present try, with its socket and its timer. */
  #try = new AbortController();
  /** @type {Connection | undefined} */
  #connection;
  /** The race that was made and has not been seen to start, with its key. @type {{code: string, key: string} | undefined} */
  #made;
  #waits = 0;
  #setbacks = 0;
  /** How many moves have been sent on this connection or before it, and how many the server holds. */
  #sent = 0;
  #stored = 0;
  #hintWanted = false;
  /** By layout. Null while it is asked for, or if it was refused. @type {(Par | null | undefined)[]} */
  #pars = [];
  #tab = `t${Math.random().toString(36).slice(2, 10)}`;
  #usedAt = Date.now();

  /** @param {App} app @param {Game} game is kept up to date @param {PracticeSeat} seat @param {() => void} changed */
  constructor(app, game, seat, changed) {
    this.#app = app;
    this.#game = game;
    this.#seat = seat;
    this.#changed = changed;
    app.signal.addEventListener("abort", () => this.#try.abort());
    this.#connect();
  }

  /** Whether the server can be asked something now. */
  get live() {
    return ["copying", "resigning", "recorded"].includes(this.state);
  }

  /** Whether the game is in the record, or never can be. */
  get settled() {
    const { code, reason } = this.refusal ?? {};
    return Boolean(this.#game.recorded) || HOPELESS.some((cause) => cause === code || cause === reason);
  }

  /** The player has moved or resigned. */
  follow() {
    this.#usedAt = Date.now();
    this.#hintWanted = false;
    this.#send();
  }

  /** The cards are going on screen, so a race that has not started can no longer time the game. */
  cardsShown() {
    if (this.#game.seen) return;
    this.#game.seen = true;
    if (this.state === "connecting" && !this.#game.code) this.#connect();
  }

  askHint() {
    this.#hintWanted = true;
    this.#send();
  }

  /** @param {number} layout */
  par(layout) {
    const left = this.#game.recorded || layout < (this.#seat.boardAt(this.#stored)?.layout ?? 0);
    if (this.#pars[layout] === undefined && this.live && left) {
      this.#connection?.send({ type: "par", layout });
      this.#pars[layout] = null;
    }
    return this.#pars[layout];
  }

  /** @param {State} state */
  #enter(state) {
    this.state = state;
    // Questions that a lost connection did not answer can be asked again.
    if (!this.live) this.#pars = this.#pars.map((par) => par ?? undefined);
    if (state === "offline") this.#hintWanted = false;
    this.#changed();
  }

  #newTry() {
    this.#try.abort();
    this.#try = new AbortController();
    if (this.#app.signal.aborted) this.#try.abort();
    return this.#try.signal;
  }

  async #connect() {
    const [{ api }, game, signal] = [this.#app, this.#game, this.#newTry()];
    try {
      await api.recover();
      if (signal.aborted) return;
      const owner = [api, api.standIn].find(({ player }) => player && player.id === game.player);
      if (game.code && (owner || game.recorded)) return this.#open(owner ?? api, game.code, !owner);
      game.code = undefined;
      const own = await playerFor(this.#app);
      if (signal.aborted) return;
      const key = [game.id, game.lostRaces ?? 0, own.player?.id, Boolean(game.seen)].join(" ");
      if (this.#made?.key !== key) {
        const asked = {
          ...ALONE,
          key,
          game: game.game,
          rules: game.rules,
          seed: game.seed,
          untimed: Boolean(game.seen),
        };
        const { code } = await api.call("POST", "races", asked);
        if (signal.aborted) return;
        this.#made = { code, key };
      }
      this.#open(own, this.#made.code, false);
    } catch (error) {
      if (!signal.aborted) this.#fail(/** @type {Refusal} */ (error));
    }
  }

  /** @param {Api} api @param {string} code @param {boolean} watch */
  #open(api, code, watch) {
    const token = api.player?.token;
    // A tab that comes back by itself must not take the seat from one that the player has moved on to.
    const idle = () => (this.state === "offline" ? Math.max(0, Date.now() - this.#usedAt) : undefined);
    const connection = new Connection(api.socketUrl(code), {
      hello: () => ({ type: "hello", token, ...(watch ? { watch } : { tab: this.#tab, idle: idle() }) }),
      message: (message) => (message.type === "error" ? this.#error(message, api) : this.#receive(message)),
      // Until its race has started, a game may come to need an untimed one.
      lost: () => (this.#game.code ? this.#enter("offline") : this.#wait()),
    });
    this.#connection = connection;
    this.#try.signal.addEventListener("abort", () => connection.close());
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "state") return this.#compare(message);
    if (message.type === "hint") {
      if (message.seq === this.#seat.board.seq) this.#seat.hints?.onHint?.(message);
      return;
    }
    if (message.type === "ack") [this.#stored, this.#waits] = [message.seq + 1, 0];
    else if (message.type === "par") this.#pars[message.layout] = message;
    else if (message.type === "progress" && this.race) this.race = { ...this.race, players: message.players };
    else return;
    this.#send();
    this.#changed();
  }

  /** @param {ServerMessage & {type: "state"}} state */
  #compare({ race, board, url, you }) {
    const game = this.#game;
    if (race.phase === "lobby") return void this.#connection?.send({ type: "start" });
    if (race.phase === "countdown") return;
    if (!game.recorded) {
      const found = verdict(race, board, this.#seat);
      if (found === "ended_elsewhere") return this.#fail({ code: found, message: "" });
      if (found === "differs" && !game.code && !board?.seq)
        return this.#fail({ code: "other_cards", message: "" });
      if (found === "differs" || found === "timed_out") return this.#startAgain();
      const { code, fair, grade } = race;
      Object.assign(game, { code, fair, grade, player: you, recorded: found === "recorded" });
      if (!this.live) this.#sent = this.#stored = board?.seq ?? 0;
    }
    Object.assign(this, { race, url });
    // The owner keeps the race's code before any move is sent, so that a reload finds the same race.
    this.#enter(game.recorded ? "recorded" : this.live ? this.state : "copying");
    this.#send();
  }

  #send() {
    const [connection, seat] = [this.#connection, this.#seat];
    if (this.state !== "copying" || !connection) return;
    const { steps } = seat.run;
    for (; this.#sent < Math.min(steps.length, this.#stored + WINDOW); this.#sent++)
      connection.send({ type: "move", seq: this.#sent, move: steps[this.#sent].move });
    if (this.#stored < steps.length) return;
    // The server ends a stuck game by itself.
    if (seat.resigned && !seat.stuck && connection.send({ type: "resign" })) this.state = "resigning";
    else if (this.#hintWanted) connection.send({ type: "hint" });
    this.#hintWanted = false;
  }

  /** @param {Refusal} refusal @param {Api} api */
  #error(refusal, api) {
    const { code, reason, seq } = refusal;
    if (reason === "no_par") return;
    if (isUnknownPlayer(refusal)) this.#losePlayer(api);
    else if (code === "no_such_race") this.#game.recorded ? this.#fail(refusal) : this.#startAgain();
    else if (code === "out_of_sync" || code === "not_running") this.#setBack();
    else if (!this.live || this.state === "resigning" || seq != null || code === "replaced")
      this.#fail(refusal);
    // What is left is a hint, which the player can ask for again.
    else this.#app.report(refusal);
  }

  /** The game goes on for an earlier player whom the server knows again, or else without a name. @param {Api} api */
  async #losePlayer(api) {
    const [signal, before] = [this.#newTry(), api.player];
    try {
      await api.refresh();
    } catch (error) {
      return signal.aborted || this.#fail(/** @type {Refusal} */ (error));
    }
    if (signal.aborted) return;
    this.#setBack();
    // Nobody knows their stand-in, so it is not missed.
    if (api === this.#app.api && !this.#app.name) this.#app.say(lossText(api, before));
  }

  /** The game needs another race. */
  #startAgain() {
    this.#game.code = undefined;
    this.#game.lostRaces = (this.#game.lostRaces ?? 0) + 1;
    this.#setBack();
  }

  /** Connect again at once, unless that has failed too often. */
  #setBack() {
    if (this.#setbacks++ >= MAX_SETBACKS) return this.#fail({ code: "not_copied", message: "" });
    this.#connect();
    if (this.state !== "connecting") this.#enter("connecting");
  }

  #wait() {
    const signal = this.#newTry();
    const timer = setTimeout(() => this.#connect(), waitAfter(++this.#waits));
    signal.addEventListener("abort", () => clearTimeout(timer));
    addEventListener("online", () => this.#connect(), { signal });
    this.#enter("offline");
  }

  /** @param {Refusal} refusal */
  #fail(refusal) {
    if (isPassing(refusal)) return this.#wait();
    this.#try.abort();
    this.refusal = refusal;
    this.#enter("refused");
  }
}
