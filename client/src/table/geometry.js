/**
 * Where everything lies on a table of a given size, in pixels.
 * @import { Board, Card } from "../game/types.js"
 * @typedef {{x: number, y: number}} Point a card's top left corner
 * @typedef {object} Frame
 * @property {boolean} fanned Cards spread sideways in an arc; otherwise they overlap downwards.
 * @property {number} columns how many fans make a row
 * @property {number} width of a card
 * @property {number} height of a card
 * @property {number} font of its rank
 * @property {number} step how much of a buried card shows when there is room
 * @property {number} tight the least that keeps it readable
 * @property {number} room how far a fan's cards may spread
 * @property {Point[]} fans
 * @property {Point[]} homes
 * @typedef {Point & {turn: number, fan: number, depth: number, shown: number, fold?: "start" | "inside"}} Place
 *   `fan` is -1 at home. `shown` is how much of a buried card shows, and 0 for any other.
 */
import { above, RANKS, SUITS } from "../game/cards.js";

/** What the hidden middle of a folded run takes up. */
const FOLD = 6;

/** @param {number} count @param {(index: number) => Point} point */
const points = (count, point) => Array.from({ length: count }, (_, index) => point(index));

/** @param {number} width @param {number} height @returns {Frame} */
export function measure(width, height) {
  return width >= 900 && height >= 520 ? fanned(width, height) : stacked(width, height);
}

/** A real table: the foundations above three rows of six fans. @param {number} across @param {number} down */
function fanned(across, down) {
  const cell = Math.min((across - 16) / 6, 260);
  const row = Math.min(down / 4, cell * 0.95);
  const width = Math.floor(Math.min(cell * 0.47, (row - 22) / 1.4));
  const height = Math.round(width * 1.4);
  const top = (down - 3 * row - height) / 2 - 4;
  const middle = (across - width) / 2;
  return {
    fanned: true,
    columns: 6,
    width,
    height,
    font: Math.max(19, width * 0.23),
    step: Math.max(23, width * 0.31),
    tight: Math.max(18, width * 0.22),
    room: cell - width * 1.25,
    homes: points(4, (i) => ({ x: middle + (i - 1.5) * width * 1.25, y: top })),
    fans: points(18, (i) => ({ x: middle + ((i % 6) - 2.5) * cell, y: top + row * (1 + Math.floor(i / 6)) })),
  };
}

/**
 * A phone: 6×3 under the foundations when upright, 9×2 beside them when sideways.
 * @param {number} across @param {number} down
 */
function stacked(across, down) {
  const sideways = across > 540 && across > down * 1.4;
  const [columns, rows] = sideways ? [9, 2] : [6, 3];
  const gap = across > 600 ? 6 : 4;
  const cell = Math.min((across - gap) / (sideways ? 10.15 : 6), 110);
  const width = Math.floor(cell - gap);
  const font = Math.max(19, width * 0.28);
  const tight = font - 1;
  // Each row has room for four buried cards; upright, the foundations take a card's height too.
  const tiers = sideways ? 2 : 4;
  const tier = (down - gap - rows * 4 * tight) / tiers;
  const height = Math.floor(Math.max(40, Math.min(tier - 9, width * 1.4, down / 4 - gap - 1)));
  const air = Math.min(Math.max(tier - height, 2), 12);
  const top = sideways ? gap : gap + height + air + 2;
  const row = Math.min((down - top) / rows, height * 3);
  const middle = (across - width) / 2;
  const left = middle - (sideways ? 4.575 : 2.5) * cell;
  return {
    fanned: false,
    columns,
    width,
    height,
    font,
    step: font + 5,
    tight,
    room: row - height - air + 1,
    homes: points(4, (i) =>
      sideways ? { x: left, y: gap + i * (height + gap) } : { x: middle + (i - 1.5) * cell, y: gap },
    ),
    fans: points(18, (i) => ({
      x: left + ((i % columns) + (sideways ? 1.15 : 0)) * cell,
      y: top + row * Math.floor(i / columns),
    })),
  };
}

/**
 * How much of each card of a fan shows. If they cannot all be read, runs in suit fold to their two ends.
 * @param {Frame} frame @param {Card[]} fan
 */
function overlaps({ step, tight, room }, fan) {
  const long = (fan.length - 1) * tight > room;
  const inside = fan.map(
    (card, i) => long && above(card) === fan[i - 1] && above(fan[i + 1] ?? "K") === card,
  );
  const hidden = inside.filter(Boolean).length;
  const edges = Math.min(FOLD, 3 * hidden);
  const most = (room - edges) / (fan.length - 1 - hidden);
  // A fan closes up a little before it comes near its neighbour.
  const open = Math.min(step, most, Math.max(tight, most - 2));
  return { inside, shown: fan.map((_, i) => (i === fan.length - 1 ? 0 : inside[i] ? edges / hidden : open)) };
}

/** Every card's place. @param {Frame} frame @param {Board} board */
export function arrange(frame, board) {
  /** @type {Map<Card, Place>} */
  const places = new Map();
  SUITS.forEach((suit, i) => {
    for (let depth = 0; depth < board.foundations[suit]; depth++) {
      places.set(RANKS[depth] + suit, { ...frame.homes[i], turn: 0, fan: -1, depth, shown: 0 });
    }
  });
  board.fans.forEach((cards, fan) => {
    const { inside, shown } = overlaps(frame, cards);
    const { x, y } = frame.fans[fan];
    const radius = frame.width * 4;
    let along = frame.fanned ? -shown.reduce((sum, part) => sum + part, 0) / 2 : 0;
    cards.forEach((card, depth) => {
      places.set(card, {
        ...(frame.fanned
          ? { x: x + along, y: y + along ** 2 / (2 * radius), turn: along / radius }
          : { x, y: y + along, turn: 0 }),
        fan,
        depth,
        shown: shown[depth],
        fold: inside[depth] ? "inside" : inside[depth + 1] ? "start" : undefined,
      });
      along += shown[depth];
    });
  });
  return places;
}
