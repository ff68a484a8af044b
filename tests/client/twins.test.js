import assert from "node:assert/strict";
import { test } from "node:test";
import { distinctNames } from "../../client/src/game/standings.js";

const shown = (...names) => Object.values(distinctNames(names.map((name, id) => ({ id, name }))));

test("names that differ only in what a reader would miss are numbered", () => {
  const twins = [
    ["Ada", "Ada\u200d"],
    ["Ada", "A\u00add\u2060a\ufe0f"],
    ["Ada", "\u3164Ada\u{e0041}"],
    ["Ada", "Ada \u2800"],
    ["Ada", "ＡＤＡ"],
    ["Ada", "𝐀𝐝𝐚"],
    ["Ada Byron", "Ada \u200e Byron"],
    ["Zoë", "Zoe\u034f\u0308"],
    ["Straße", "STRASSE"],
  ];
  for (const [first, second] of twins) assert.deepEqual(shown(first, second), [first, `${second} (2)`]);
});

test("a name cannot imitate the numbering with an invisible character", () => {
  assert.equal(shown("Ada", "Ada\u200d (2)", "Ada")[2], "Ada (3)");
});

test("names that a reader can tell apart are left alone", () => {
  const names = ["Zoe", "Zoë", "Zo e", "🦊", "🐻"];
  assert.deepEqual(shown(...names), names);
});
