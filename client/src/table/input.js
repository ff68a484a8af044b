/**
 * Turns what a player does on their own table into the card that they mean. It knows no server.
 * Taps are handled here, and dragging and keys are passed on.
 * @import { Card } from "../game/types.js"
 * @import { Table } from "./table.js"
 * @import { App } from "../ui/app.js"
 * @typedef {(card: Card, kind?: "home" | "build") => void} Choose `kind` is where a dragged card was dropped.
 * @typedef {{choose: Choose, buttons: Record<string, HTMLElement>, standings?: () => string}} Commands
 * @typedef {{card: Card, id: number, x: number, y: number, since: number, reach: number}} Press
 *   `reach` is the furthest that the pointer has been from where it went down, and 0 while this is a tap.
 */
import { afterFrame } from "../ui/dom.js";
import { dragging } from "./drag.js";
import { keyboard } from "./keyboard.js";
import { showNeighbours } from "./neighbours.js";

/** Pixels that a pointer may wander in a tap, or between the two of a double tap, which takes so many ms. */
const [WANDER, FINGER, DOUBLE] = [8, 16, 400];
/** A finger that stays down for longer, in ms, may only be looking at a card's neighbours. */
const HOLD = 300;

/** @param {{x: number, y: number}} a @param {{x: number, y: number}} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.composedPath()[0]);

/** @param {Event} event */
const cardOf = (event) => targetOf(event).closest("[data-card]")?.getAttribute("data-card") ?? "";

/** The key that was meant. Where the layout has no such letter or digit, the key's place on the keyboard says which. @param {KeyboardEvent} event */
const keyOf = ({ key, code }) =>
  /^([a-z\d?+ -]|[A-Z]\w*)$/.test(key) && key !== "Process"
    ? key
    : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key);

/** @param {App} app @param {Table} table @param {HTMLElement} screen @param {Commands} commands */
export function listen(app, table, screen, commands) {
  listenToPointers(app, table, screen, commands.choose);
  const type = keyboard(app, table, screen, commands);

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { ctrlKey, metaKey, altKey, repeat, shiftKey } = event;
    const [key, target] = [keyOf(event), targetOf(event)];
    if (ctrlKey || metaKey || altKey || !table.el.isConnected || table.el.closest("[inert]")) return;
    if (target.closest("input, select, .veil")) return;
    const arrow = key.startsWith("Arrow") && !target.closest("ol");
    const enter = /^(Enter| )$/.test(key) && !target.closest("a, summary, button:not(.card)");
    if (!arrow && !enter && !/^([\w?+-]|Escape)$/.test(key)) return;
    event.preventDefault();
    if (arrow || !repeat) type(key, shiftKey);
  }
  screen.addEventListener("keydown", onkeydown);

  // Keys pressed outside are the embedding page's, unless the game is all that the page has.
  const { body, documentElement } = document;
  const whole = () => {
    const { host } = /** @type {ShadowRoot} */ (screen.getRootNode());
    return host?.clientHeight >= documentElement.scrollHeight - 1;
  };
  document.addEventListener("keydown", (event) => targetOf(event) === body && whole() && onkeydown(event), {
    signal: app.signal,
  });
}

/** @param {App} app @param {Table} table @param {HTMLElement} screen @param {Choose} choose */
function listenToPointers(app, table, screen, choose) {
  /** @type {Press | undefined} */
  let press;
  /** The click that ends a drag is no tap. */
  let dragged = false;
  /** The last tap on a card. @type {MouseEvent | undefined} */
  let last;
  /** A press that has just ended, if it was plainly one tap. @type {[Card, PointerEvent] | undefined} */
  let lifted;

  /** Whether this is the second half of a double tap, which would land on whatever the first uncovered. @param {MouseEvent} event */
  function doubled(event) {
    const near = /** @type {PointerEvent} */ (event).pointerType === "mouse" ? WANDER : FINGER;
    return last && event.timeStamp - last.timeStamp < DOUBLE && distance(event, last) < near;
  }

  /** In a tight fan the next card takes the last one's place. A program shows that it means it by hitting dead centre. @param {MouseEvent} event */
  function aimed(event) {
    const box = targetOf(event).closest("button")?.getBoundingClientRect();
    const repeated = last && event.detail > 1 && !distance(event, last);
    return box && !repeated && distance(event, { x: box.x + box.width / 2, y: box.y + box.height / 2 }) < 2;
  }

  /** @param {Card} card @param {MouseEvent} event */
  function tap(card, event) {
    last = event;
    choose(card);
  }

  const drag = dragging(table, choose, (card, event) => doubled(event) || tap(card, event));

  /** @param {MouseEvent} event */
  function onclick(event) {
    const card = table.el.contains(targetOf(event)) && cardOf(event);
    // A click without a count comes from a key or a script, and has no place.
    if (event.detail && ((card && dragged) || (doubled(event) && !aimed(event)))) {
      event.stopPropagation();
      event.preventDefault();
    } else if (card) tap(card, event);
    // A dialog closes under the finger, and leaves a card there.
    else if (targetOf(event).closest(".veil .button")) last = event;
    dragged = false;
  }
  screen.addEventListener("click", onclick, true);

  // A finger's click comes a frame or two after it lifts, so a plain tap does not wait for it.
  table.el.addEventListener("touchend", (event) => {
    if (lifted && event.cancelable) {
      event.preventDefault();
      table.tapped = true;
      tap(...lifted);
      table.tapped = false;
    }
    lifted = undefined;
  });

  table.el.addEventListener("pointerdown", (event) => {
    const card = cardOf(event);
    if (!card || event.button || !event.isPrimary) return;
    dragged = false;
    press = { card, id: event.pointerId, x: event.x, y: event.y, since: event.timeStamp, reach: 0 };
    drag(event, card);
  });
  table.el.addEventListener("contextmenu", (event) => press && event.preventDefault());
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    table.el.addEventListener(type, (event) => press || lifted || drag(event, cardOf(event)));
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    lifted = undefined;
    if (press?.id !== event.pointerId) return;
    const far = distance(event, press);
    if (far > WANDER) press.reach = Math.max(press.reach, far);
    dragged = press.reach > 0;
    const quick = event.type === "pointerup" && event.timeStamp - press.since < HOLD;
    if (quick && !dragged && !doubled(event)) lifted = [press.card, event];
    // A tapped card sets off before its neighbours lose their rings.
    if (lifted && event.pointerType === "touch") afterFrame(() => press || showNeighbours(table));
    else drag(event, press.card, { ...press });
    if (event.type !== "pointermove") press = undefined;
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    document.addEventListener(type, follow, { signal: app.signal, capture: true });
  }
}
