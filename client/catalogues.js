/** Reads the gettext files in `src/languages`: `en.pot` is English, and each `.po` is another language. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { po } from "gettext-parser";

/**
 * @typedef {Record<string, string>} Forms a text by the categories of `Intl.PluralRules`. Only a plural has more than `other`
 * @typedef {{key: string, part: string, forms: Forms}} Text
 */

export const FOLDER = fileURLToPath(new URL("src/languages", import.meta.url));
/** Every category of whole numbers, in any language, has one of these counts. */
const COUNTS = [...Array(200).keys(), 1e6];
/** The texts that are lists, and their lengths. @type {Record<string, number>} */
const LISTS = { ranks: 13, rankNames: 13, suitNames: 4 };

/** @param {string} phrase */
export const blanksOf = (phrase) => [...new Set(phrase.match(/{\w+}/g))].sort();

/** A file's headers and entries. @param {string} path */
export function parse(path) {
  try {
    const { headers = {}, translations } = po.parse(readFileSync(path), { validation: true });
    const entries = Object.values(translations).flatMap(Object.values);
    const keys = entries.map(({ msgctxt }) => msgctxt);
    const twice = keys.find((key, i) => keys.indexOf(key) < i);
    if (twice) throw new Error(`the key ${twice} is there twice`);
    return { headers, entries: entries.filter(({ msgctxt }) => msgctxt) };
  } catch (error) {
    throw new Error(`${basename(path)}: ${error.message}`);
  }
}

/** @param {string} folder @returns {Text[]} */
function readEnglish(folder) {
  return parse(join(folder, "en.pot")).entries.map(({ msgctxt: key, msgid, msgid_plural, comments }) => {
    const part = comments?.reference ?? "";
    if (!/^[a-z]+$/.test(part))
      throw new Error(`en.pot: ${key} needs a line like "#: race" that names its part`);
    return { key, part, forms: msgid_plural ? { one: msgid, other: msgid_plural } : { other: msgid } };
  });
}

/**
 * Gettext numbers a plural's forms by the file's own formula, and browsers name them. Returns each name's number.
 * @param {string} name the file's @param {string} tag @param {string} header
 */
function numbersOfForms(name, tag, header) {
  const [, size, formula] = /^nplurals *= *(\d); *plural *=([n\d ()?:|&=!<>%]+);?$/.exec(header.trim()) ?? [];
  if (!formula)
    throw new Error(`${name}: the header needs a line like "Plural-Forms: nplurals=2; plural=(n != 1);"`);
  const [rules, numberOf] = [new Intl.PluralRules(tag), runInNewContext(`(n) => Number(${formula})`)];
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const count of COUNTS) numbers[rules.select(count)] ??= numberOf(count);
  // In Polish, for one, only fractions are "other".
  return { other: size - 1, ...numbers };
}

/** A space beside French punctuation must not break. @param {string} phrase */
const unbroken = (phrase) => phrase.replace(/ (?=[:;!?]|»(?![\p{L}{]))|(?<=(?:^|[\s(’])«) /gu, "\u00a0");

/** The texts that are translated and not marked as doubtful. @param {string} path @param {string} tag @param {Text[]} english */
function readTranslation(path, tag, english) {
  const [name, { headers, entries }] = [basename(path), parse(path)];
  const numbers = Object.entries(numbersOfForms(name, tag, headers["Plural-Forms"] ?? ""));
  const done = entries.filter(
    ({ msgstr, comments }) => msgstr.every(Boolean) && !comments?.flag?.includes("fuzzy"),
  );
  const phrases = new Map(done.map(({ msgctxt, msgstr }) => [msgctxt, msgstr.map(unbroken)]));
  return english.flatMap(({ key, part, forms }) => {
    const given = phrases.get(key);
    if (!given) return [];
    const unknown = given
      .join()
      .match(/{\w*}|[{}]/g)
      ?.find((blank) => !blanksOf(forms.other).includes(blank));
    if (unknown) throw new Error(`${name}: ${key} has the blank ${unknown}, which its English does not`);
    if (key in LISTS && given[0].split(" ").length !== LISTS[key])
      throw new Error(`${name}: ${key} needs ${LISTS[key]} words, with one space between them`);
    const wanted = forms.one ? numbers : [["other", 0]];
    return { key, part, forms: Object.fromEntries(wanted.map(([form, i]) => [form, given[i] ?? given[0]])) };
  });
}

/** `pt_BR.po` is `pt-BR`. @param {string} name */
function tagOf(name) {
  const tag = basename(name, ".po").replaceAll("_", "-");
  if (
    !/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/.test(tag) ||
    !Intl.PluralRules.supportedLocalesOf(tag).length
  )
    throw new Error(`${name}: name the file after its language, like de.po or pt_BR.po`);
  return tag;
}

/** Each language's texts by its tag, English first. @returns {Record<string, Text[]>} */
export function readLanguages(folder = FOLDER) {
  const en = readEnglish(folder);
  const names = readdirSync(folder).filter((name) => /^[^.].*\.po$/.test(name));
  const others = names
    .sort()
    .map((name) => [tagOf(name), readTranslation(join(folder, name), tagOf(name), en)]);
  return { en, ...Object.fromEntries(others) };
}
