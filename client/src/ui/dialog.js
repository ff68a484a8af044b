/**
 * A dialog over one screen. It is not the browser's modal, which would block an embedding page too.
 * @import { Child } from "./dom.js"
 */
import { t } from "../text.js";
import { button, h, set, shield } from "./dom.js";

/** How to close each screen's dialog. @type {WeakMap<HTMLElement, () => void>} */
const open = new WeakMap();

/**
 * Returns the dialog's heading, its row of buttons, and the way to close it.
 * @param {HTMLElement} screen @param {string} title @param {Child} body
 * @param {[label: string, action: () => void]} [confirm]
 */
export function ask(screen, title, body, confirm) {
  // A dialog that had to be fetched first may have been asked for twice.
  open.get(screen)?.();
  const opener = /** @type {ShadowRoot} */ (screen.getRootNode()).activeElement;
  const behind = [...screen.children];
  const close = () => {
    open.delete(screen);
    veil.remove();
    for (const el of behind) set(el, { inert: false });
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const cancel = button("cancel", t(confirm ? "cancel" : "close"), close);
  const accept = () => {
    close();
    confirm?.[1]();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    close();
  };
  const heading = h("h2", {}, title);
  const buttons = h("div", "row", cancel, confirm && button("confirm", confirm[0], accept, "primary"));
  /** @type {HTMLElement} */
  const veil = h(
    "div",
    { class: "veil", onclick: (event) => event.target === veil && close(), onkeydown },
    h(
      "div",
      { class: "panel dialog", part: "panel", role: "dialog", "aria-label": title },
      heading,
      body,
      buttons,
    ),
  );
  for (const el of behind) set(el, { inert: true });
  open.set(screen, close);
  shield(veil);
  screen.append(veil);
  cancel.focus({ preventScroll: true });
  return { heading, buttons, close };
}
