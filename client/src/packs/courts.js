/** The court pictures. Faces refer to them by id, so they appear on every card as soon as they are installed. */
import { SUITS } from "../game/cards.js";
import { svg } from "../ui/dom.js";
import { adopt } from "./adopt.js";
import styles from "./courts.css";
import { BELT, FIGURES, HELD } from "./figures.js";

/**
 * Each suit has its own family. Plain attributes paint them, as browsers differ on which style rules reach a `use`.
 * @type {Record<string, Record<string, string>>}
 */
const FAMILIES = {
  C: { cloth: "#4a9d6c", skin: "#c99068", hair: "#4a3328", beard: "#e9e6df" },
  D: { cloth: "#f0913a", skin: "#f9dcc0", hair: "#b9552a", beard: "#c9672f" },
  H: { cloth: "#3c8f9c", skin: "#fbe0cb", hair: "#e3a945", beard: "#f4efe4" },
  S: { cloth: "#4c7fd0", skin: "#f0cba6", hair: "#39364a", beard: "#aab2c0" },
};
const INK = "#26222e";
/** @type {Record<string, string>} */
const COLOURS = { suit: "currentColor", gold: "#f2c14e", white: "#fff", steel: "#d5dde6", leaf: "#4a9d6c" };
/** @type {Record<string, Record<string, string | number>>} */
const DETAILS = {
  ink: { fill: INK, stroke: "none" },
  line: { fill: "none" },
  thread: { fill: "none", stroke: COLOURS.gold, "stroke-width": 1.4 },
  blush: { fill: "#e8604c44", stroke: "none" },
  lips: { fill: "#c1202b", stroke: "none" },
  jewel: { fill: "#d8343f", "stroke-width": 0.5 },
};

/** @param {import("./figures.js").Layer[]} layers @param {Record<string, string>} colours */
function draw(layers, colours) {
  const outline = { stroke: INK, "stroke-width": 0.9, "stroke-linejoin": "round", "stroke-linecap": "round" };
  const paths = layers.flatMap(([paint, d, mirrored]) => {
    const look = { d, ...(DETAILS[paint] ?? { fill: colours[paint] }) };
    return [svg("path", look), mirrored && svg("path", { ...look, transform: "scale(-1 1)" })];
  });
  return svg("g", outline, ...paths);
}

/** The two-headed picture, and the bust that a small card has room for. @param {string} rank @param {string} suit */
function pictures(rank, suit) {
  const family = FAMILIES[suit];
  const colours = { ...COLOURS, ...family, hair: rank === "K" ? family.beard : family.hair };
  const figure = draw(FIGURES[rank], colours);
  const half = svg("g", {}, figure.cloneNode(true), draw(HELD[rank], colours));
  const turned = svg("g", { transform: "rotate(180)" }, half.cloneNode(true));
  const crop = { viewBox: "-23 -68 72 60", preserveAspectRatio: "xMinYMax" };
  return [
    svg("g", { id: `court-${rank}${suit}` }, half, turned, draw(BELT, colours)),
    svg("symbol", { id: `bust-${rank}${suit}`, ...crop }, figure),
  ];
}

/** @param {ShadowRoot} root */
export function install(root) {
  if (!adopt(root, styles)) return;
  const all = SUITS.flatMap((suit) => [..."JQK"].flatMap((rank) => pictures(rank, suit)));
  root.append(svg("svg", { class: "courts", "aria-hidden": "true" }, svg("defs", {}, ...all)));
}
