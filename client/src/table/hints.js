/**
 * The Hint button. It asks the server's solver and points; the move stays the player's to make.
 * @import { Run } from "../game/run.js"
 * @import { Hint } from "../game/types.js"
 * @import { Hints, Seat } from "../seat/seat.js"
 * @import { Table } from "./table.js"
 * @import { App } from "../ui/app.js"
 */

import { cardText, t } from "../text.js";
import { button, h, write } from "../ui/dom.js";
import { moveText, point, unpoint } from "./advice.js";

/** What to tell the player, and the move to point at. @param {Hint} hint @param {Run} run */
export function advise({ move, reason, card, undo, fallback }, run) {
  const words = t(`hint_${reason}`, { move: move && moveText(move), card: card && cardText(card) });
  if (reason !== "lost") return { words, move };
  if (undo && undo <= run.board.undos) {
    const n = run.undosFor(undo);
    const way = t(n === null ? "hintUndoMoves" : "hintUndoTimes", { n });
    return { words: `${words} ${way}`, move: "undo" };
  }
  if (!fallback) return { words, move: null };
  return { words: `${words} ${t("hintFallback", { move: moveText(fallback) })}`, move: fallback };
}

/** @param {App} app @param {Seat} seat @param {Hints} hints @param {Table} table @param {Record<string, HTMLElement>} buttons by the move that each plays */
export function hintsView(app, seat, hints, table, buttons) {
  const used = h("small");
  function ask() {
    // The hint replaces this, and so does a refusal.
    app.say(t("hintWaiting"));
    hints.ask();
  }
  const el = button("hint", t("hint"), ask, "control");
  el.append(used);
  /** The board that is pointed at. @type {number | null} */
  let seq = null;

  function clear() {
    seq = null;
    unpoint(table.el);
    for (const pointed of Object.values(buttons)) pointed.removeAttribute("data-point");
  }

  hints.onHint = (hint) => {
    if (!seat.run || !seat.playing) return;
    const { words, move } = advise(hint, seat.run);
    clear();
    seq = hint.seq;
    app.say(words);
    if (!move) return;
    point(table, move);
    buttons[move.split(" ")[0]]?.setAttribute("data-point", "good");
  };

  function update() {
    const { run, playing } = seat;
    el.disabled = !playing;
    write(used, hints.used() ? t("hintsUsed", { n: hints.used() }) : "");
    if (seq !== null && (seq !== run?.board.seq || !playing)) clear();
  }

  return { el, update };
}
