/**
 * One race as a player or spectator knows it. Screens read it and act through it; it draws nothing.
 * @import { Move, Options, Par, Race, Reaction } from "../game/types.js"
 * @import { Api } from "../net/api.js"
 * @import { ClientMessage, Refusal, ServerMessage } from "../net/messages.js"
 * @import { Request } from "./requests.js"
 * @import { Hints, Seat } from "./seat.js"
 */
import { Run } from "../game/run.js";
import { Connection } from "../net/connection.js";
import { recall, remember } from "../net/storage.js";
import { isSettled } from "./requests.js";

/** Errors after which connecting again would not help. */
const FINAL = ["bad_token", "no_such_race", "race_full", "replaced", "removed", "moved"];
/** Requests that are still wanted after a cut, as long as no race is being played. */
const REPEATED = ["ready", "resign", "rematch", "assist", "offer_club"];

/** @implements {Seat} */
export class ServerSeat {
  /** Set by the first `state`, before any screen looks. */
  race = /** @type {Race} */ ({});
  /** @type {string | null} */
  you = null;
  /** The invitation link. */
  url = "";
  /** @type {Run | null} */
  run = null;
  /** How many moves reached the server after the deadline. */
  lateMoves = 0;
  /** The club that a player has offered after the race. @type {(ServerMessage & {type: "club_offer"}) | undefined} */
  offer;
  /** @type {Hints} */
  #hints = { used: () => this.me?.hints ?? 0, ask: () => this.send({ type: "hint" }) };
  /** @type {((reaction: Reaction) => void) | undefined} */
  onReaction;
  /** Whether this connection has had its `state`, and so has been sent any waiting moves. */
  #live = false;
  /** Options that were asked for, and that no `state` has shown yet. @type {Partial<Options>} */
  #asked = {};
  /** What was sent and has had no effect yet. @type {Request[]} */
  #requests = [];
  /** By layout. Null while it is asked for, or if it was refused. @type {(Par | null | undefined)[]} */
  #pars = [];
  /** When the player opened this tab, or last made a move in it. */
  #usedAt = Date.now();

