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

/**
 * The rows that give these fans the largest cards.
 * @param {number} across @param {number} down @param {number} count how many fans were dealt @returns {Frame}
 */
export function measure(across, down, count = 18) {
  const wide = across >= 900 && down >= 520;
  const sideways = !wide && across > 540 && across > down * 1.4;
  /** @param {Frame} frame */
  const size = ({ width, height, font }) => Math.min(width, height / 1.3) + font / 9;
  const beside = sideways ? [1, 2].map((rows) => stacked(across, down, count, rows, true)) : [];
  const under = [1, 2, 3].map((rows) => (wide ? fanned : stacked)(across, down, count, rows, false));
  const frames = [
    ...beside.filter(({ columns }) => columns <= 9),
    ...under.filter(({ columns }) => columns <= 6),
  ];
  return frames.sort((a, b) => size(b) - size(a))[0];
}

/**
 * Fans in rows, each with its middle at `x`.
 * @param {number} count @param {number} columns @param {Point} first @param {number} cell @param {number} row
 */
const grid = (count, columns, { x, y }, cell, row) =>
  points(count, (i) => {
    const column = i % columns;
    const beside = Math.min(columns, count - i + column) - 1;
    return { x: x + (column - beside / 2) * cell, y: y + row * Math.floor(i / columns) };
  });

/**
 * A real table: the foundations above rows of fans.
 * @param {number} across @param {number} down @param {number} count @param {number} rows
 */
function fanned(across, down, count, rows) {
  const columns = Math.ceil(count / rows);
  const cell = Math.min((across - 16) / columns, 340);
  const row = Math.min(down / (rows + 1), cell * 0.95);
  const width = Math.floor(Math.min(cell * 0.47, (row - 22) / 1.43));
  const height = Math.round(width * 1.4);
  const font = Math.max(19, width * 0.23);
  const top = (down - rows * row - height) / 2 - 4;
  const middle = (across - width) / 2;
  return {
    fanned: true,
    columns,
    width,
    height,
    font,
    step: font * 1.35,
    tight: font,
    room: Math.min(cell - width * 1.25, width * 1.5),
    homes: points(4, (i) => ({ x: middle + (i - 1.5) * width * 1.25, y: top })),
    fans: grid(count, columns, { x: middle, y: top + row }, cell, row),
  };
}

/**
 * A phone: the fans lie under the foundations, or `sideways` beside them.
 * @param {number} across @param {number} down @param {number} count @param {number} rows @param {boolean} sideways
 */
function stacked(across, down, count, rows, sideways) {
  const columns = Math.ceil(count / rows);
  const gap = across > 600 ? 6 : 4;
  // Beside a single row, the foundations make a square.
  const abreast = rows > 1 ? 1 : 2;
  const aside = sideways ? abreast + 0.15 : 0;
  const cell = Math.min((across - gap) / Math.max(columns + aside, 4), 130);
  const most = cell - gap;
  // Each row has room for four buried cards; upright, the foundations take a card's height too.
  const tiers = sideways ? rows : rows + 1;
  const spare = down - gap - tiers * (most * 1.15 + 9);
  const font = Math.floor(Math.max(19, Math.min(spare / rows / 4, most * 0.38, most * 0.2 + 12)));
  const tight = font - 1;
  const tier = (down - gap - rows * 4 * tight) / tiers;
  const pile = sideways ? (down * abreast) / 4 - gap - 3 : down;
  const height = Math.floor(Math.max(40, Math.min(tier - 9, most * 1.4, pile)));
  const width = Math.floor(Math.min(most, Math.max(height / 1.2, 60)));
  const air = Math.min(Math.max(tier - height, 2), 12);
  const top = sideways ? gap : gap + height + air + 2;
  const row = Math.min((down - top) / rows, height * 3);
  const middle = (across - width) / 2;
  const left = middle - ((columns + aside - 1) / 2) * cell;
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
      sideways
        ? { x: left + (i % abreast) * cell, y: gap + Math.floor(i / abreast) * (height + gap) }
        : { x: middle + (i - 1.5) * cell, y: gap },
    ),
    fans: grid(count, columns, { x: middle + (aside * cell) / 2, y: top }, cell, row),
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
