/**
 * What a player has chosen in the settings, and how that reaches the table.
 * @typedef {"wanted" | "large" | "colours" | "calm" | "sound"} Setting
 * @typedef {{install(root: ShadowRoot): unknown}} Pack
 * @typedef {{"packs/courts": Pack, "packs/large-print": Pack, "packs/sound": typeof import("../packs/sound.js")}} Packs
 */
import { recall, remember } from "../net/storage.js";
import { afterFrame, set } from "../ui/dom.js";

/** For so many games the next cards are marked, unless the player has chosen. Everything else is off at first. */
const FIRST_GAMES = 5;

/** @type {<Name extends keyof Packs>(name: Name) => Promise<Packs[Name]>} */
let fetchPack;
/** @type {Packs["packs/sound"] | undefined} */
let sounds;

/** Only the element knows where the files are. @param {typeof fetchPack} fetcher */
export function fetchPacksWith(fetcher) {
  fetchPack = fetcher;
}

/** @returns {string[]} */
const firstGames = () => recall("first games") ?? [];

/** @param {string} id a race's code or a seed, so that a reload is no new game */
export const countGame = (id) =>
  remember("first games", [...new Set([...firstGames(), id])].slice(0, FIRST_GAMES + 1));

/** @param {Setting} name @returns {boolean} */
export const chosen = (name) =>
  recall(`setting ${name}`) ?? (name === "wanted" && firstGames().length <= FIRST_GAMES);

export const calm = () => chosen("calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Let the style sheets know, and then fetch the pack. Cards can be played without it. @param {Element} el anything on screen */
export function dress(el) {
  const frame = el.closest(".frame");
  if (!frame) return;
  const large = chosen("large");
  set(frame, { "data-colours": chosen("colours"), "data-calm": chosen("calm"), "data-large": large });
  afterFrame(() =>
    fetchPack(large ? "packs/large-print" : "packs/courts").then(
      (pack) => pack.install(/** @type {ShadowRoot} */ (frame.parentNode)),
      () => {},
    ),
  );
}

/** @param {import("../packs/sound.js").Tune} tune */
export async function sound(tune) {
  if (!chosen("sound")) return;
  // Once they are here, sounds start within the tap, which some browsers insist on.
  sounds ??= await fetchPack("packs/sound").catch(() => undefined);
  sounds?.play(tune);
}