  /**
   * @param {Pick<Api, "player" | "socketUrl">} api @param {string} code
   * @param {{watch: boolean, sit: boolean}} how Without `sit`, a host who has no seat takes none.
   * @param {{changed(): void, refused(refusal: Refusal): void, ended(refusal: Refusal): void,
   *   offline(lost: boolean): void}} owner
   */
  constructor(api, code, { watch, sit }, owner) {
    const token = api.player?.token;
    this.watch = watch;
    this.owner = owner;
    const tab = `t${Math.random().toString(36).slice(2, 10)}`;
    let returning = false;
    // A tab that comes back by itself must not take the seat from one that the player has moved on to.
    const claim = () => ({
      tab,
      idle: returning ? Math.max(0, Date.now() - this.#usedAt) : undefined,
      keep_watching: !sit,
    });
    this.connection = new Connection(api.socketUrl(code), {
      hello: () => ({ type: "hello", token, ...(watch ? { watch } : claim()) }),
      message: (message) => this.#receive(message),
      lost: () => {
        returning = true;
        this.#live = false;
        this.run?.disconnect();
        this.#pars = this.#pars.map((par) => par ?? undefined);
        this.#withdraw();
        owner.offline(true);
      },
    });
  }

  get me() {
    return this.race.players.find((player) => player.id === this.you);
  }

  /** Whether moves reach the server now, as far as this page can tell. */
  get online() {
    return this.#live;
  }

  get hosting() {
    return this.you !== null && this.you === this.race.host;
  }

  /** Whether this player has all the host's tools. A stand-in can only start a race and open the next. */
  get inCharge() {
    return this.hosting && !this.race.stand_in;
  }

  get playing() {
    return this.run !== null && this.race.phase === "running" && this.me?.status === "playing";
  }

  /**
   * In the lobby, the options as the host has left them, so that the answer to one change does not undo the next.
   * After it, those that this player plays by, with their own assists.
   */
  get options() {
    const { options, phase } = this.race;
    if (phase === "lobby") return { ...options, ...this.#asked };
    const { undo = false, hints = false } = this.me?.assists ?? {};
    return { ...options, undo: options.undo || undo, hints: options.hints || hints };
  }

  /** @param {Partial<Options>} change */
  setOptions(change) {
    // The server keeps the seed secret and tidies the title, so no `state` may show them as they were sent.
    const { seed, title, ...shown } = change;
    Object.assign(this.#asked, shown);
    this.owner.changed();
    if (!this.send({ type: "options", options: change })) this.#withdraw();
  }

  /**
   * Send anything but a move. If a cut line loses it, the player is told.
   * @param {ClientMessage} message @param {boolean} insist In the lobby or on the results, send it again instead.
   */
  send(message, insist = REPEATED.includes(message.type)) {
    const sent = this.#live && this.connection.send(message);
    if (sent) this.#requests.push({ message, before: this.race, insist });
    else this.owner.refused({ code: "offline", message: "" });
    return sent;
  }

  /** Returns the rule that the move breaks, if any. @param {Move} move */
  play(move) {
    this.#usedAt = Date.now();
    const broken = this.run?.play(move);
    if (!broken) this.#changed();
    return broken;
  }

  resign() {
    this.send({ type: "resign" });
  }

  /** Whether a resignation was sent on this connection, and the server has yet to confirm it. */
  get resigning() {
    return this.#live && this.#requests.some(({ message }) => message.type === "resign");
  }

  /** @param {number} layout */
  par(layout) {
    if (this.#pars[layout] === undefined && this.#live && this.connection.send({ type: "par", layout }))
      this.#pars[layout] = null;
    return this.#pars[layout];
  }

  get hints() {
    return this.options.hints && !this.watch ? this.#hints : undefined;
  }

  get #key() {
    return `moves ${this.race.code} ${this.you}`;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "reaction") return this.onReaction?.(message);
    if (message.type === "hint") {
      if (!this.run?.waiting && message.seq === this.run?.board.seq) this.#hints.onHint?.(message);
      return;
    }
    const lost = message.type === "state" && !this.#live ? this.#requests.splice(0) : [];
    if (message.type === "state") this.#state(message);
    else if (message.type === "ack") this.run?.ack(message.seq, message.board);
    else if (message.type === "par") this.#pars[message.layout] = message;
    else if (message.type === "club_offer") this.offer = message;
    else if (message.type === "progress") {
      const fresh = new Map(message.players.map((player) => [player.id, player]));
      this.race = { ...this.race, players: this.race.players.map((old) => fresh.get(old.id) ?? old) };
    } else return message.type === "error" ? this.#error(message) : undefined;
    // The new board is drawn first, so that its automatic moves are seen to leave it.
    this.#changed();
    this.#followRequests(lost);
    if (message.type === "progress" || !this.run || !this.playing) return;
    const { board } = this.run;
    this.run.advance();
    if (this.run.board !== board) this.#changed();
  }

  /** @param {ServerMessage & {type: "state"}} state */
  #state({ race, you, url, board, undo_stops }) {
    Object.assign(this, { race, you, url });
    this.#asked = Object.fromEntries(
      Object.entries(this.#asked).filter(([name, value]) => Reflect.get(race.options, name) !== value),
    );
    this.#live = true;
    this.owner.offline(false);
    if (!board || this.watch) return;
    /** @param {number} seq @param {Move} move */
    const send = (seq, move) => this.connection.send({ type: "move", seq, move });
    this.run ??= new Run(board, this.options, send, recall(this.#key) ?? []);
    if (this.playing) return this.run.sync(board, undo_stops);
    const unsent = this.run.end(board);
    if (this.me?.status === "timed_out") this.#noteLate(unsent);
  }

  /** The server never hears of most late moves, so this browser keeps their number. @param {number} moves */
  #noteLate(moves) {
    const key = `late ${this.#key}`;
    this.lateMoves = Math.max(moves, recall(key) ?? 0);
    if (moves) remember(key, this.lateMoves);
  }

  /** @param {Request[]} lost those that were sent on an earlier connection */
  #followRequests(lost) {
    const open = (/** @type {Request} */ request) => !isSettled(request, this);
    this.#requests = this.#requests.filter(open);
    for (const { message, insist } of lost.filter(open)) {
      if (insist && ["lobby", "finished"].includes(this.race.phase)) this.send(message, insist);
      else this.owner.refused({ code: "offline", message: "", reason: "not_arrived" });
    }
  }

  /** @param {Refusal} refusal */
  #error(refusal) {
    // The player did not ask for it, and plays on without it.
    if (refusal.reason === "no_par") return;
    if (FINAL.includes(refusal.code)) {
      this.connection.close();
      this.owner.offline(false);
      this.owner.ended(refusal);
    } else if (refusal.seq == null) {
      this.#withdraw();
      if (refusal.code === "unavailable") return;
      if (this.#live) this.#requests = [];
      this.owner.refused(refusal);
    } else {
      const dropped = this.run?.since(refusal.seq).length ?? 0;
      if (!this.run?.refuse(refusal.seq)) return;
      if (refusal.reason === "race_finished") this.#noteLate(dropped);
      this.#changed();
      this.owner.refused(refusal);
    }
  }

  /** What was asked for may have been refused or lost, so the server's options show again. */
  #withdraw() {
    if (!Object.keys(this.#asked).length) return;
    this.#asked = {};
    this.owner.changed();
  }

  #changed() {
    const unconfirmed = this.run?.unconfirmed;
    if (unconfirmed) remember(this.#key, unconfirmed.length ? unconfirmed : null);
    this.owner.changed();
  }
}
