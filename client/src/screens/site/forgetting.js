/**
 * An embed whose storage is blocked says so below its screens, until the visitor closes the note.
 * @import { App } from "../../ui/app.js"
 */
import { t } from "#words/site";
import { button, h, set } from "../../ui/dom.js";

/** @type {WeakSet<Element>} */
const dismissed = new WeakSet();

/** Call it for each screen. A signed reader is known by their site, and loses nothing. @param {HTMLElement} element @param {App} app */
export function warnOfForgetting(element, { signal }) {
  if (signal.aborted) return;
  const frame = element.shadowRoot?.querySelector(".frame");
  frame?.querySelector(".forgets")?.remove();
  if (dismissed.has(element) || element.getAttribute("identity")) return;
  const close = button(
    "dismiss",
    "×",
    () => {
      dismissed.add(element);
      note.remove();
    },
    "plain",
  );
  set(close, { "aria-label": t("siteDismiss") });
  const note = h("aside", "panel forgets", h("p", {}, t("siteForgets")), close);
  frame?.append(note);
}
