/**
 * One server's HTTP routes, and who this browser is to it.
 * @typedef {{id: string, name: string, token: string, made_up?: boolean, passkeys?: number}} Identity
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

/** Whether a refusal of a token is final. Any other may pass, as after a restore. @param {unknown} error */
export const isDeleted = (error) => Boolean(/** @type {Refusal} */ (error).values?.deleted);

/** The names that this page has made up for people who typed none. @type {Set<string>} */
export const madeUpNames = new Set();

/** The name under which a stand-in is kept. A page's names are trimmed, so none of them is this one. */
const STAND_IN = " guest";
/** So many refused tokens are kept. */
const MAX_REFUSED = 10;
/** How many more times this page may replace a player whom the server has lost. */
let renewalsLeft = 3;
/** By key. Two things that need a player at once must not make two. @type {Map<string, Promise<void>>} */
const registering = new Map();
/** The key of the player whom the server's cookie holds too. Only the server's own pages have one. */
let cookieKey = "";
/** Whether this page has compared its player with the server's cookie. */
let compared = false;
/** Changes to the cookie go one after another, so that the last one stands. @type {Promise<unknown>} */
let cookieChanges = Promise.resolve();

export class Api {
  #key;
  #named;

  /**
   * @param {URL} server ends in a slash
   * @param {string | null} name Each name that a page gives is a player of its own.
   */
  constructor(server, name) {
    this.server = server;
    this.#key = `player ${server} ${name ?? ""}`;
    this.#named = Boolean(name);
    this.isStandIn = name === STAND_IN;
  }

  /** Only the player of the server's own pages has one. */
  get hasCookie() {
    return this.#key === cookieKey;
  }

  /** Whether the player has yet to choose a name. Earlier releases stored a stand-in without `made_up`. */
  get hasMadeUpName() {
    const { player } = this;
    return Boolean(player && (player.made_up ?? this.isStandIn));
  }

