/**
 * Building elements. Strings always become text nodes, so nothing that a player types is read as markup.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 * @typedef {Node | string | false | null | undefined} Child
 */

/**
 * Set attributes and, for functions, listeners. False and null remove an attribute.
 * @template {Element} E @param {E} el @param {Attributes} attributes
 */
export function set(el, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), value);
    else if (value === false || value == null) el.removeAttribute(name);
    else {
      const wanted = value === true ? "" : `${value}`;
      if (el.getAttribute(name) !== wanted) el.setAttribute(name, wanted);
    }
  }
  return el;
}

/** Frameworks write a switch as `daily="true"` or `daily="false"`. Any other value is kept. @param {string | null} value */
export function readSwitch(value) {
  const text = value?.trim() ?? "false";
  return /^(|1|true)$/i.test(text) || (!/^(0|false)$/i.test(text) && text);
}

/** @template {Element} E @param {E} el @param {Child[]} children */
export function fill(el, ...children) {
  el.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return el;
}

/** Change an element's text only if it differs, which spares layout and screen readers. @param {Node} el @param {unknown} value */
export function write(el, value) {
  if (el.textContent !== `${value}`) el.textContent = `${value}`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} attributes or just a class @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  fill(
    set(
      document.createElement(tag),
      typeof attributes === "string"
        ? { class: attributes, part: /^panel\b/.exec(attributes)?.[0] }
        : attributes,
    ),
    ...children,
  );

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @param {string} action @param {Child} label @param {() => unknown} onclick */
export const button = (action, label, onclick, look = "") =>
  h(
    "button",
    { type: "button", class: `button ${look}`, part: `button ${look}`, "data-action": action, onclick },
    label,
  );

/** For so many ms, the second half of a double tap may still come. */
const SECOND_TAP = 400;

/** Keep taps off the controls of something that has just appeared: they were meant for what lay there before. @param {Element} el */
export function shield(el) {
  el.classList.add("fresh");
  setTimeout(() => el.classList.remove("fresh"), SECOND_TAP);
}

/** Do something once the next frame has been drawn. @param {() => unknown} work */
export const afterFrame = (work) => requestAnimationFrame(() => setTimeout(work));
