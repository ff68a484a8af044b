/** Turns the table of words to a language. A race fetches only its own words, and the rest come with any later part. */
import { english, extend, shipped, speak } from "../text.js";
import { fetchPart } from "./parts.js";

let language = "en";
let halves = ["race"];

async function fetchWords() {
  const wanted = language;
  const names = wanted === "en" ? [] : halves;
  // English is better than no game.
  const files = await Promise.all(names.map((half) => fetchPart(`words/${wanted}.${half}`).catch(() => {})));
  if (!files[0] && !english.title) extend((await fetchPart("words/en.race")).default);
  if (wanted === language) speak(Object.assign({}, ...files.map((file) => file?.default)));
}

/** @param {string} tag such as `fr-CA`. One that we do not ship gives English. */
export function loadLanguage(tag) {
  language = shipped(tag) ?? "en";
  return fetchWords();
}

/** From now on, load the words of every screen. @param {string} tag */
export function loadWholeLanguage(tag = language) {
  halves = ["race", "later"];
  return loadLanguage(tag);
}
