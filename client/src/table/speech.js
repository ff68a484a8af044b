/**
 * The table in words, for screen readers: where each card lies, and what has just happened.
 * @import { Board, Card } from "../game/types.js"
 */
import { cardsHome, fanOf } from "../game/cards.js";
import { cardName, t } from "../text.js";
import { h, write } from "../ui/dom.js";

/** Quick moves are told together, once play has paused for so many ms. */
const PAUSE = 300;

/** "on 6 of spades, jack of clubs", or for a buried card what covers it. @param {Card[]} fan @param {Card} card */
export function whereIs(fan, card) {
  const over = fan.slice(fan.indexOf(card) + 1);
  const others = over.length ? over : fan.slice(0, -1).reverse();
  const cards = others.map(cardName).join(", ");
  return t(over.length ? "liesUnder" : cards ? "liesOn" : "liesAlone", { cards });
}

/** What changed between two boards, however many moves apart, in a few sentences. @param {Board | null} before @param {Board} board @param {boolean} blocked */
function changes(before, board, blocked) {
  const n = cardsHome(board);
  if (n === 52) return t("toldWon");
  const told = [];
  if (before?.layout !== board.layout) told.push(t("toldDeal", { n: board.layout }));
  else {
    for (const fan of board.fans) {
      const card = fan.at(-1) ?? "";
      const old = fanOf(before, card);
      if (!card || (old && old[old.indexOf(card) - 1] === fan.at(-2))) continue;
      told.push(t("toldMove", { card: cardName(card), where: whereIs(fan.slice(-2), card) }));
    }
    for (const card of before.fans.flat()) {
      if (!fanOf(board, card)) told.push(t("toldHome", { card: cardName(card) }));
    }
    told.splice(3);
  }
  if (n !== (before ? cardsHome(before) : 0)) told.push(t("toldCount", { n }));
  if (blocked) told.push(t("toldBlocked"));
  return told.join(" ");
}

/** A live region that speaks once for a burst of changes. */
export class Announcer {
  el = h("p", { class: "spoken", "aria-live": "polite", "aria-atomic": "true" });
  /** @type {Board | null} */
  #told = null;
  /** @type {Board | null} */
  #board = null;
  #blocked = false;
  #news = "";
  #timer = 0;

  /** @param {Board} board @param {boolean} blocked no card can move */
  follow(board, blocked) {
    this.#blocked = blocked;
    this.#board = board;
    this.#soon();
  }

  /** Add a sentence to the next announcement. Of several, the last is told. @param {string} news */
  tell(news) {
    this.#news = news;
    this.#soon();
  }

  /** Tell the next board as a new deal. */
  forget() {
    this.#told = null;
  }

  #soon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const moved =
        this.#board && this.#board !== this.#told ? changes(this.#told, this.#board, this.#blocked) : "";
      write(this.el, `${moved} ${this.#news}`.trim());
      this.#told = this.#board;
      this.#news = "";
    }, PAUSE);
  }
}
