/**
 * Keeps a page fresh without polling. The server says when a club, a round or a day has changed, and the page
 * reads it again. A hidden tab holds no socket, and catches up when it is shown.
 * @import { Api } from "./api.js"
 * @typedef {{club?: string | null, round?: string, daily?: string, site?: string}} Topics
 */

const LONGEST_WAIT = 30_000;
/** A timer cannot wait for much longer. */
const LONGEST_ALARM = 24 * 3600 * 1000;

export class Updates {
  /** @type {WebSocket | null} */
  #socket = null;
  #follow = "";
  #failures = 0;
  #retry = 0;
  #alarm = 0;
  #reading = false;
  #owed = false;

  /**
   * @param {Api} api
   * @param {AbortSignal} signal ends it
   * @param {{read(): Promise<unknown>, offline(lost: boolean, message?: string): void}} page
   */
  constructor(api, signal, page) {
    this.url = api.socketUrl("updates");
    this.signal = signal;
    this.page = page;
    const open = () => this.#open();
    document.addEventListener("visibilitychange", open, { signal });
    addEventListener("online", open, { signal });
    addEventListener("offline", () => this.#read(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#alarm);
      this.#drop();
    });
  }

  /** Following the same things again changes nothing. @param {Topics} topics */
  follow(topics) {
    const message = JSON.stringify({ type: "follow", ...topics });
    if (message === this.#follow) return;
    this.#follow = message;
    this.#open();
  }

  /** For a change that time alone brings, such as midnight. It replaces the last alarm. @param {number} delay */
  readAfter(delay) {
    clearTimeout(this.#alarm);
    // The pages of a whole server must not all ask in the same instant.
    const wait = Math.min(Math.max(delay, 0), LONGEST_ALARM) + 200 + Math.random() * 800;
    if (!this.signal.aborted) this.#alarm = setTimeout(() => document.hidden || this.#read(), wait);
  }

  #open() {
    this.#drop();
    if (document.hidden || this.signal.aborted || !this.#follow) return;
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    socket.onopen = () => socket.send(this.#follow);
    socket.onmessage = ({ data }) => JSON.parse(data).type === "changed" && this.#read();
    // Reading tells whether the server is away, and keeps the page true where sockets cannot get through.
    socket.onclose = () => {
      this.#later();
      this.#read();
    };
  }

  #later() {
    this.#drop();
    const wait = Math.min(500 * 2 ** this.#failures++, LONGEST_WAIT);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  /** News that comes during a read gets one more read after it. */
  async #read() {
    this.#owed = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#owed && !this.signal.aborted) {
      this.#owed = false;
      const lost = await this.page.read().then(
        () => null,
        (error) => error,
      );
      if (this.signal.aborted) break;
      this.page.offline(Boolean(lost), lost?.code === "moved" ? lost.message : undefined);
      if (lost && this.#socket) this.#later();
      else if (this.#socket?.readyState === WebSocket.OPEN) this.#failures = 0;
    }
    this.#reading = false;
  }

  #drop() {
    clearTimeout(this.#retry);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = this.#socket = null;
    socket.close();
  }
}
