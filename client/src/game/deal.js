/**
 * The deal of docs/playing.md, for a seed that this browser knows. protocol/vectors holds it to the server's.
 * @import { Board, GameName } from "./types.js"
 */

import { RANKS, SUITS } from "./cards.js";
import { startOf } from "./games.js";
import { sha256 } from "./sha256.js";

export const MAX_SEED = 64;

/** Unicode's case folding, which JavaScript lacks. @param {string} character */
function fold(character) {
  if (character === "ı") return character;
  if (/\p{Script=Cherokee}/u.test(character)) return character.toUpperCase();
  return [...character.toLowerCase().toUpperCase()].map((upper) => upper.toLowerCase()).join("");
}

/** The form of a seed that is hashed and shown. Case, width and spacing make no difference. @param {string} typed */
export const normaliseSeed = (typed) =>
  [...typed.normalize("NFKC")]
    .map(fold)
    .join("")
    .normalize("NFKC")
    .replace(/\p{White_Space}+/gu, " ")
    .replace(/^ | $/g, "");

/** Why a normalised seed cannot be dealt, as the server would name it. @param {string} seed */
export function seedFault(seed) {
  if (/[\p{Cc}\p{Cn}\p{Cs}]/u.test(seed)) return "seed_character";
  return seed && [...seed].length <= MAX_SEED ? null : "seed_length";
}

/**
 * Lay out the cards that are not home.
 * @param {string} seed normalised @param {Board["foundations"]} foundations @returns {Board}
 */
export function deal(seed, layout = 1, foundations = { C: 0, D: 0, H: 0, S: 0 }) {
  const cards = SUITS.flatMap((suit) => [...RANKS.slice(foundations[suit])].map((rank) => rank + suit))
    .map((card) => sha256(`lucie/1/${seed}/${layout}/${card}`) + card)
    .sort()
    .map((keyed) => keyed.slice(-2));
  const fans = Array.from({ length: Math.ceil(cards.length / 3) }, (_, i) => cards.slice(3 * i, 3 * i + 3));
  return { layout, fans, foundations, merci_used: false, undos: 0, seq: 0 };
}

/** @param {string} seed normalised @param {GameName} [game] */
export function firstLayout(seed, game) {
  const { layout, height } = startOf({ game });
  return deal(seed, layout, Object.fromEntries(SUITS.map((suit) => [suit, height])));
}

/** The board after a legal redeal. @param {string} seed @param {Board} board @returns {Board} */
export const redeal = (seed, { layout, foundations, seq }) => ({
  ...deal(seed, layout + 1, foundations),
  seq: seq + 1,
});
