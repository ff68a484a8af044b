/** A list that is as large as its box allows, with every row in view. */
import { h } from "../../ui/dom.js";

/** A row's height in em, with the gap below it. */
const ROW = 1.6;
/** In px. A list that would need smaller text, as on a phone, scrolls. */
const SMALLEST = 12;

/**
 * The columns that give the largest text.
 * @param {number} count @param {number} width @param {number} height @param {number} ems the width that a row needs
 * @param {number} largest
 */
function bestFit(count, width, height, ems, largest) {
  let best = { columns: 1, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const size = Math.min(largest, width / columns / ems, height / Math.ceil(count / columns) / ROW);
    if (size > best.size) best = { columns, size };
  }
  if (best.size >= SMALLEST || !count) return best;
  return { columns: Math.max(1, Math.floor(width / ems / SMALLEST)), size: SMALLEST };
}

/**
 * Call `fit` after changing the rows of `list`.
 * @param {AbortSignal} signal @param {string} label @param {number} ems the width that a row needs
 */
export function fittedList(signal, label, ems) {
  const list = h("ul", { "aria-label": label });
  const el = h("div", "wall-list", list);
  let [width, height] = [0, 0];

  function fit() {
    const count = list.childElementCount;
    const { columns, size } = bestFit(count, width, height, ems, Math.max(20, (width + height) / 28));
    list.style.fontSize = `${Math.floor(size)}px`;
    list.style.gridTemplate = `repeat(${Math.ceil(count / columns) || 1}, ${ROW}em) / repeat(${columns}, minmax(0, 1fr))`;
  }

  // The border box does not change when a scroll bar comes.
  const observer = new ResizeObserver(() => {
    [width, height] = [el.offsetWidth, el.offsetHeight];
    fit();
  });
  observer.observe(el, { box: "border-box" });
  signal.addEventListener("abort", () => observer.disconnect());
  return { el, list, fit };
}
