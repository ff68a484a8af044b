/** @import { Child } from "./dom.js" */
import { fill } from "./dom.js";

/**
 * Returns a function that fills `el` anew, but only when the facts differ from last time, and keeps the focus.
 * A page may be read again at any time, which must not disturb someone who is typing or tabbing.
 * @param {HTMLElement} el @returns {(facts: unknown, draw: () => Child[]) => void}
 */
export function redraws(el) {
  let shown = "";
  return (facts, draw) => {
    const current = JSON.stringify([facts]);
    if (current === shown) return;
    shown = current;
    const { action, key } = /** @type {HTMLElement | null} */ (el.querySelector(":focus"))?.dataset ?? {};
    fill(el, ...draw());
    for (const control of el.querySelectorAll("button"))
      if (action && control.dataset.action === action && control.dataset.key === key)
        control.focus({ preventScroll: true });
  };
}
