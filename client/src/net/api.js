/**
 * One server's HTTP routes, and who this browser is to it.
 * @typedef {{id: string, name: string, token: string}} Identity
 * @import { Refusal } from "./messages.js"
 */

import { t } from "../text.js";
import { recall, remember } from "./storage.js";

export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {Pick<Refusal, "reason" | "values">} cause */
  constructor(code, message, { reason, values } = {}) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.values = values;
  }
}

/** Whether the server has no such player. One whom it has barred must not be replaced by a new one. @param {unknown} error */
export function isUnknownPlayer(error) {
  const { code, reason } = /** @type {Refusal} */ (error);
  return code === "bad_token" && reason !== "barred";
}

/** Whether this page has compared its player with the server's cookie. */
let compared = false;
/** Changes to the cookie go one after another, so that the last one stands. @type {Promise<unknown>} */
let cookieChanges = Promise.resolve();

export class Api {
  #key;
  #named;
  #hasCookie = false;

  /**
   * @param {URL} server ends in a slash
   * @param {string | null} name Each name that a page gives is a player of its own.
   */
  constructor(server, name) {
    this.server = server;
    this.#key = `player ${server} ${name ?? ""}`;
    this.#named = Boolean(name);
  }

  /** @returns {Identity | null} */
  get player() {
    return recall(this.#key);
  }

  set player(identity) {
    const changed = identity?.token !== this.player?.token;
    remember(this.#key, identity);
    if (changed && this.#hasCookie) this.#updateCookie();
  }

  /**
   * Plays for one who has given no name, alone or against bots. Meanwhile `player` stays null,
   * so every screen that leads to other people still asks for a name.
   */
  get standIn() {
    // A page's names are trimmed, so none of them is this one.
    return new Api(this.server, " guest");
  }

  /** Nothing waits for this. If it fails, the next visit mends the cookie. */
  #updateCookie() {
    cookieChanges = cookieChanges
      .then(() => this.call(this.player ? "PUT" : "DELETE", "cookie", undefined, this.player?.token))
      .catch(() => {});
  }

  /** @param {string} code */
  socketUrl(code) {
    return new URL(`ws/${encodeURIComponent(code)}`, this.server).href.replace(/^http/, "ws");
  }

  /**
   * @param {string} method @param {string} path @param {object} [body] @param {string} [token]
   * @returns {Promise<any>}
   */
  async call(method, path, body, token) {
    /** @type {Record<string, string>} */
    const headers = {};
    if (body) headers["Content-Type"] = "application/json";
    if (token) headers.Authorization = `Bearer ${token}`;
    const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(15000) };
    /** @type {any} */
    const answer = await fetch(new URL(`api/${path}`, this.server), request)
      .then((response) => (response.status === 204 ? {} : response.json()))
      .catch(() => ({ error: { code: "unavailable", message: t("unreachable") } }));
    if (answer.error) throw new ApiError(answer.error.code, answer.error.message, answer.error);
    return answer;
  }

  /**
   * On the server's own pages, find the player again if this browser has lost them, and keep the cookie in step.
   * @param {boolean} newcomer the page came without the cookie, so there is nobody to ask for
   */
  async restore(newcomer = false) {
    this.#hasCookie = !this.#named;
    if (compared || this.#named) return;
    if (this.player) this.#updateCookie();
    else if (!newcomer) {
      try {
        const { player } = await this.call("POST", "cookie");
        if (!this.player) remember(this.#key, player);
      } catch (error) {
        // If play went on without an answer, a new player would take the old one's place for good.
        if (["unavailable", "rate_limited"].includes(/** @type {ApiError} */ (error).code)) throw error;
      }
    }
    compared = true;
  }

  /** Take the player's name from the server, or forget a player whom it no longer knows. */
  refresh() {
    return this.#askMe("GET");
  }

  /** Afterwards there is no player if the server no longer knows them. @param {string} name */
  rename(name) {
    return this.#askMe("PATCH", { name });
  }

  /** @param {string} method @param {object} [body] */
  async #askMe(method, body) {
    const token = this.player?.token;
    if (!token) return;
    const me = await this.call(method, "me", body, token).catch((error) => {
      if (!isUnknownPlayer(error)) throw error;
    });
    // The browser may have become another player in the meantime.
    if (this.player?.token === token) this.player = me ? { ...me, token } : null;
  }

  /** Be the remembered player under this name, or a new one if the server knows none. @param {string} name */
  async signIn(name) {
    await this.rename(name);
    if (!this.player) await this.register(name);
  }

  /** A stand-in takes the name and becomes the player, who so keeps their games. @param {string} name */
  async register(name) {
    const standIn = this.#named ? null : this.standIn;
    await standIn?.rename(name);
    if (standIn?.player) {
      this.player = standIn.player;
      standIn.player = null;
    } else this.player = await this.call("POST", "players", { name });
  }
}
