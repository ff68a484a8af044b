import assert from "node:assert/strict";
import { test } from "node:test";
import { publicAddress } from "../../client/src/net/links.js";

test("a canonical link that repeats the request loses what looks private, and nothing else", () => {
  for (const [asked, expected] of [
    ["/post?login_token=X", "/post"],
    ["/i.php;jsessionid=X?p=a%20b&PHPSESSID=X&author=7&api%5Fkey=X&draft", "/i.php?p=a%20b&author=7&draft"],
    ["/?t=9f86d081884c7d65&u=ann%40b.example&v=kQzWxRtYbNmPa&9f86d081884c7d65", "/"],
    ["/?title=Internationalisation_in_2024#top", "/?title=Internationalisation_in_2024#top"],
  ]) {
    const page = new URL(asked, "https://blog.example");
    assert.equal(publicAddress(page, page).href, page.origin + expected);
  }
});
