/**
 * Copies a practice game to the server, as a race with one seat, whenever there is a connection.
 * That copy gives the hints, the pars, the review and the row in the record. Play never waits for it.
 * @import { Board, Par, Race } from "../../game/types.js"
 * @import { Api } from "../../net/api.js"
 * @import { Refusal, ServerMessage } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 * @import { PracticeSeat } from "./seat.js"
 * @import { Game } from "./types.js"
 */
import { isUnknownPlayer } from "../../net/api.js";
import { Connection } from "../../net/connection.js";
import { playerFor, register } from "./player.js";

const ALONE = { practice: true, countdown: 0, time_limit: 604800, undo: true, hints: true };
/** How many moves may be unanswered. */
const WINDOW = 100;
const LONGEST_WAIT = 10_000;
/** Errors that pass by themselves. */
const PASSING = ["unavailable", "rate_limited", "out_of_sync", "not_running"];

/** @param {Board} [board] */
const position = (board) => JSON.stringify([board?.layout, board?.merci_used, board?.fans]);

export class Mirror {
  /** `refused` is for good. @type {"connecting" | "live" | "offline" | "refused"} */
  status = "connecting";
  /** @type {Refusal | undefined} */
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
  #failures = 0;
  /** How many moves have been sent on this connection or before it, and how many the server holds. */
  #sent = 0;
  #stored = 0;
  #resignSent = false;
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
    if (this.status === "connecting" && !this.#game.code) this.#connect();
  }

  askHint() {
    this.#hintWanted = true;
    this.#send();
  }

  /** @param {number} layout */
  par(layout) {
    const left = this.#game.recorded || layout < (this.#seat.boardAt(this.#stored)?.layout ?? 0);
    if (this.#pars[layout] === undefined && this.status === "live" && left) {
      this.#connection?.send({ type: "par", layout });
      this.#pars[layout] = null;
    }
    return this.#pars[layout];
  }

  #newTry() {
    this.#try.abort();
    this.#try = new AbortController();
    this.#pars = this.#pars.map((par) => par ?? undefined);
    return this.#try.signal;
  }

  async #connect() {
    const [game, signal] = [this.#game, this.#newTry()];
    try {
      const { api } = this.#app;
      const owner = [api, api.standIn].find(({ player }) => player && player.id === game.player);
      if (game.code && (owner || game.recorded)) return this.#open(owner ?? api, game.code, !owner);
      game.code = undefined;
      const player = await playerFor(this.#app);
      if (signal.aborted) return;
      const asked = { ...ALONE, rules: game.rules, seed: game.seed, ...(game.seen && { untimed: true }) };
      const { code } = await api.call("POST", "races", asked);
      if (!signal.aborted) this.#open(player, code, false);
    } catch (error) {
      if (!signal.aborted) this.#fail(/** @type {Refusal} */ (error));
    }
  }

  /** @param {Api} api @param {string} code @param {boolean} watch */
  #open(api, code, watch) {
    const token = api.player?.token;
    // A tab that comes back by itself must not take the seat from one that the player has moved on to.
    const idle = () => (this.status === "offline" ? Math.max(0, Date.now() - this.#usedAt) : undefined);
    const connection = new Connection(api.socketUrl(code), {
      hello: () => ({ type: "hello", token, ...(watch ? { watch } : { tab: this.#tab, idle: idle() }) }),
      message: (message) => (message.type === "error" ? this.#error(message, api) : this.#receive(message)),
      // Until its race has started, a game may come to need an untimed one.
      lost: () => (this.#game.code ? this.#lose() : this.#fail({ code: "unavailable", message: "" })),
    });
    this.#connection = connection;
    this.#try.signal.addEventListener("abort", () => connection.close());
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "state") return this.#state(message);
    if (message.type === "hint") {
      if (message.seq === this.#seat.board.seq) this.#seat.hints?.onHint?.(message);
      return;
    }
    if (message.type === "ack") this.#stored = message.seq + 1;
    else if (message.type === "par") this.#pars[message.layout] = message;
    else if (message.type === "progress" && this.race) this.race = { ...this.race, players: message.players };
    else return;
    this.#send();
    this.#changed();
  }

  /** @param {ServerMessage & {type: "state"}} state */
  #state({ race, board, url, you }) {
    const [game, seat] = [this.#game, this.#seat];
    if (race.phase === "lobby") return void this.#connection?.send({ type: "start" });
    if (race.phase === "countdown") return;
    if (!game.recorded) {
      const finished = race.phase === "finished";
      const agrees = board && position(board) === position(seat.boardAt(board.seq));
      if (!agrees && !game.code) return this.#fail({ code: "other_cards", message: "" });
      // The race ran out of time, or was played on in another place. This game gets a race of its own.
      if (!agrees || (finished && (seat.playing || board.seq < seat.board.seq))) return this.#startAgain();
      const { code, fair, grade } = race;
      Object.assign(game, { code, fair, grade, player: you, recorded: finished });
      if (this.status !== "live")
        [this.#sent, this.#stored, this.#resignSent] = [board.seq, board.seq, false];
    }
    Object.assign(this, { race, url, status: "live" });
    this.#failures = 0;
    this.#send();
    this.#changed();
  }

  #send() {
    const [connection, { steps }] = [this.#connection, this.#seat.run];
    if (this.status !== "live" || this.#game.recorded || !connection) return;
    for (; this.#sent < Math.min(steps.length, this.#stored + WINDOW); this.#sent++)
      connection.send({ type: "move", seq: this.#sent, move: steps[this.#sent].move });
    if (this.#stored < steps.length) return;
    if (this.#seat.resigned) this.#resignSent ||= connection.send({ type: "resign" });
    else if (this.#hintWanted) connection.send({ type: "hint" });
    this.#hintWanted = false;
  }

  /** @param {Refusal} refusal @param {Api} api */
  #error(refusal, api) {
    if (refusal.reason === "no_par") return;
    const unknown = isUnknownPlayer(refusal) || refusal.code === "no_such_race";
    if (unknown && !this.#game.recorded) {
      // The server has lost its data, so the same name becomes a new player.
      const renewed = refusal.code === "bad_token" && register(api, api.player?.name);
      const signal = this.#newTry();
      Promise.resolve(renewed).then(
        () => signal.aborted || this.#startAgain(),
        (error) => signal.aborted || this.#fail(error),
      );
    } else if (unknown) this.#fail({ code: "no_such_race", message: refusal.message });
    else if (this.status !== "live" || refusal.seq != null || this.#resignSent || refusal.code === "replaced")
      this.#fail(refusal);
    // What is left is a hint, which the player can ask for again.
    else this.#app.report(refusal);
  }

  #startAgain() {
    Object.assign(this.#game, { code: undefined, seen: true });
    this.status = "connecting";
    this.#connect();
    this.#changed();
  }

  #lose() {
    this.status = "offline";
    this.#hintWanted = false;
    this.#pars = this.#pars.map((par) => par ?? undefined);
    this.#changed();
  }

  /** Try again later, unless that cannot help. @param {Refusal} refusal */
  #fail(refusal) {
    const signal = this.#newTry();
    if (PASSING.includes(refusal.code)) {
      const timer = setTimeout(() => this.#connect(), Math.min(1000 * 2 ** this.#failures++, LONGEST_WAIT));
      signal.addEventListener("abort", () => clearTimeout(timer));
      addEventListener("online", () => this.#connect(), { signal });
      return this.#lose();
    }
    Object.assign(this, { status: "refused", refusal });
    this.#changed();
  }
}
