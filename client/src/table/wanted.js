/**
 * Marks the card that a foundation takes next, wherever it lies.
 * @import { Table } from "./table.js"
 */
import { RANKS, SUITS } from "../game/cards.js";
import { set } from "../ui/dom.js";
import { chosen } from "./settings.js";

export class Wanted {
  /** Whether the setting may keep all four marked. */
  automatic = true;
  /** The suit of the foundation under the pointer. */
  #pointed = "";
  /** The cards that were asked for. They stay marked until they go home, or others are asked for. @type {string[]} */
  #asked = [];
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    /** @param {string} suit */
    const point = (suit) => {
      this.#pointed = suit;
      this.draw();
    };
    SUITS.forEach((suit, i) => {
      set(table.homes[i], {
        onclick: () => this.ask([suit]),
        onpointerenter: () => point(suit),
        onpointerleave: () => point(""),
      });
    });
  }

  /** For a full foundation this names no card. @param {string} suit */
  #next = (suit) => RANKS[this.#table.board?.foundations[suit] ?? 0] + suit;

  /** Returns the cards. @param {string[]} suits */
  ask(suits) {
    this.#asked = suits.map(this.#next);
    this.#table.signal(this.#asked, "beckon");
    this.draw();
    return this.#asked;
  }

  draw() {
    const all = this.automatic && chosen("wanted");
    const next = SUITS.map(this.#next);
    for (const [card, el] of this.#table.cards) {
      const sought = all || card[1] === this.#pointed || this.#asked.includes(card);
      set(el, { "data-wanted": sought && next.includes(card) });
    }
  }
}
