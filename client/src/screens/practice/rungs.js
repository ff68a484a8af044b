/**
 * Each game has a ladder for each of its rules.
 * @import { Game } from "./types.js"
 */

/** The name of a ladder. @param {Pick<Game, "game" | "rules">} played */
export const ladderOf = ({ game = "lucie", rules }) => (game === "lucie" ? rules : `${rules} ${game}`);

/** A game as its ladder knows it. @param {Pick<Game, "game" | "rules" | "seed">} played */
export const rungOf = (played) => ({ rules: ladderOf(played), seed: played.seed });
