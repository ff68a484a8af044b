import assert from "node:assert/strict";
import { test } from "node:test";
import "../../client/generated/race.js";
import { distinctNames, placeOf, ranked } from "../../client/src/game/standings.js";
import { reach, readChallenge, readCode } from "../../client/src/net/invitation.js";
import { clockText, t } from "../../client/src/text.js";
import { codeFault } from "../../client/src/ui/join.js";

test("a code is read however it is typed or pasted", () => {
  const forms = [
    " abcde 23456\n",
    "ABCDE–23456",
    "ＡＢＣＤＥ２３４５６",
    "Race me! https://cards.example/lucie/r/abcde23456?watch",
    "https://blog.example/post?race=ABCDE23456#top",
    "“ABCDE 23456”.",
    "`abcde_23456`",
    "(https://cards.example/r/ABCDE23456).",
    "<https://cards.example/r/\u200eABCDE%2023456>",
    "_https://cards.example/c/lucie/r/ABCDE23456_",
  ];
  for (const form of forms) assert.equal(readCode(form), "ABCDE23456");
  for (const wrong of ["", "ABCDE2345", "ABCDE23450", "https://cards.example/"])
    assert.equal(readCode(wrong), null);
});

test("a challenge's link is read from the server's address or from an embedding page's", () => {
  for (const link of [
    "(https://cards.example/c/abcde23456/0A1b).",
    "https://blog.example/?lucie=c%2FABCDE23456%2F0a1b&x",
  ])
    assert.equal(readChallenge(link), "ABCDE23456/0a1b");
  assert.equal(readChallenge("ABCDE23456"), null);
});

test("what cannot be a code is told its own fault", () => {
  const faults = {
    " ": /like ABCDE 23456/,
    "ABCDE 2345": /This one has 9/,
    "https://cards.example/r/ABCDE234567": /This one has 11/,
    "ABCDÉ 23456": /never have “É”/,
    "https://cards.example/rules": /does not lead to a race/,
  };
  for (const [typed, fault] of Object.entries(faults)) assert.match(codeFault(typed), fault);
  for (const alike of "O0I1L")
    assert.match(codeFault(`abcde 2345${alike.toLowerCase()}`), RegExp(`Check the “${alike}”`));
  assert.equal(codeFault("ABCDE 23456"), "");
});

test("a link's reach is judged by its host name", () => {
  const hosts = {
    computer: ["localhost:8000", "127.0.0.1", "[::1]", "lucie.localhost"],
    network: ["192.168.1.5", "10.0.0.2", "172.31.0.1", "100.100.1.1", "laptop", "laptop.local", "[fd00::1]"],
    anywhere: ["cards.example", "172.32.0.1", "10.example.com", "[2001:db8::1]"],
  };
  for (const [expected, names] of Object.entries(hosts)) {
    for (const name of names) assert.equal(reach(`http://${name}/r/X`), expected, name);
  }
});

test("equal names are told apart, even from one that imitates the numbering", () => {
  const players = ["Ada", "Ada (2)", "ada"].map((name, id) => ({ id, name }));
  assert.deepEqual(Object.values(distinctNames(players)), ["Ada", "Ada (2)", "ada (3)"]);
});

test("lanes rank by cards home, then by time", () => {
  const [slow, behind, fast] = [
    { home: 9, time_ms: 20 },
    { home: 8, time_ms: 1 },
    { home: 9, time_ms: 10 },
  ];
  assert.deepEqual(ranked([slow, behind, fast]), [fast, slow, behind]);
  const tied = [slow, behind, fast, { ...fast }];
  assert.deepEqual(
    tied.map((player) => placeOf(player, tied)),
    [3, 4, 1, 1],
  );
});

test("times read as a clock, up to a week", () => {
  assert.deepEqual(
    [-5, 65300, 3665000, 604800000].map((ms) => clockText(ms)),
    ["0:00", "1:05", "1:01:05", "168:00:00"],
  );
  assert.equal(clockText(65399, true), "1:05.3");
});

test("a name is put into a sentence as it is", () => {
  assert.equal(t("remove", { name: "$& {name}" }), "Remove $& {name}");
});
