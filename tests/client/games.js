/** The protocol's vectors, and seeded games to test with. */
import { readFileSync } from "node:fs";
import { RANKS, SUITS } from "../../client/src/game/cards.js";

export const vectors = (name) =>
  JSON.parse(readFileSync(new URL(`../../protocol/vectors/${name}.json`, import.meta.url)));

export const PACK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** A function that returns whole numbers below its argument, the same for the same seed. */
export function dice(seed) {
  let state = seed * 7919 + 1;
  return (sides) => {
    state = (state * 48271) % 2147483647;
    return state % sides;
  };
}

/** A board from fans as text, bottom card first. */
export const boardOf = (fans, rest = {}) => ({
  layout: 1,
  fans: fans.map((fan) => fan.split(" ").filter(Boolean)),
  foundations: { C: 0, D: 0, H: 0, S: 0 },
  merci_used: false,
  undos: 0,
  seq: 0,
  ...rest,
});

/** These cards shuffled into threes. */
export function shuffled(cards, roll) {
  const left = [...cards].sort();
  const fans = [];
  while (left.length) {
    fans.push(Array.from({ length: Math.min(3, left.length) }, () => left.splice(roll(left.length), 1)[0]));
  }
  return fans;
}

export const dealt = (roll, rest) => boardOf([], { fans: shuffled(PACK, roll), ...rest });