  /** @returns {Identity | null} */
  get player() {
    return recall(this.#key);
  }

  set player(identity) {
    const changed = identity?.token !== this.player?.token;
    remember(this.#key, identity);
    if (changed && this.hasCookie) this.#updateCookie();
  }

  /**
   * Plays for one who has given no name, alone or against bots. Meanwhile `player` stays null,
   * so every screen that leads to other people still asks for a name.
   */
  get standIn() {
    return new Api(this.server, STAND_IN);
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
      .then(async (response) => {
        const content = response.status === 204 ? {} : await response.json();
        // A proxy may have errors of its own in JSON.
        return response.ok || typeof content.error.code === "string" ? content : Promise.reject();
      })
      .catch(() => ({ error: { code: "unavailable", message: t("unreachable") } }));
    if (answer.error) throw new ApiError(answer.error.code, answer.error.message, answer.error);
    return answer;
  }

  /**
   * On the server's own pages, find the player again if this browser has lost them, and keep the cookie in step.
   * @param {boolean} newcomer the page came without the cookie, so there is nobody to ask for
   */
  async restore(newcomer = false) {
    if (!this.#named) cookieKey = this.#key;
    if (compared || this.#named) return;
    if (this.player) this.#updateCookie();
    else if (!newcomer) {
      try {
        const { player } = await this.call("POST", "cookie");
        if (player) this.#takeBack(player);
      } catch (error) {
        // If play went on without an answer, a new player would take the old one's place for good.
        if (["unavailable", "rate_limited"].includes(/** @type {ApiError} */ (error).code)) throw error;
      }
    }
    compared = true;
  }

  /** The players whom the server has refused without saying that they are deleted, latest first. @returns {Identity[]} */
  get refused() {
    return recall(`refused ${this.#key}`) ?? [];
  }

  set refused(players) {
    remember(`refused ${this.#key}`, players.length ? players.slice(0, MAX_REFUSED) : null);
  }

  /** The first refused player whom the server knows again, if any. @returns {Promise<Identity | undefined>} */
  async findRefused() {
    for (const { token } of this.refused) {
      try {
        return { ...(await this.call("GET", "me", undefined, token)), token };
      } catch (error) {
        if (isDeleted(error)) this.dropRefused(token);
        else if (/** @type {ApiError} */ (error).code !== "bad_token") return;
      }
    }
  }

  /** @param {Identity} player */
  keepsRefused({ token }) {
    return this.refused.some((other) => other.token === token);
  }

  /** @param {string} token */
  dropRefused(token) {
    this.refused = this.refused.filter((other) => other.token !== token);
  }

  /**
   * While this browser has no player, take back one whom the server knows again. It never fails.
   * It goes to the storage itself, so that a site's signed reader never becomes this browser's guest.
   */
  async recover() {
    if (recall(this.#key)) return;
    if (this.refused.length) {
      const fromCookie = () => this.call("POST", "cookie").catch(() => ({}));
      const player = (await this.findRefused()) ?? (this.hasCookie && (await fromCookie()).player);
      if (player && this.#takeBack(player) && this.hasCookie) this.#updateCookie();
    }
    if (!this.#named && !recall(this.#key)) await this.standIn.recover();
  }

  /** Returns false if this browser has become another player in the meantime. @param {Identity} player */
  #takeBack(player) {
    if (recall(this.#key)) return false;
    remember(this.#key, player);
    this.dropRefused(player.token);
    return true;
  }

  /** The server has refused this player. Unless they are deleted, their token is kept. @param {Identity} player @param {unknown} refusal */
  setAside(player, refusal) {
    const { token } = player;
    if (this.player?.token !== token) return;
    this.dropRefused(token);
    // A signed reader's token is never stored.
    if (!isDeleted(refusal) && recall(this.#key)?.token === token) this.refused = [player, ...this.refused];
    this.player = null;
  }

  /** Take the player's name from the server. One whom it does not know is set aside, and an earlier one may return. */
  async refresh() {
    await this.#askMe("GET");
    await this.recover();
  }

  /** Afterwards there is no player if the server no longer knows them. @param {string} name */
  rename(name) {
    return this.#askMe("PATCH", nameBody(name));
  }

  /** @param {string} method @param {object} [body] */
  async #askMe(method, body) {
    const { player } = this;
    if (!player) return;
    const { token } = player;
    // The browser may become another player in the meantime.
    try {
      if (this.isStandIn && player.made_up === undefined) await this.#reportMadeUp(player);
      const me = await this.call(method, "me", body, token);
      if (this.player?.token === token) this.player = { made_up: false, ...me, token };
    } catch (error) {
      if (!isUnknownPlayer(error)) throw error;
      this.setAside(player, error);
    }
  }

  /** A stand-in who was renamed on another device has chosen that name. @param {Identity} standIn */
  async #reportMadeUp({ name, token }) {
    const me = await this.call("GET", "me", undefined, token);
    if (me.name === name && !me.made_up) await this.call("PATCH", "me", { name, made_up: true }, token);
  }

  /** A race has refused the token. If the server has lost its data, the same name becomes a new player. @param {Refusal} refusal */
  async renew(refusal) {
    if (renewalsLeft-- <= 0) throw refusal;
    const [before, wasMadeUp] = [this.player, this.hasMadeUpName];
    await this.refresh();
    if (this.player || !before || isDeleted(refusal)) return;
    if (wasMadeUp) madeUpNames.add(before.name);
    await this.register(before.name);
  }

  /** Be the remembered player under this name, or a new one if the server knows none. @param {string} name */
  async signIn(name) {
    await this.rename(name);
    if (!this.player) await this.register(name);
  }

  /** A stand-in takes the name and becomes the player, who so keeps their games. @param {string} name */
  register(name) {
    const key = this.#key;
    const asked = registering.get(key) ?? this.#register(name).finally(() => registering.delete(key));
    registering.set(key, asked);
    return asked;
  }

  /** @param {string} name */
  async #register(name) {
    const standIn = this.#named ? null : this.standIn;
    if (standIn) {
      await registering.get(standIn.#key)?.catch(() => {});
      await standIn.rename(name);
    }
    if (standIn?.player) {
      this.player = standIn.player;
      standIn.player = null;
    } else this.player = { ...nameBody(name), ...(await this.call("POST", "players", nameBody(name))) };
  }
}

/** @param {string} name */
const nameBody = (name) => ({ name, ...(madeUpNames.has(name) && { made_up: true }) });
