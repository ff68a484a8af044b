/**
 * Playing by keyboard. The cursor is the focus itself, so a screen reader follows it.
 * @import { Card } from "../game/types.js"
 * @import { Commands } from "./input.js"
 * @import { Table } from "./table.js"
 * @import { App } from "../ui/app.js"
 */
import { above, below, SUITS } from "../game/cards.js";
import { t } from "../text.js";
import { buttonFor, listKeys } from "./keys.js";
import { showNeighbours } from "./neighbours.js";

/**
 * @param {App} app @param {Table} table @param {HTMLElement} screen @param {Commands} given
 * @returns {(key: string, shift: boolean) => void}
 */
export function keyboard(app, table, screen, given) {
  const { choose, standings } = given;
  /** The rank that waits for its suit. */
  let typed = "";
  /** Where the cursor goes back to when its card has left. */
  let lastFan = 0;

  const fans = () => table.board?.fans ?? [];
  /** @param {Card} card */
  const indexOf = (card) => fans().findIndex((fan) => fan.includes(card));
  const focused = () => table.el.querySelector(".card:focus")?.getAttribute("data-card") ?? "";

  /** @param {Card} card */
  function go(card = "") {
    if (indexOf(card) < 0) return;
    lastFan = indexOf(card);
    table.cards.get(card)?.focus();
    showNeighbours(table, card);
  }

  /** The first top card met from a fan on, going round the table. @param {number} from @param {number} step */
  function seek(from, step, wanted = (/** @type {Card} */ _card) => true) {
    const cells = Math.ceil(fans().length / table.columns) * table.columns;
    for (let i = 0; i < cells; i++) {
      const top = fans()[(((from + i * step) % cells) + cells) % cells]?.at(-1);
      if (top && wanted(top)) return top;
    }
  }

  /** The cursor stays with the fan, on the card that was uncovered. @param {Card} card */
  function play(card) {
    go(card);
    choose(card);
    if (indexOf(card) !== lastFan) go(seek(lastFan, 1));
  }

  /** @param {string} arrow @param {boolean} shift */
  function steer(arrow, shift) {
    const card = focused();
    if (!card) return go(seek(lastFan, 1));
    const at = indexOf(card);
    const way = /left|up/.test(arrow) ? -1 : 1;
    if (shift) return go(fans()[at][fans()[at].indexOf(card) + way]);
    const step = way * (/left|right/.test(arrow) ? 1 : table.columns);
    go(seek(at + step, step));
  }

  /** @type {Record<string, (card: Card) => void>} */
  const commands = {
    enter: (card) => (card ? play(card) : go(seek(lastFan, 1))),
    "+": (card) => card && go(above(card)),
    "-": (card) => card && go(below(card)),
    n(card) {
      const movable = table.moves.map((move) => move.slice(-2));
      if (!movable.length) app.say(t("toldBlocked"));
      go(seek(card ? indexOf(card) + 1 : lastFan, 1, (top) => movable.includes(top)));
    },
    f() {
      table.wanted?.ask(SUITS);
      app.say(table.homes.map((slot) => slot.getAttribute("aria-label")).join(" "));
    },
    p: () => standings && app.say(standings()),
    escape: () => table.el.matches(".choosing") && buttonFor(given, "m")?.click(),
    "?": () => listKeys(app, screen, given),
  };
  commands[" "] = commands.enter;

  table.el.addEventListener("focusout", () => showNeighbours(table));

  return (pressed, shift) => {
    const key = pressed.toLowerCase();
    const rank = typed;
    // The 1 of "10" is an ace until its 0 comes.
    typed = /^[\datjqk]$/.test(key) ? ({ 0: "T", 1: "A" }[key] ?? key.toUpperCase()) : "";
    const suit = /^[cdhs]$/.test(key) && key.toUpperCase();
    if (suit && rank) play(rank + suit);
    else if (suit) go(table.wanted?.ask([suit])[0]);
    else if (key.startsWith("arrow")) steer(key, shift);
    else if (key in commands) commands[key](focused());
    else buttonFor(given, key)?.click();
  };
}
