/** How a pack's styles reach an element. */

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/** Returns whether they are new to this element. @param {ShadowRoot} root @param {string} css */
export function adopt(root, css) {
  const sheet = sheets.get(css) ?? new CSSStyleSheet();
  if (root.adoptedStyleSheets.includes(sheet)) return false;
  if (!sheets.has(css)) sheet.replaceSync(css);
  sheets.set(css, sheet);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return true;
}
