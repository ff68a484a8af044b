/**
 * A card's neighbours in suit: the one that it goes on, and the one that goes on it.
 * @import { Card } from "../game/types.js"
 * @import { Table } from "./table.js"
 */
import { above, below } from "../game/cards.js";
import { set } from "../ui/dom.js";

/** @param {Table} table @param {Card} card or none, to stop showing them */
export function showNeighbours(table, card = "") {
  for (const el of table.el.querySelectorAll("[data-near]")) set(el, { "data-near": null });
  if (!card) return;
  table.cards.get(above(card))?.setAttribute("data-near", "above");
  table.cards.get(below(card))?.setAttribute("data-near", "below");
}
