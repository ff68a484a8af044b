/**
 * The server as a site's embed sees it, for a guest and for a reader whom the site has signed in.
 * @import { Identity } from "../../net/api.js"
 * @typedef {{player: Identity | null}} Keeper where the player is kept
 */
import { Api } from "../../net/api.js";

export class SiteApi extends Api {
  #keeper;

  /** @param {URL} server @param {string | null} name @param {string} site its key @param {Keeper} keeper */
  constructor(server, name, site, keeper) {
    super(server, name);
    this.site = site;
    this.#keeper = keeper;
  }

  get player() {
    return this.#keeper.player;
  }

  set player(identity) {
    this.#keeper.player = identity;
  }

  /** @returns {Api} */
  get standIn() {
    return new SiteApi(this.server, " guest", this.site, super.standIn);
  }

  /** The daily is the site's, and so are new races and rounds. Practice is not: it is no result to report. @type {Api["call"]} */
  call(method, path, body, token) {
    const makes = method === "POST" && ["races", "rounds"].includes(path) && !(body && "practice" in body);
    const query = `${path.includes("?") ? "&" : "?"}site=${encodeURIComponent(this.site)}`;
    return super.call(method, makes || /^daily\b/.test(path) ? path + query : path, body, token);
  }
}

/** Its token is never stored, so it goes with the page or with the identity, and no other visitor can inherit it. */
export class SignedApi extends SiteApi {
  #identity;

  /** @param {URL} server @param {string} site @param {string} identity the JWT */
  constructor(server, site, identity) {
    super(server, null, site, { player: null });
    this.#identity = identity;
  }

  /** @param {URL} server @param {string} site @param {string} identity */
  isFor(server, site, identity) {
    return server.href === this.server.href && site === this.site && identity === this.#identity;
  }

  /** Games that a guest has played in this browser are not the reader's. */
  get standIn() {
    return new SiteApi(this.server, null, this.site, { player: null });
  }

  /** Wherever a guest would become a new player, the reader hands in their identity again. */
  async register() {
    const path = `sites/${encodeURIComponent(this.site)}/players`;
    this.player = await this.call("POST", path, { identity: this.#identity });
  }

  signIn() {
    return this.register();
  }
}
