/**
 * The pack's faces. Suits and the crown are drawn in a 20×20 box around the origin.
 * The court pictures come later, from packs/courts.js.
 * @import { Card } from "../game/types.js"
 */
import { rank } from "../game/cards.js";
import { rankText } from "../text.js";
import { h, svg } from "./dom.js";

/** @type {Record<string, string>} */
const SHAPES = {
  C: "M-3-1.8a4.6 4.6 0 1 1 6 0A4.6 4.6 0 1 1 .9 4.4Q1 8 3.6 10h-7.2Q-1 8-.9 4.4A4.6 4.6 0 1 1-3-1.8",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10",
  H: "M0 9.5C-3 4.5-9.5 1-9.5-4c0-6.3 8-7 9.5-1.2C1.5-11 9.5-10.3 9.5-4 9.5 1 3 4.5 0 9.5",
  S: "M0-10C3-5.5 9-2.5 9 2.2 9 7 3 8 .9 4.4Q1 8 3.6 10h-7.2Q-1 8-.9 4.4C-3 8-9 7-9 2.2-9-2.5-3-5.5 0-10",
  K: "M-8 5-10-4l5.5 4L-1-5v-1.5h-2v-2h2v-2h2v2h2v2H1V-5l3.5 5L10-4 8 5zm0 1H8v2.5H-8z",
};

/** The pips of 2 to 10: rows of the two side columns, then of the middle one, on a scale of 0 to 6. */
const PIPS = ["|06", "|036", "06|", "06|3", "036|", "036|a", "036|ab", "0246|3", "0246|15"];
/** @type {Record<string, number>} */
const HALF_ROWS = { a: 1.5, b: 4.5 };

/** @param {string} name a suit, or "K" for the crown */
const shape = (name, x = 0, y = 0, scale = 1, upsideDown = false) =>
  svg("path", {
    d: SHAPES[name],
    class: name === "K" && "crown",
    transform: `translate(${x} ${y})scale(${scale} ${upsideDown ? -scale : scale})`,
  });

/** @param {string} name a suit, or "K" for the crown */
export const emblem = (name, look = "suit") =>
  svg("svg", { class: look, viewBox: "-10 -11 20 21", "aria-hidden": "true" }, shape(name));

/** The middle of a full-sized card. @param {Card} card */
function picture(card) {
  const suit = card[1];
  const n = rank(card);
  if (n === 1) return [shape(suit, 0, 0, 2.2)];
  if (n > 10)
    return [
      svg("use", { href: `#court-${card}` }),
      shape(suit, 34, -54, 1.1),
      shape(suit, -34, 54, 1.1, true),
    ];
  const [sides, middle] = PIPS[n - 2].split("|");
  /** @param {string} rows @param {number} x */
  const column = (rows, x) =>
    [...rows].map((name) => {
      const row = HALF_ROWS[name] ?? Number(name);
      return shape(suit, x, (row - 3) * 15, n < 4 ? 1.15 : n < 9 ? 0.95 : 0.85, row > 3);
    });
  return [...column(sides, -14.5), ...column(sides, 14.5), ...column(middle, 0)];
}

/** By card and by the language's letter for its rank. @type {Record<string, HTMLElement>} */
const drawn = {};

/** A card's face. The style sheet picks the corner and picture that suit its size. @param {Card} card */
export function face(card) {
  const key = card + rankText(card);
  drawn[key] ??= draw(card);
  return drawn[key].cloneNode(true);
}

/** @param {Card} card */
function draw(card) {
  /** @param {string} look */
  const corner = (look) =>
    h("span", look, h("b", card[0] === "T" ? "ten" : "", rankText(card)), emblem(card[1]));
  return h(
    "span",
    { class: "face", "data-suit": card[1], "aria-hidden": "true" },
    corner("corner"),
    rank(card) > 10 && svg("svg", { class: "bust" }, svg("use", { href: `#bust-${card}` })),
    emblem(card[1], "mark"),
    svg("svg", { class: "picture", viewBox: "-50 -70 100 140" }, ...picture(card)),
    corner("corner foot"),
  );
}
