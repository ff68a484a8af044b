/**
 * The first three places of a series or a race, on steps. A screen that shows it imports `podium.css`.
 * @typedef {{name: string, place: number, score: string}} Placed
 */
import { emblem } from "./cards.js";
import { h } from "./dom.js";

/** Equals share a step, which names so many of them. */
const NAMES = 3;

/** The style makes a long word smaller rather than break it. @param {string} name */
function nameOnStep(name) {
  const el = h("bdi", "name", name);
  el.style.setProperty("--letters", `${Math.max(1, ...name.split(/[\s-]/).map((word) => word.length))}`);
  return el;
}

/** Its size follows the font size. @param {Placed[]} rows best first */
export function podium(rows) {
  const steps = [1, 2, 3].map((place) => {
    const equals = rows.filter((row) => row.place === place);
    const more = equals.length - NAMES;
    return (
      equals.length > 0 &&
      h(
        "li",
        { "data-place": place, value: place },
        place === 1 && emblem("K"),
        ...equals.slice(0, NAMES).map(({ name }) => nameOnStep(name)),
        more > 0 && h("span", {}, `+${more}`),
        h("p", "step", h("b", {}, `${place}`), h("span", {}, equals[0].score)),
      )
    );
  });
  return h("ol", "podium", ...steps);
}
