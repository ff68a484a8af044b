import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { blanksOf, FOLDER, parse, readLanguages } from "../../client/catalogues.js";
import "../../client/generated/group.js";
import "../../client/generated/profile.js";
import "../../client/generated/race.js";
import later from "../../client/generated/translations/fr.later.js";
import race from "../../client/generated/translations/fr.race.js";
import { english, extend, shipped, speak, t, text } from "../../client/src/text.js";

const french = { ...race, ...later };
const { en, ...others } = readLanguages();

afterEach(() => {
  speak({});
  Object.assign(text, english);
});

for (const [tag, texts] of Object.entries(others))
  test(`every English phrase is in ${tag}, with the same blanks`, () => {
    const translated = new Map(texts.map(({ key, forms }) => [key, forms]));
    assert.deepEqual(
      en.map(({ key }) => key).filter((key) => !translated.has(key)),
      [],
    );
    for (const { key, forms } of en)
      for (const form in forms)
        assert.deepEqual(blanksOf(translated.get(key)[form]), blanksOf(forms[form]), key);
  });

test("no language has a phrase left over, or translates an English that has changed", () => {
  const sources = (name) =>
    parse(join(FOLDER, name)).entries.map((entry) =>
      [entry.msgctxt, entry.msgid, entry.msgid_plural].join(" | "),
    );
  const current = new Set(sources("en.pot"));
  for (const name of readdirSync(FOLDER))
    assert.deepEqual(
      sources(name).filter((source) => !current.has(source)),
      [],
      name,
    );
});

test("a language comes and goes, and the page's own words stay", () => {
  text.join = "Hop in";
  speak(french);
  extend({ start: "Start now" });
  assert.deepEqual([t("start"), t("join"), t("youWin")], ["Commencer", "Hop in", "Vous gagnez\u00a0!"]);
  speak({});
  assert.deepEqual(text, { ...english, join: "Hop in" });
});

test("a tag finds its language in any region and case", () => {
  assert.deepEqual(["fr", "FR-ca", "fr_BE", "en-GB"].map(shipped), ["fr", "fr", "fr", "en"]);
  assert.deepEqual(["", "fry", "tlh"].map(shipped), [undefined, undefined, undefined]);
});

const counted = (key) => [0, 1, 2].map((n) => t(key, { n }));
const row = (home) => t("tellRow", { place: 1, name: "Ada", time: "0:09", home, count: home });

test("a count takes the form that its language gives it", () => {
  assert.deepEqual(counted("hintsTaken"), ["0 hints", "1 hint", "2 hints"]);
  assert.deepEqual([row(1), row(2)], ["1. Ada: 1 card in 0:09", "1. Ada: 2 cards in 0:09"]);
  speak(french);
  assert.deepEqual(counted("recordPlayed"), ["jouée", "jouée", "jouées"]);
});

test("a page's plain phrase serves for every count, and it may give the singular too", () => {
  Object.assign(text, {
    tellRow: "{name} ({home})",
    recordPlayed: "Spiele",
    hintsTaken: "{n} Tipps",
    hintTaken: "ein Tipp",
  });
  for (const words of [{}, french]) {
    speak(words);
    assert.deepEqual([row(1), row(2)], ["Ada (1)", "Ada (2)"]);
    assert.deepEqual(counted("recordPlayed"), ["Spiele", "Spiele", "Spiele"]);
    assert.deepEqual(counted("hintsTaken").slice(1), ["ein Tipp", "2 Tipps"]);
  }
});

const HEADER =
  'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n';
const JOIN = 'msgctxt "join"\nmsgid "Join"\n';

/** The languages of a folder that has English and this file. */
function readWith(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "lucie-"));
  try {
    copyFileSync(join(FOLDER, "en.pot"), join(folder, "en.pot"));
    writeFileSync(join(folder, name), contents);
    return readLanguages(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("an empty or doubtful translation is left out, so that its English shows", () => {
  assert.equal(readWith("pt_BR.po", `${HEADER}${JOIN}msgstr "Entrar"`)["pt-BR"][0].forms.other, "Entrar");
  for (const entry of [`${JOIN}msgstr ""`, `#, fuzzy\n${JOIN}msgstr "Los"`])
    assert.deepEqual(readWith("de.po", HEADER + entry).de, []);
});

test("a faulty file stops the build, which names the file and the fault", () => {
  const faults = [
    ["german.po", HEADER, /german.po: name the file after its language/],
    ["de.po", `${JOIN}msgstr "Los"`, /de.po: the header needs/],
    ["de.po", `${HEADER}${JOIN}msgstr "Los, {name}"`, /de.po: join has the blank {name}/],
    ["de.po", `${HEADER}${JOIN}msgstr "Los {"`, /de.po: join has the blank {/],
    [
      "de.po",
      `${HEADER}${JOIN}msgstr "Los"\n\nmsgctxt "join"\nmsgid "Go"\nmsgstr "Los"`,
      /de.po: the key join is there twice/,
    ],
    [
      "de.po",
      `${HEADER}msgctxt "suitNames"\nmsgid "x"\nmsgstr "Kreuz Karo"`,
      /de.po: suitNames needs 4 words/,
    ],
    ["de.po", `${HEADER}${JOIN}msgtsr "Los"`, /de.po: .*msgtsr/],
  ];
  for (const [name, contents, fault] of faults) assert.throws(() => readWith(name, contents), fault);
});
