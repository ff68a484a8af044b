/**
 * Pointing at a card, holding it and dragging it, by mouse, pen or finger.
 * @import { Card } from "../game/types.js"
 * @import { Choose, Press } from "./input.js"
 * @import { Table } from "./table.js"
 */
import { above, fanOf } from "../game/cards.js";
import { showNeighbours } from "./neighbours.js";

/** A drag that never gets further than this, in pixels, was a hurried tap. */
const SLIP = 22;

/** How much two boxes overlap. @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/**
 * @param {Table} table @param {Choose} choose @param {(card: Card, event: PointerEvent) => void} tap
 * @returns {(event: PointerEvent, card: Card, press?: Press) => void}
 */
export function dragging(table, choose, tap) {
  /** What dropping a card here means. A card has one target, so touching it is enough. @param {Card} card @param {DOMRect} held */
  function landing(card, held) {
    const { board } = table;
    if (!board) return;
    /** @param {(Element | undefined)[]} places */
    const touching = (places) =>
      Math.max(0, ...places.map((el) => (el ? overlap(held, el.getBoundingClientRect()) : 0)));
    /** @param {Card} member */
    const fan = (member) => touching((fanOf(board, member) ?? []).map((other) => table.cards.get(other)));
    const target = fanOf(board, above(card))?.includes(card) ? 0 : fan(above(card));
    const home = touching(table.homes);
    if (home > target && (!target || table.moves.includes(`home ${card}`))) return "home";
    return target ? "build" : undefined;
  }

  return (event, card, press) => {
    const el = table.cards.get(card);
    const over = /up|cancel|leave/.test(event.type);
    showNeighbours(table, over ? "" : card);
    if (!el || !press?.reach) return;
    const free = !el.matches("[data-buried], :disabled, .choosing *");
    if (free) {
      el.classList.add("dragged");
      // The page may draw the table smaller or larger than it is laid out.
      const { width, height } = table.el.getBoundingClientRect();
      const x = ((event.clientX - press.x) * table.el.offsetWidth) / width;
      const y = ((event.clientY - press.y) * table.el.offsetHeight) / height;
      el.style.translate = `${x}px ${y}px`;
    }
    if (!over) return;
    const kind = free && landing(card, el.getBoundingClientRect());
    el.classList.remove("dragged");
    el.style.translate = "";
    el.style.transitionDelay = "";
    if (event.type !== "pointerup") return;
    if (press.reach < SLIP) tap(card, event);
    else if (kind) choose(card, kind);
    // A race lets a stray card slide back without a word; a lesson explains.
    else table.el.dispatchEvent(new CustomEvent("stray", { detail: card }));
  };
}
