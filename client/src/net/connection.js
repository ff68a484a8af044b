/**
 * A WebSocket that notices when it is dead, comes back by itself, and knows the server's time.
 * @import { ClientMessage, ServerMessage } from "./messages.js"
 */
import { decode, encode } from "./msgpack.js";

const PING_EVERY = 4000;
const PATIENCE = 6000;
const LONGEST_WAIT = 3000;
/** For so long, a `hello` that was never answered may still reach a server. */
const STRAY_HELLO = 30_000;

/** The server closes a socket that has said nothing for ten seconds. */
const SPARE_LASTS = 8000;

/** The server's own page may have opened one. @type {WebSocket | undefined} */
let spare = /** @type {any} */ (globalThis).earlySocket;
let spareUntil = Date.now() + SPARE_LASTS;

/** A socket that may be open already. @param {string} url */
function takeSocket(url) {
  const kept = spare;
  spare = undefined;
  if (kept?.url === url && kept.readyState < 2 && Date.now() < spareUntil) return kept;
  kept?.close();
  spareUntil = Date.now() + SPARE_LASTS;
  return new WebSocket(url, "lucie.v1.msgpack");
}

/** Open a socket while its player is still being made, which saves two round trips. @param {string} url */
export function openAhead(url) {
  spare = takeSocket(url);
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #closed = new AbortController();
  /** The one thing that happens next unless a message comes: a ping, giving up, or a new attempt. */
  #timer = 0;
  #failures = 0;
  /** When the unanswered ping left, or 0. */
  #pinged = 0;
  /** The server's clock less ours. @type {number | null} */
  #offset = null;
  /** Whether this socket's `hello` awaits an answer. */
  #greeting = false;
  /** When each socket was lost whose `hello` had no answer. @type {number[]} */
  #strays = [];

  /**
   * @param {string} url
   * @param {{hello(): ClientMessage, message(message: ServerMessage): void, lost(): void}} owner
   */
  constructor(url, owner) {
    this.url = url;
    this.owner = owner;
    const { signal } = this.#closed;
    const check = () => (this.#socket ? this.#ping() : this.#attempt());
    // The headless client also runs where there is no page.
    if (globalThis.document) {
      addEventListener("online", check, { signal });
      addEventListener("offline", check, { signal });
      document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    }
    this.#open();
  }

  get now() {
    return Date.now() + (this.#offset ?? 0);
  }

  /** Returns whether there was a socket to send on. @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(encode(message));
    return true;
  }

  close() {
    this.#closed.abort();
    this.#drop();
  }

  /** Firefox delays a handshake by up to a minute after many have failed, so only the first try is made blind. */
  #attempt() {
    if (this.#failures < 2) return this.#open();
    this.#wait();
    // Any site may read this route, and a proxy that lets embeds through cannot hide it.
    const probe = new URL("../api/origin", this.url.replace(/^ws/, "http"));
    fetch(probe, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).then(
      ({ ok }) => ok && !this.#socket && !this.#closed.signal.aborted && this.#open(),
      () => {},
    );
  }

  #open() {
    const socket = takeSocket(this.url);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    const greet = () => {
      this.#greeting = this.send(this.owner.hello());
    };
    socket.onopen = greet;
    greet();
    socket.onmessage = ({ data }) =>
      this.#receive(/** @type {ServerMessage} */ (decode(new Uint8Array(data))));
    // After a failed handshake, Node 22 gives an error and no close.
    socket.onclose = socket.onerror = () => this.#retry();
    this.#after(2 * PATIENCE, this.#retry);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const seated = !this.#greeting;
    this.#greeting = false;
    if (seated && message.type === "error" && message.code === "replaced") {
      this.#strays = this.#strays.filter((lost) => Date.now() - lost < STRAY_HELLO);
      // Most likely this tab's own hello, held up on the way, so it asks for the seat again.
      if (this.#strays.shift()) return this.#retry();
    }
    if (message.type === "pong") {
      const now = Date.now();
      // A slow answer says little about when it was given.
      if (now - this.#pinged < 1000) this.#offset = message.now - (now + this.#pinged) / 2;
      this.#failures = this.#pinged = 0;
      this.#after(PING_EVERY, this.#ping);
    } else if (message.type === "state") {
      this.#offset ??= message.now - Date.now();
      this.#ping();
    }
    this.owner.message(message);
  }

  #ping() {
    if (this.#pinged || !this.send({ type: "ping" })) return;
    this.#pinged = Date.now();
    this.#after(PATIENCE, this.#retry);
  }

  #retry() {
    if (this.#greeting) this.#strays.push(Date.now());
    this.#greeting = false;
    this.#drop();
    this.#wait();
    this.owner.lost();
  }

  #wait() {
    // Jitter keeps a restarted server from meeting all its players in the same instant.
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT);
    this.#after(wait * (0.5 + Math.random() / 2), this.#attempt);
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = this.#socket = null;
    this.#pinged = 0;
    socket.close();
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => action.call(this), delay);
  }
}
