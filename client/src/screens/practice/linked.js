/**
 * The deal that a link or a page's `seed` names.
 * @import { Route } from "../../ui/app.js"
 * @import { Game } from "./types.js"
 */

import { t } from "#words/practice";
import { MAX_SEED, normaliseSeed, seedFault } from "../../game/deal.js";
import { ApiError } from "../../net/api.js";
import { GAME_NAMES } from "../../ui/options.js";

/** A mistyped name is refused, since the usual one would deal other cards. @template {string} Name @param {Name[]} names @param {string | null} [typed] */
function oneOf(names, typed) {
  const name = names.find((name) => name === (typed?.toLowerCase().replace(/\W+$/, "") || names[0]));
  if (!name) throw new ApiError("bad_deal", t("practiceBadLink", { typed, names: names.join(", ") }));
  return name;
}

/** @param {Route<"practice">} route @returns {Pick<Game, "game" | "rules" | "seed"> | undefined} */
export function linkedDeal({ seed: typed, game, rules }) {
  if (!typed) return;
  const seed = normaliseSeed(typed);
  const reason = seedFault(seed);
  if (reason) throw new ApiError("bad_message", "", { reason, values: { limit: MAX_SEED } });
  return { seed, game: oneOf(GAME_NAMES, game), rules: oneOf(["merci", "classic"], rules) };
}
