import assert from "node:assert/strict";
import { test } from "node:test";
import { clocksAt, nextClosing } from "../../client/src/screens/club/closings.js";

const next = (weekday, time, zone, from) =>
  new Date(nextClosing(weekday, time, zone, Date.parse(from))).toISOString();

test("a closing is found on a club's clocks, also across their changes", () => {
  assert.equal(next(0, "21:00", "Europe/Paris", "2027-03-25T12:00Z"), "2027-03-28T19:00:00.000Z");
  assert.equal(next(null, "02:30", "Europe/Paris", "2027-03-27T12:00Z"), "2027-03-29T00:30:00.000Z");
  assert.equal(next(1, "00:00", "Pacific/Kiritimati", "2027-03-01T12:00Z"), "2027-03-07T10:00:00.000Z");
});

test("whenever it is asked, the closing has its weekday and time, and is within two weeks", () => {
  for (let from = Date.parse("2027-01-01"); from < Date.parse("2028-01-01"); from += 200_000_123)
    for (const zone of ["America/Santiago", "Australia/Lord_Howe"]) {
      const found = nextClosing(0, "00:15", zone, from);
      assert.match(clocksAt(found, zone).toUTCString(), /^Sun, .* 00:15:00/);
      assert.ok(found >= from && found < from + 15 * 86_400_000);
    }
});
