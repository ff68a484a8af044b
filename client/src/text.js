/**
 * Every word that the client shows. A page replaces any of them with `Object.assign(text, {…})`.
 * The words are in `languages/`. A race's join this table with their language, or by importing `#words/race`.
 * Code that loads later imports its `t` from `#words/PART`, whose keys are replaced in the same way.
 * @import { Card } from "./game/types.js"
 */
import languages from "#words/languages";
import { keyOfForm } from "./plurals.js";

/** `locale` is for dates, numbers and screen readers. Empty is English, with the formats of the browser's region. */
export const text = /** @type {{locale: string} & typeof import("#words/translations/en.race").default} */ ({
  locale: "",
});

/** The table as shipped, by which a language tells the page's words from ours. @type {Record<string, string>} */
export const english = { ...text };

/** @param {string} tag */
const primary = (tag) => tag.split(/[-_]/)[0];

/** Our language for a tag: the same one, or else one of another region. @param {string} tag such as `fr-CA` */
export function shipped(tag) {
  const asked = tag.toLowerCase().replaceAll("_", "-");
  const near = languages.filter((ours) => primary(ours) === primary(asked));
  return near.find((ours) => ours.toLowerCase() === asked) ?? near[0];
}

/** Of the languages that we ship, the one that was picked, or else the one that this browser likes best. */
export function preferred() {
  // A sandboxed frame may not even look at cookies.
  const cookies = self.origin === "null" ? "" : document.cookie;
  const [, picked = ""] = /(?:[?&]|lucie_)lang=([\w-]+)/.exec(`${location.search} ${cookies}`) ?? [];
  return [picked, ...navigator.languages].find(shipped) ?? "en";
}

/** @type {string | undefined} */
let region;

/** The language of the table's words, so that no date or number speaks another. */
export function locale() {
  if (text.locale) return text.locale;
  region ??= new Intl.Locale(new Intl.NumberFormat().resolvedOptions().locale).maximize().region ?? "US";
  return `en-${region}`;
}

const table = /** @type {Record<string, string>} */ (text);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A right-to-left name would pull the punctuation beside it to its other side. @param {string} value */
export const isolated = (value) => (RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value);

/** The words of the language that is in the table now; none for English. @type {Record<string, string>} */
let spoken = {};
let plurals = new Intl.PluralRules("en");

/** Whether the page has put its own words under a key. @param {string} key */
const isReplaced = (key) => table[key] !== (spoken[key] ?? english[key]);

/** A plural's form for a count. A page's one phrase serves for every count. @param {string} key @param {unknown} count */
function phrase(key, count) {
  const form = keyOfForm(key, plurals.select(Number(count)));
  return (isReplaced(key) && !isReplaced(form) ? null : table[form]) ?? table[key];
}

/** @param {keyof typeof text} key @param {Record<string, unknown>} values `count`, or else `n`, chooses a plural's form */
export const t = (key, values = {}) =>
  phrase(key, values.count ?? values.n).replace(/{(\w+)}/g, (_, name) => isolated(`${values[name]}`));

/**
 * Add a part's words, but for those that the page has replaced already.
 * Returns `t`, knowing their keys and those of the layer that the part builds on.
 * @template {string} Key @template {string} [Known=never]
 * @param {Record<Key, string>} words @param {(key: Known) => string} [_base]
 * @returns {(key: Key | Known | keyof typeof text, values?: Record<string, unknown>) => string}
 */
export function extend(words, _base) {
  Object.assign(english, words);
  Object.assign(text, { ...words, ...text });
  return /** @type {any} */ (t);
}

/** Turn the table to a language, and leave alone the words that the page has replaced. @param {Record<string, string>} words none for English */
export function speak(words) {
  for (const key of Object.keys({ ...spoken, ...words })) {
    if (isReplaced(key)) continue;
    const word = words[key] ?? english[key];
    if (word === undefined) delete table[key];
    else table[key] = word;
  }
  spoken = words;
  plurals = new Intl.PluralRules(words.locale ?? "en");
}

/**
 * Our own words for a refusal where we have them, else the server's.
 * @param {{code: string, message: string, reason?: string, values?: Record<string, unknown>}} refusal
 */
export function explain({ code, message, reason, values }) {
  const key = [`error_${reason}`, `error_${code}`].find((known) => known in text);
  return key ? t(/** @type {any} */ (key), values) : message;
}

/** @param {Card} card @param {"ranks" | "rankNames"} form */
export const rankText = (card, form = "ranks") => text[form].split(" ")["A23456789TJQK".indexOf(card[0])];

/** "7♥". The variation selector keeps phones from drawing an emoji. @param {Card} card */
export const cardText = (card) => `${rankText(card)}${"♣♦♥♠"["CDHS".indexOf(card[1])]}\ufe0e`;

/** "7 of hearts" @param {Card} card */
export const cardName = (card) =>
  t("card", { rank: rankText(card, "rankNames"), suit: text.suitNames.split(" ")["CDHS".indexOf(card[1])] });

/** "1:05", "1:01:05", or with tenths "1:05.3". @param {number} ms */
export function clockText(ms, tenths = false) {
  const [, minutes, fraction] = /:(.+)(\..)/.exec(new Date(Math.max(ms, 0)).toISOString()) ?? [];
  const hours = Math.floor(ms / 3600000);
  return (hours > 0 ? `${hours}:${minutes}` : minutes.replace(/^0/, "")) + (tenths ? fraction : "");
}
