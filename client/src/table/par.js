/**
 * How each layout went beside the best that was possible: a line after a redeal, and a list at the end.
 * @import { Par } from "../game/types.js"
 * @import { Seat } from "../seat/seat.js"
 */

import { startOf } from "../game/games.js";
import { t } from "../text.js";
import { h, set, write } from "../ui/dom.js";

/** @param {Par | null} [par] */
const parText = (par) => (par ? t(par.home < par.best ? "par" : "parPerfect", { ...par }) : "");

/** About the layout before the one on the table. It fades by itself. @param {Seat} seat */
export function parLine(seat) {
  const el = h("p", { class: "par", part: "par", role: "status" });
  function update() {
    const layout = (seat.run?.board.layout ?? 1) - 1;
    const text = layout >= startOf(seat.options).layout && seat.playing ? parText(seat.par?.(layout)) : "";
    write(set(el, { "data-shown": Boolean(text) }), text);
  }
  return { el, update };
}

/** For a run that is over. @param {Seat} seat @param {number} last the layout that it reached */
export function parList(seat, last) {
  const first = startOf(seat.options).layout;
  // Each line has its room from the start, so that no button moves when an answer comes.
  const lines = Array.from({ length: last - first + 1 }, () => h("li"));
  function update() {
    for (const [i, line] of lines.entries()) write(line, parText(seat.par?.(first + i)));
  }
  return { el: h("ul", "pars", ...lines), update };
}
