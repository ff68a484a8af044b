/**
 * The element's seat, with promises and events in the place of a screen.
 * @import { Level, Move, Race } from "../src/game/types.js"
 * @import { ClientMessage, Refusal } from "../src/net/messages.js"
 * @import { Client as Public, Events } from "./types/headless.js"
 * @typedef {{condition(): unknown, resolve(value?: any): void, reject(error: unknown): void}} Waiter
 */
import { ApiError } from "../src/net/api.js";
import { isSettled } from "../src/seat/requests.js";
import { ServerSeat } from "../src/seat/server.js";
import "#words/race";
import { explain } from "../src/text.js";
import { fate, legalMoves, refusalOf } from "./moves.js";

/** @param {Refusal} refusal */
const errorOf = (refusal) => new ApiError(refusal.code, refusal.message || explain(refusal), refusal);

/** @implements {Public} */
export class Client {
  #seat;
  /** @type {Set<{type: keyof Events, listener(detail: any): void}>} */
  #listeners = new Set();
  /** @type {Set<Waiter>} */
  #waiters = new Set();
  /** What the last events told. @type {{race?: Race, online: boolean}} */
  #told = { online: false };
  /** The latest refusal of a move, and of anything else. @type {{move?: ApiError, request?: ApiError}} */
  #refused = {};
  /** Why the client has closed. @type {ApiError | undefined} */
  #end;
  #due = false;

  /** @param {ConstructorParameters<typeof ServerSeat>[0]} api @param {string} code @param {AbortSignal} [signal] */
  constructor(api, code, signal) {
    const how = { watch: !api.player, sit: true };
    this.#seat = new ServerSeat(api, code, how, {
      changed: () => this.#changed(),
      offline: () => this.#changed(),
      ended: (refusal) => this.#close(errorOf(refusal)),
      refused: (refusal) => {
        const error = errorOf(refusal);
        this.#refused[refusal.seq == null ? "request" : "move"] = error;
        this.#emit("error", error);
        this.#changed();
      },
    });
    const close = () => this.close();
    signal?.addEventListener("abort", close);
    this.on("close", () => signal?.removeEventListener("abort", close));
  }

  get race() {
    return this.#seat.race;
  }

  get me() {
    return this.#seat.me ?? null;
  }

  get board() {
    return this.#seat.run?.board ?? null;
  }

  get playing() {
    return !this.#end && this.#seat.playing;
  }

  get online() {
    return !this.#end && this.#seat.online;
  }

  legalMoves() {
    return this.playing && this.#seat.run ? legalMoves(this.#seat.run) : [];
  }

  /** @param {Move} move */
  async play(move) {
    const { run } = this.#seat;
    if (this.#end) throw this.#end;
    if (!run || !this.playing) throw new ApiError("not_running", "This player is not playing now.");
    if (!legalMoves(run).includes(move)) throw refusalOf(run, move);
    const { steps } = run;
    const [index, earlier] = [steps.length, this.#refused.move];
    this.#seat.play(move);
    const step = steps[index];
    await this.until(() => {
      const outcome = fate(run, steps, step);
      if (outcome !== "dropped") return outcome === "stored";
      if (this.#refused.move !== earlier) throw this.#refused.move;
      throw this.#seat.playing
        ? errorOf({ code: "out_of_sync", message: "" })
        : new ApiError("not_running", "The run ended before the move arrived.");
    });
  }

  ready(ready = true) {
    return this.#request({ type: "ready", ready });
  }

  start() {
    return this.#request({ type: "start" });
  }

  /** @param {Level} level */
  addBot(level = "medium") {
    return this.#request({ type: "add_bot", level });
  }

  resign() {
    return this.#request({ type: "resign" });
  }

  async rematch() {
    await this.#request({ type: "rematch" });
    return /** @type {string} */ (this.race.next);
  }

  /** @param {() => unknown} condition @returns {Promise<void>} */
  until(condition) {
    return new Promise((resolve, reject) => {
      const waiter = { condition, resolve, reject };
      this.#waiters.add(waiter);
      this.#check(waiter);
    });
  }

  /** @type {Public["on"]} */
  on(type, listener) {
    const entry = { type, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  close() {
    this.#close(null);
  }

  /** @param {ApiError | null} error */
  #close(error) {
    if (this.#end) return;
    this.#end = error ?? new ApiError("closed", "The client is closed.");
    this.#seat.connection.close();
    for (const waiter of this.#waiters) this.#check(waiter);
    this.#emit("close", error);
  }

  /** Refusals do not name their request, so requests go one at a time. @type {Promise<unknown>} */
  #requests = Promise.resolve();

  /** @param {ClientMessage} message */
  #request(message) {
    const done = this.#requests.then(async () => {
      await this.until(() => this.online);
      const [request, earlier] = [{ message, before: this.race, insist: true }, this.#refused.request];
      if (isSettled(request, this.#seat)) return;
      this.#seat.send(message, true);
      await this.until(() => {
        if (isSettled(request, this.#seat)) return true;
        if (this.#refused.request !== earlier) throw this.#refused.request;
      });
    });
    this.#requests = done.catch(() => {});
    return done;
  }

  /** The seat reports changes halfway through its work, so the caller's code runs only afterwards. */
  #changed() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (this.#end) return;
      const [before, { race, online }] = [this.#told, this];
      this.#told = { race, online };
      if (online !== before.online) this.#emit(online ? "online" : "offline", undefined);
      const begun = race.phase !== before.race?.phase;
      if (race.phase === "running" && race !== before.race) this.#emit(begun ? "start" : "progress", race);
      if (race.phase === "finished" && begun) this.#emit("finish", race);
      this.#emit("change", undefined);
      for (const waiter of this.#waiters) this.#check(waiter);
    });
  }

  /** @param {Waiter} waiter */
  #check(waiter) {
    try {
      if (waiter.condition()) waiter.resolve();
      else if (this.#end) waiter.reject(this.#end);
      else return;
    } catch (error) {
      waiter.reject(error);
    }
    this.#waiters.delete(waiter);
  }

  /** A listener that throws must not stop the others. @template {keyof Events} Type @param {Type} type @param {Events[Type]} detail */
  #emit(type, detail) {
    for (const entry of this.#listeners)
      if (entry.type === type) queueMicrotask(() => this.#listeners.has(entry) && entry.listener(detail));
  }
}
