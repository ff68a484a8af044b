/**
 * Deals a puzzle from its id: a last layout that can be won, and that careless play seldom wins.
 *
 * An id is a level and the number of a shuffle, as in `3-k7f2q`. If that shuffle is no puzzle, the id stands for the
 * next one that is. Links hold these ids, so a change to the levels, the shuffle or careless play breaks old links.
 * @import { Board, Move, Options } from "../../game/types.js"
 * @typedef {{level: number, number: number}} Place
 * @typedef {{id: string, level: number, board: Board, answer: Move[]}} Puzzle
 * @typedef {(below: number) => number} Dice
 */
import { cardsHome, RANKS, SUITS } from "../../game/cards.js";
import { apply, cardMoves, homeMove, LAYOUTS } from "../../game/rules.js";
import { findWay } from "../../game/search.js";

const OPTIONS = /** @type {Options} */ ({ rules: "merci", undo: false });
/** How often careless play tries each shuffle. */
const TRIES = 16;
/** For each level: the cards on the table, and the fewest and most tries that careless play may win. */
export const LEVELS = [
  [16, 2, 4],
  [18, 1, 4],
  [20, 1, 4],
  [22, 1, 3],
  [24, 0, 3],
  [26, 0, 2],
  [28, 0, 2],
  [30, 0, 1],
  [32, 0, 1],
  [32, 0, 0],
];
const DIGITS = 5;
/** How many shuffles each level has. */
export const SHUFFLES = 36 ** DIGITS;

/** Null for text that is no id. The punctuation of a sentence around a link is left out. @param {string} text @returns {Place | null} */
export function readId(text) {
  const [, level, number] = /^([1-9]\d?)-([\da-z]{5})[^\p{L}\p{N}]*$/u.exec(text.toLowerCase()) ?? [];
  return LEVELS[Number(level) - 1] ? { level: Number(level), number: Number.parseInt(number, 36) } : null;
}

/** The same throws in every browser: a counter, mixed by MurmurHash3's finaliser. @param {Place} place @returns {Dice} */
function diceFor({ level, number }) {
  const mix = (/** @type {number} */ word) => {
    const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let counter = mix(level * SHUFFLES + number);
  return (below) => {
    counter = (counter + 0x9e3779b9) | 0;
    return mix(counter) % below;
  };
}

/** @param {number} count of cards on the table @param {Dice} dice @returns {Board} */
function shuffle(count, dice) {
  // Every suit has two cards or more on the table, and its ace and two at home.
  const foundations = Object.fromEntries(SUITS.map((suit) => [suit, 11]));
  for (let out = 8; out < count; ) {
    const suit = SUITS[dice(4)];
    if (foundations[suit] === 2) continue;
    foundations[suit]--;
    out++;
  }
  const pack = SUITS.flatMap((suit) => [...RANKS.slice(foundations[suit])].map((rank) => rank + suit));
  const cards = Array.from({ length: count }, () => pack.splice(dice(pack.length), 1)[0]);
  const fans = Array.from({ length: Math.ceil(count / 3) }, (_, i) => cards.slice(3 * i, 3 * i + 3));
  return { layout: LAYOUTS, fans, foundations, merci_used: false, undos: 0, seq: 0 };
}

/** The mercis that catch the eye: each suit's next card. With no move left, all of them are buried. @param {Board} board */
const obviousMercis = ({ foundations }) =>
  SUITS.filter((suit) => foundations[suit] < 13).map((suit) => `merci ${RANKS[foundations[suit]]}${suit}`);

/** One game of a player who makes any move, and draws an obvious merci when there is none. @param {Board} start @param {Dice} dice */
function winsCarelessly(start, dice) {
  for (let board = start; cardsHome(board) < 52; ) {
    const free = cardMoves(board);
    const moves = free.length || board.merci_used ? free : obviousMercis(board);
    if (!moves.length) return false;
    board = apply(board, moves[0].startsWith("home") ? moves[0] : moves[dice(moves.length)], OPTIONS);
  }
  return true;
}

/** The puzzle of exactly this shuffle, if it is one. It comes with the moves that win it. @param {Place} place @returns {Puzzle | null} */
export function tryShuffle(place) {
  const { level, number } = place;
  const [[cards, fewest, most], dice] = [LEVELS[level - 1], diceFor(place)];
  const board = shuffle(cards, dice);
  // A card that could go home would leave before the player saw it.
  if (homeMove(board)) return null;
  const answer = findWay(board, OPTIONS, (home) => SUITS.every((suit) => home[suit] === 13));
  if (!answer) return null;
  let wins = 0;
  for (let i = 0; i < TRIES && wins <= most; i++) if (winsCarelessly(board, dice)) wins++;
  if (wins < fewest || wins > most) return null;
  return { id: `${level}-${number.toString(36).padStart(DIGITS, "0")}`, level, board, answer };
}

/** @param {Place} place @returns {Place} */
export const following = ({ level, number }) => ({ level, number: (number + 1) % SHUFFLES });

/** @param {Place} from */
export function dealPuzzle(from) {
  for (let place = from; ; place = following(place)) {
    const puzzle = tryShuffle(place);
    if (puzzle) return puzzle;
  }
}
