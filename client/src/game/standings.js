/**
 * Who is ahead, and what to call them.
 * @import { Player } from "./types.js"
 */

/** Negative if the first is ahead. A removed run is behind all that count. @param {Player} a @param {Player} b */
const compare = (a, b) =>
  Number(a.removed ?? 0) - Number(b.removed ?? 0) || b.home - a.home || a.time_ms - b.time_ms;

/** Best first; equals stay in seat order. @param {Player[]} players */
export const ranked = (players) => [...players].sort(compare);

/** Those who have a place, best first. @param {Player[]} players */
export const placed = (players) => ranked(players).filter(({ removed }) => !removed);

/** Equals share a place: 1, 1, 3. @param {Player} player @param {Player[]} players */
export const placeOf = (player, players) => 1 + players.filter((other) => compare(other, player) < 0).length;

/** Null for a person. @param {Partial<Player>} player */
export const kindOf = ({ bot, ghost }) => (bot ? "bot" : ghost ? "ghost" : null);

/**
 * A name without the differences that a reader would miss: invisible characters, spacing, width and case.
 * Going through both cases also makes one of ß and ss, and of ς and σ.
 * @param {string} name
 */
const look = (name) =>
  name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .replace(/[\s\u2800]+/g, " ")
    .trim()
    .toLowerCase()
    .toUpperCase();

/**
 * Each player's name by id. A race's server gives a second Ada the label "Ada (2)" for the whole series.
 * Other names that look equal are numbered in the order given. Ada's ghost has a badge instead.
 * @param {{id: string, name: string, label?: string}[]} players
 */
export function distinctNames(players) {
  const taken = new Set();
  /** @type {Record<string, string>} */
  const names = {};
  for (const player of players) {
    const { id, name, label } = player;
    const key = () => `${kindOf(player)} ${look(names[id])}`;
    names[id] = label ?? name;
    for (let n = 2; taken.has(key()); n++) names[id] = `${name} (${n})`;
    taken.add(key());
  }
  return names;
}
