import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import french from "../../client/src/languages/fr.js";
import { english, extend, speak, t, text } from "../../client/src/text.js";

const source = new URL("../../client/src/", import.meta.url);
for (const path of readdirSync(source, { recursive: true })) {
  if (path.endsWith("text.js")) await import(new URL(path, source));
}

test("every English phrase has its French, with the same blanks", () => {
  assert.deepEqual(
    Object.keys(english).filter((key) => !(key in french)),
    [],
  );
  const blanks = (phrase) => [...new Set(phrase.match(/{\w+}/g))].sort();
  for (const [key, phrase] of Object.entries(english))
    assert.deepEqual(blanks(french[key]), blanks(phrase), key);
});

test("French has no phrase left over, but for errors that the server words in English", () => {
  assert.deepEqual(
    Object.keys(french).filter((key) => !(key in english) && !key.startsWith("error_")),
    [],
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
