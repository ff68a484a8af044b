/**
 * Any board on a table of any size. It knows no rules and no player, and takes no input.
 * @import { Run } from "../game/run.js"
 * @import { Board, Card, Move } from "../game/types.js"
 * @import { Frame, Place } from "./geometry.js"
 */
import { cardsHome, PACK, RANKS, SUITS } from "../game/cards.js";
import { cardName, t } from "../text.js";
import { emblem, face } from "../ui/cards.js";
import { afterFrame, h, set } from "../ui/dom.js";
import { arrange, measure } from "./geometry.js";
import { deal, spread } from "./motion.js";
import { calm, dress, sound } from "./settings.js";
import { Announcer, whereIs } from "./speech.js";
import { Wanted } from "./wanted.js";

/** A flight begins so many ms under way. Otherwise its first frames show the card where it lay. */
const HEAD_START = 16;
/** With so long a head start, there is no flight. */
const AT_ONCE = 999;

/** Keeps ids apart where two tables share a screen. */
let tables = 0;

/** @param {HTMLElement} el @param {{x: number, y: number, turn?: number}} place */
function put(el, { x, y, turn = 0 }) {
  el.style.transform = `translate(${Math.round(x)}px,${Math.round(y)}px) rotate(${turn}rad)`;
}

export class Table {
  el = h("div", { class: "table", part: "table", role: "group", "aria-label": t("table") });
  /** @type {Map<Card, HTMLElement>} */
  cards = new Map();
  /** @type {Board | null} */
  board = null;
  /** The moves of cards that are legal on the player's own board. @type {Move[]} */
  moves = [];
  /** Without the server, 52 cards home may still come too late, so they are not celebrated. */
  online = true;
  /** Whether a finger's tap is being handled. */
  tapped = false;
  /** @type {Frame | null} */
  #frame = null;
  #size = [0, 0];
  /** @type {Map<Card, Place>} */
  #places = new Map();
  /** How each card was last drawn. @type {Map<Card, string>} */
  #looks = new Map();
  /** How many cards of each suit have lain at home since the table was laid out. @type {Board["foundations"]} */
  #resting = {};
  #own;
  /** Cards stay in the pack's order, as moving an element would stop its flight; these groups give the order of reading. */
  #fans = Array.from({ length: 18 }, (_, i) =>
    h("div", { role: "group", "aria-label": t("fan", { n: i + 1 }) }),
  );
  /** Tells what happens on the player's own table. Its element goes anywhere on the screen. */
  announcer = new Announcer();
  #crown = emblem("K", "trophy");
  #room;

  /**
   * @param {boolean} own Only the player's own cards are buttons, and are dealt, heard and told.
   * @param {number} [room] how many fans to leave room for, if not just those that are dealt
   */
  constructor(own = false, room = 0) {
    this.#room = room;
    /** The foundations' places, in the order of `SUITS`. */
    this.homes = SUITS.map((suit) => {
      const kind = own ? { type: "button", tabindex: -1, "data-foundation": suit } : { role: "img" };
      return h(own ? "button" : "div", { class: "slot", ...kind }, emblem(suit));
    });
    this.wanted = own ? new Wanted(this) : null;
    this.#own = own;
    tables++;
    // As an application, the table gets the keys that a screen reader would keep for itself.
    if (own) set(this.el, { role: "application", tabindex: 0, "aria-description": t("tableHelp") });
    for (const card of PACK) {
      const kind = own ? { type: "button", tabindex: -1, "data-card": card } : { role: "img" };
      const attributes = {
        id: `card-${tables}-${card}`,
        class: "card",
        part: "card",
        "aria-label": cardName(card),
        ...kind,
      };
      this.cards.set(card, h(own ? "button" : "div", attributes, face(card)));
    }
    this.el.append(...this.homes, ...this.#fans, this.#crown);
    new ResizeObserver(() => this.#resize()).observe(this.el);
  }

  /** How many fans make a row. */
  get columns() {
    return this.#frame?.columns ?? 6;
  }

  /**
   * Cards are in their new places at once, and only seem to travel there, so play never waits for them.
   * @param {Board} board @param {Card[]} order the cards that moved, which set off one after another
   * @param {Move[]} moves those that are legal, on a table that is played on
   */
  show(board, order = [], moves = []) {
    this.moves = moves;
    if (board === this.board) return;
    const [before, places] = [this.board, this.#places];
    this.board = board;
    const dealt = this.#own && (before ? before.layout !== board.layout : !board.seq);
    if (this.#frame && !dealt && before?.fans.length === board.fans.length) this.#draw(this.#frame, order);
    else this.#resize(true);
    if (dealt && !calm()) this.#deal(places);
    if (!this.#own) return;
    this.announcer.follow(board, !moves.length);
    const home = cardsHome(board);
    if (dealt) sound("deal");
    else if (before && before.seq !== board.seq)
      sound(home === 52 && this.online ? "win" : home > cardsHome(before) ? "home" : "build");
  }

  /** Show a run's board, with the cards that have moved on their way. @param {Run} run */
  follow(run) {
    this.show(run.board, this.#moved(run), run.choices.moves);
  }

  /**
   * Draw the screen that this table is on. After a finger's tap, whose move is already kept and sent, the card
   * sets off alone, in a frame that needs no layout. The rest is drawn while it flies.
   * @param {Run | null} run @param {() => void} draw
   */
  redraw(run, draw) {
    if (!this.tapped || !run || !this.#frame) return draw();
    const [card] = this.#moved(run);
    const [el, place] = [this.cards.get(card), arrange(this.#frame, run.board).get(card)];
    if (!el || !place) return draw();
    // The card no longer lies as it was drawn, so even a refusal, which brings the same board back, must draw it.
    this.board &&= { ...this.board };
    this.#looks.delete(card);
    put(el, place);
    Object.assign(el.style, { zIndex: 60, transitionDelay: `${-HEAD_START}ms` });
    afterFrame(() => el.isConnected && draw());
  }

  /** @param {Run} run */
  #moved(run) {
    const steps = run.since(this.board?.seq ?? 0);
    return steps.filter(({ move }) => move.includes(" ")).map(({ move }) => move.slice(-2));
  }

  /** Draw the eye to cards. @param {Card[]} cards @param {"shake" | "beckon"} how */
  signal(cards, how) {
    if (how === "shake") sound("refuse");
    for (const card of cards) {
      const el = this.cards.get(card)?.firstElementChild;
      el?.classList.remove("shake", "beckon");
      // Reading the layout restarts the animation.
      el?.getBoundingClientRect();
      el?.classList.add(how);
      el?.addEventListener("animationend", () => el.classList.remove(how), { once: true });
    }
  }

  /** Where a card lies in the very middle of the table. @param {Frame} frame */
  #middle({ width, height }) {
    return { x: (this.#size[0] - width) / 2, y: (this.#size[1] - height) / 2 };
  }

  /** @param {Map<Card, Place>} old where the cards lay before */
  async #deal(old) {
    if (!this.#frame) return;
    this.el.classList.add("dealing");
    const stock = this.#middle(this.#frame);
    const flights = [...this.#places]
      .filter(([, place]) => place.fan >= 0)
      .map(([card, place]) => deal(this.#face(card), place, stock, old.get(card)));
    // Cards that go home by themselves set off from where this finds them.
    this.el.getBoundingClientRect();
    await Promise.allSettled(flights);
    this.el.classList.remove("dealing");
  }

  /** @param {Card} card */
  #face(card) {
    return /** @type {HTMLElement} */ (this.cards.get(card)?.firstElementChild);
  }

  /** Lay everything out afresh, with no card travelling. */
  #resize(always = false) {
    const { clientWidth, clientHeight, classList, style } = this.el;
    const size = [clientWidth, clientHeight];
    if (!clientWidth || !this.board || (`${size}` === `${this.#size}` && !always)) return;
    dress(this.el);
    this.#size = size;
    const count = this.#room || this.board.fans.length || 1;
    const [frame, isFirst] = [measure(clientWidth, clientHeight, count), !this.#frame];
    this.#frame = frame;
    this.#resting = { ...this.board.foundations };
    classList.toggle("fanned", frame.fanned);
    classList.toggle("roomy", frame.height > 104);
    for (const name of /** @type {const} */ (["width", "height", "font"])) {
      style.setProperty(`--${name}`, `${frame[name]}px`);
    }
    for (const [i, slot] of this.homes.entries()) put(slot, frame.homes[i]);
    this.#draw(frame, [], AT_ONCE);
    // The cards join only now, or measuring the table would lay them all out once more.
    if (isFirst) this.el.append(...this.cards.values());
  }

  /** @param {Frame} frame @param {Card[]} order */
  #draw(frame, order, headStart = HEAD_START) {
    const pace = Math.min(90, 1200 / order.length);
    const board = /** @type {Board} */ (this.board);
    const won = this.#own && this.online && cardsHome(board) === 52;
    const middle = won && !calm() && this.#middle(frame);
    const landed = order.length && order.length * pace + 150;
    set(this.#crown, { "data-won": won });
    this.#crown.style.transitionDelay = `${won ? landed + 300 : 0}ms`;
    this.#places = arrange(frame, board);
    for (const suit of SUITS) this.#resting[suit] = Math.min(this.#resting[suit], board.foundations[suit]);
    for (const [card, place] of this.#places) {
      const el = /** @type {HTMLElement} */ (this.cards.get(card));
      const { fan, depth, shown, fold } = place;
      const turn = order.indexOf(card);
      const covered = !won && fan < 0 && depth + 1 < this.#resting[card[1]];
      // A move changes two fans. Leaving the other cards untouched spares the browser restyling them.
      const look = JSON.stringify([place, turn, board.fans[fan], middle, covered]);
      if (order.length && this.#looks.get(card) === look) continue;
      this.#looks.set(card, look);
      set(el, { "data-fan": fan < 0 ? "home" : fan, "data-fold": fold, "data-buried": shown > 0 });
      set(el, {
        "data-covered": covered,
        "aria-hidden": fan < 0 && "true",
        "aria-description": fan >= 0 && whereIs(board.fans[fan], card),
      });
      // A disabled button would drop the focus, and the keys with it.
      if (fan < 0 && el.matches(":focus")) this.el.focus({ preventScroll: true });
      if (middle) spread(this.#face(card), place, middle, SUITS.indexOf(card[1]), landed);
      else this.#face(card).removeAttribute("style");
      if (el instanceof HTMLButtonElement) el.disabled = fan < 0;
      put(el, place);
      el.style.setProperty("--shown", shown ? `${shown}px` : "");
      Object.assign(el.style, {
        // A buried card's box is the strip that shows, so its middle is where a finger can reach it.
        width: shown && frame.fanned ? `${shown}px` : "",
        height: shown && !frame.fanned ? `${shown}px` : "",
        zIndex: fan < 0 ? 70 + depth : shown ? depth + 1 : turn < 0 ? 50 : 60,
        transitionDelay: `${Math.max(turn, 0) * pace - headStart}ms`,
      });
    }
    this.#label(board);
    this.wanted?.draw();
  }

  /** @param {Board} board */
  #label({ fans, foundations }) {
    this.#fans.forEach((group, i) => {
      const ids = (fans[i] ?? []).map((card) => this.cards.get(card)?.id).reverse();
      set(group, { "aria-owns": ids.join(" ") || null, hidden: !ids.length });
    });
    SUITS.forEach((suit, i) => {
      const top = RANKS[foundations[suit] - 1];
      set(this.homes[i], {
        "aria-label": t(top ? "homeTo" : "homeWaits", { card: cardName((top ?? "A") + suit) }),
      });
    });
  }
}
