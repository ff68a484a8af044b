/**
 * Showing a move without playing it: in words, and on a table.
 * @import { Move } from "../game/types.js"
 * @import { Table } from "./table.js"
 */
import { above, RANKS, rank, SUITS } from "../game/cards.js";
import { cardText, t } from "../text.js";
import { set } from "../ui/dom.js";

/** "7♥ on 8♥" @param {Move} move */
export function moveText(move) {
  const [kind, card] = move.split(" ");
  const names = card ? { card: cardText(card), above: cardText(above(card) || card) } : {};
  return t(/** @type {"move_home"} */ (`move_${kind}`), names);
}

/** Ring a move's card and its target. @param {Table} table @param {Move} move @param {"good" | "bad"} look */
export function point(table, move, look = "good") {
  const [kind, card] = move.split(" ");
  if (!card) return;
  const foundation = table.cards.get(RANKS[rank(card) - 2] + card[1]) ?? table.homes[SUITS.indexOf(card[1])];
  const target = kind === "home" ? foundation : kind === "build" && table.cards.get(above(card));
  const el = table.cards.get(card);
  // A card to play is often the one that a bad move covers, and must not keep that move's colour.
  if (el) set(el, { "data-point": look, "data-target": null });
  if (target && !target.hasAttribute("data-point")) set(target, { "data-target": look });
}

/** @param {Element} el a table, or anything else that was pointed into */
export function unpoint(el) {
  for (const ringed of el.querySelectorAll("[data-point], [data-target]")) {
    set(ringed, { "data-point": null, "data-target": null });
  }
}
