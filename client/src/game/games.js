/**
 * The games. Each is only a start: how high every foundation is, and which layout comes first.
 * @import { GameName } from "./types.js"
 */

export const GAMES = {
  lucie: { height: 0, layout: 1, redeals: 2 },
  sprint: { height: 5, layout: 3, redeals: 0 },
};

/** @param {{game?: GameName}} options */
export const startOf = ({ game = "lucie" }) => GAMES[game];

/** How far a run has come, from 0 at the start to 1. @param {number} home @param {{game?: GameName}} options */
export function progress(home, options) {
  const given = 4 * startOf(options).height;
  return (home - given) / (52 - given);
}
