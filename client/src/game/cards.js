/**
 * The pack, and where its cards lie on a board. It says nothing of which moves are legal.
 * @import { Board, Card } from "./types.js"
 */

export const RANKS = "A23456789TJQK";
export const SUITS = [..."CDHS"];
export const PACK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {Card} card */
export const rank = (card) => RANKS.indexOf(card[0]) + 1;

/** The next higher card of the suit; none for a king. @param {Card} card */
export const above = (card) => (card[0] === "K" ? "" : RANKS[rank(card)] + card[1]);

/** The next lower card of the suit; none for an ace. @param {Card} card */
export const below = (card) => (card[0] === "A" ? "" : RANKS[rank(card) - 2] + card[1]);

/** @param {Board} board @param {Card} card */
export const fanOf = (board, card) => board.fans.find((fan) => fan.includes(card));

/** @param {Board} board */
export const cardsHome = (board) => 52 - board.fans.flat().length;
