/**
 * Splits the languages into the modules of `generated/`, which the sources import as `#words/NAME`.
 * Each build runs it first, and so do the checks that read the sources.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readLanguages } from "./catalogues.js";
import { keyOfForm } from "./src/plurals.js";

/** @import { Text } from "./catalogues.js" */

const generated = fileURLToPath(new URL("generated", import.meta.url));
/** A translation is two files. The first has these parts, which are all that a race needs, also in a frame. */
const FIRST = ["race", "refusals", "site"];

/** The server's diagrams name the cards as the table does. */
const CARDS = ["card", "ranks", "rankNames", "suitNames"];

const languages = readLanguages();

/** @param {string} tag @param {"weekday" | "month"} part @param {number} instant */
const datePart = (tag, part, instant) =>
  new Date(instant).toLocaleString(tag, { [part]: "long", timeZone: "UTC" });

/** The contents of `words.json`, which `http/languages.py` reads. */
export function serverWords() {
  return Object.entries(languages).map(([tag, own]) => {
    const texts = [...languages.en, ...own].filter(
      ({ key, part }) => part === "server" || CARDS.includes(key),
    );
    const rules = new Intl.PluralRules(tag);
    return {
      tag,
      texts: Object.fromEntries(texts.map(({ key, forms }) => [key, forms])),
      categories: Array.from({ length: 200 }, (_, count) => rules.select(count)),
      weekdays: Array.from({ length: 7 }, (_, day) => datePart(tag, "weekday", Date.UTC(2024, 0, 1 + day))),
      months: Array.from({ length: 12 }, (_, month) => datePart(tag, "month", Date.UTC(2024, month))),
    };
  });
}

/** @param {Text[]} texts @param {Record<string, string>} more */
function table(texts, more = {}) {
  const rows = texts.flatMap(({ key, forms }) =>
    Object.entries(forms)
      .filter(([form, phrase]) => form === "other" || form === "one" || phrase !== forms.other)
      .map(([form, phrase]) => [keyOfForm(key, form), phrase]),
  );
  return JSON.stringify({ ...more, ...Object.fromEntries(rows) }, null, 2);
}

/** English is bundled with the code that shows it, a race's only for other sites. A part's `t` is typed with its own keys and the shared ones. @param {string} part */
function englishModule(part) {
  const words = table(languages.en.filter((text) => text.part === part));
  const extend = 'import { extend } from "../src/text.js";\n';
  if (["race", "shared", "site"].includes(part)) return `${extend}export const t = extend(${words});\n`;
  return `${extend}import { t as shared } from "./shared.js";\nexport const t = extend(${words}, shared);\n`;
}

/** @type {Record<string, string>} */
const modules = { "languages.js": `export default ${JSON.stringify(Object.keys(languages))};\n` };
for (const part of new Set(languages.en.map((text) => text.part)))
  if (part !== "refusals" && part !== "server") modules[`${part}.js`] = englishModule(part);

/** The names of the files in `generated/translations`. @type {string[]} */
export const translations = ["en.race"];
const raceInEnglish = languages.en.filter(({ part }) => part === "race");
modules["translations/en.race.js"] = `export default ${table(raceInEnglish)};\n`;
for (const [tag, texts] of Object.entries(languages).slice(1)) {
  const missing = raceInEnglish.filter(({ key }) => !texts.some((own) => own.key === key));
  const race = table([...missing, ...texts.filter(({ part }) => FIRST.includes(part))], { locale: tag });
  const later = table(texts.filter(({ part }) => !FIRST.includes(part) && part !== "server"));
  for (const [half, words] of Object.entries({ race, later })) {
    translations.push(`${tag}.${half}`);
    modules[`translations/${tag}.${half}.js`] = `export default ${words};\n`;
  }
}

// Another process may be reading these files, so each changes in one step, and only if it must.
mkdirSync(join(generated, "translations"), { recursive: true });
for (const [name, source] of Object.entries(modules)) {
  const path = join(generated, name);
  if (existsSync(path) && readFileSync(path, "utf8") === source) continue;
  writeFileSync(`${path}.${process.pid}`, source);
  renameSync(`${path}.${process.pid}`, path);
}
for (const name of readdirSync(generated, { recursive: true }))
  if (name.endsWith(".js") && !(name.replaceAll("\\", "/") in modules))
    rmSync(join(generated, name), { force: true });
