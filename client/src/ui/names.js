/**
 * Bots and ghosts never pass for people: a label goes wherever their names do.
 * @import { Player } from "../game/types.js"
 * @typedef {Partial<Pick<Player, "bot" | "ghost">>} Rival
 */
import { kindOf } from "../game/standings.js";
import { isolated, t } from "../text.js";
import { h } from "./dom.js";

/** To stand beside a name, where a long one cannot push it out of sight. @param {Rival} player */
export function badge(player) {
  const kind = kindOf(player);
  return kind && h("span", { class: "badge", "data-kind": kind }, t(kind));
}

/** To stand in a sentence: "Marcel (bot)". @param {Rival} player @param {string} name */
export function labelled(player, name) {
  const kind = kindOf(player);
  return kind ? `${isolated(name)} (${t(kind)})` : name;
}
