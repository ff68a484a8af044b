import assert from "node:assert/strict";
import { test } from "node:test";
import "../../client/generated/race.js";
import { shareText } from "../../client/src/screens/daily/share.js";
import { squares } from "../../client/src/ui/rounds/panel.js";

test("a shared result has a row for each layout, and no streak once it is old", () => {
  const day = { number: 7, date: "2026-01-07", today: "2026-01-07", you: { stats: { streak: 3 } } };
  const entry = { home: 52, time_ms: 185_250, layouts: [11, 9, 32] };
  assert.deepEqual(shareText(day, entry, "https://cards.example/daily").split("\n"), [
    "Lucie Daily #7 · 52/52 · 3:05.2",
    "🟨🟨🟨⬜⬜⬜⬜⬜⬜⬜⬜⬜⬜",
    "🟩🟩🟩🟨🟨⬜⬜⬜⬜⬜⬜⬜⬜",
    "🟩🟩🟩🟩🟩🟨🟨🟨🟨🟨🟨🟨🟨",
    "🔥 3 days in a row",
    "https://cards.example/daily",
  ]);
  assert.doesNotMatch(shareText({ ...day, today: "2026-01-09" }, entry, ""), /🔥/);
});

test("after midnight a result keeps the streak of its own day", () => {
  const day = {
    number: 7,
    date: "2026-01-07",
    today: "2026-01-08",
    you: { streak: 3, stats: { streak: 4 } },
  };
  assert.match(shareText(day, { home: 1, time_ms: 1, layouts: [1] }, ""), /🔥 3 days in a row/);
});

test("only a win fills a row, and only no card at all leaves it empty", () => {
  for (let home = 0; home <= 52; home++) {
    const [row] = squares({ home, layouts: [home] });
    assert.equal(row.includes("left"), home < 52);
    assert.equal(row.includes("gained"), home > 0);
  }
});
