/** The inside of the element: its styles, the screen on show, and the notices above it. */
import { dress, fetchPacksWith } from "../table/settings.js";
import { fill, h, set, shield, write } from "../ui/dom.js";
import styles from "./element.css";
import { fetchPart } from "./parts.js";

fetchPacksWith(fetchPart);

/** Elements on one page share their sheets. @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

export class Stage {
  #stage = h("div", "stage");
  #notice = h("p", { class: "notice", part: "notice", role: "status" });
  #lost = h("p", { class: "notice lost", role: "status" });
  frame = h("div", { class: "frame", part: "frame", dir: "ltr" }, this.#stage, this.#lost, this.#notice);
  #noticeTimer = 0;
  #touched = false;
  /** @type {HTMLElement | undefined} */
  #screen;
  /** What lies over the screen, which lives on beneath it. @type {HTMLElement | undefined} */
  #cover;
  /** What had the focus when the cover came. @type {Element | null} */
  #opener = null;
  /** @type {EventTarget | null} */
  #focused = null;

  /** @param {ShadowRoot} root */
  constructor(root) {
    this.root = root;
    this.adopt(styles);
    root.append(this.frame);
    this.frame.addEventListener("pointerdown", () => {
      this.#touched = true;
    });
    this.frame.addEventListener("focusin", (event) => {
      this.#focused = event.target;
    });
    // Some browsers tell of a lost focus as they remove the element, just before the page puts it back.
    this.frame.addEventListener("focusout", () =>
      queueMicrotask(() => {
        if (!root.activeElement) this.#focused = null;
      }),
    );
    keepKeysInside(this.frame);
  }

  /** @param {string} css */
  adopt(css) {
    const sheet = sheets.get(css) ?? new CSSStyleSheet();
    if (!sheets.has(css)) sheet.replaceSync(css);
    sheets.set(css, sheet);
    const { adoptedStyleSheets } = this.root;
    if (!adoptedStyleSheets.includes(sheet)) this.root.adoptedStyleSheets = [...adoptedStyleSheets, sheet];
  }

  /** @param {HTMLElement} screen */
  show(screen) {
    this.#screen = screen;
    this.#draw();
  }

  /** @param {HTMLElement} [cover] none takes it away */
  cover(cover) {
    if (cover === this.#cover) return;
    if (!this.#cover) this.#opener = this.root.activeElement;
    this.#cover = cover;
    this.#draw();
    if (!cover && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  /** Moving an element drops its focus. */
  keepFocus() {
    if (this.#focused instanceof HTMLElement) this.#focused.focus({ preventScroll: true });
  }

  /** Dim the buttons while something is fetched. @param {boolean} busy */
  wait(busy) {
    set(this.#stage, { "aria-busy": busy && "true" });
  }

  /** @param {string} message */
  say(message) {
    clearTimeout(this.#noticeTimer);
    write(this.#notice, message);
    if (message) this.#noticeTimer = setTimeout(() => this.say(""), 2500 + 40 * message.length);
  }

  /** A notice that stays until it is taken back with "". @param {string} message */
  warn(message) {
    write(this.#lost, message);
  }

  #draw() {
    const top = this.#cover ?? this.#screen;
    if (top?.parentNode) return;
    if (top && this.#touched) shield(top);
    fill(this.#stage, top);
    set(this.frame, { "data-screen": top?.className });
    if (top?.querySelector(".bust")) dress(top);
  }
}

/** Keys that the element uses are not also the page's shortcuts. @param {HTMLElement} frame */
function keepKeysInside(frame) {
  /** The keys whose `keydown` was ours. @type {Set<string>} */
  const used = new Set();
  frame.addEventListener("keydown", (event) => {
    const { key, code, ctrlKey, metaKey, defaultPrevented } = event;
    const target = /** @type {Element} */ (event.target);
    const typed = target.matches("input, select") && !ctrlKey && !metaKey && !/^(Tab|Escape|F\d+)$/.test(key);
    const pressed = target.matches("button, summary, a") && /^(Enter| )$/.test(key);
    if (defaultPrevented || typed || pressed) used.add(code);
    else used.delete(code);
  });
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    frame.addEventListener(type, (event) => used.has(event.code) && event.stopPropagation());
  }
}
