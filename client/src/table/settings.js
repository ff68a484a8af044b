/**
 * What a player has chosen in the settings, and how that reaches the table. Everything is off at first.
 * @typedef {"colours" | "calm" | "sound"} Setting
 */
import { recall } from "../net/storage.js";
import { set } from "../ui/dom.js";
import { play } from "./sound.js";

/** @param {Setting} name */
export const chosen = (name) => Boolean(recall(`setting ${name}`));

export const calm = () => chosen("calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Let the style sheets know. @param {Element} el anything on screen */
export function dress(el) {
  const frame = el.closest(".frame");
  if (frame) set(frame, { "data-colours": chosen("colours"), "data-calm": chosen("calm") });
}

/** @param {import("./sound.js").Tune} tune */
export function sound(tune) {
  if (chosen("sound")) play(tune);
}
