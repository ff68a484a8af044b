import assert from "node:assert/strict";
import { test } from "node:test";
import { readCode } from "../../client/src/net/invitation.js";
import { linkTo, publicAddress, webAddress } from "../../client/src/net/links.js";
import { scriptSnippet } from "../../client/src/pages/embed/snippet.js";
import { attributesOf, routeOf } from "../../client/src/ui/routes/route.js";

const server = "https://cards.example/games";
const page = new URL("https://blog.example/post?p=a%20b&draft&lucie=r/OLD&lucie-id=old#/play");

test("a link keeps the page's address, and replaces the link that led there", () => {
  const link = linkTo(`${server}/r/ABCDE23456`, page, "left");
  assert.equal(link, "https://blog.example/post?p=a%20b&draft&lucie=r/ABCDE23456&lucie-id=left#/play");
  assert.equal(readCode(link), "ABCDE23456");
});

test("a public address has no query, and no fragment that holds a value", () => {
  const cases = [
    ["/post?login_token=X#access_token=Y", null, "/post"],
    ["/post;jsessionid=X/2#a%3db", null, "/post/2"],
    ["/app?token=X#/play", null, "/app#/play"],
    ["/?p=7&token=X#notes", "/?p=7", "/?p=7#notes"],
    ["/post?token=X", "/article#key=Y", "/article"],
    ["/post?token=X", "https://mirror.example/post", "/post"],
    ["//other.example/post?token=X", null, "//other.example/post"],
  ];
  for (const [own, canonical, expected] of cases) {
    const address = publicAddress(new URL(page.origin + own), canonical && new URL(canonical, page));
    assert.equal(address.href, page.origin + expected);
  }
});

test("every kind of link opens what the server's own would", () => {
  const kinds = {
    "r/ABCDE23456": ["race", "ABCDE23456"],
    "c/ABCDE23456/p1": ["challenge", "ABCDE23456/p1"],
    daily: ["daily", true],
    "daily?club=a%26b": ["club", "a&b"],
  };
  for (const [path, [name, value]] of Object.entries(kinds)) {
    const link = new URL(linkTo(`${server}/${path}`, page, ""));
    assert.equal(attributesOf(routeOf(link.searchParams.get("lucie")))[name], value);
  }
});

test("a page that friends cannot open leaves links with the server", () => {
  for (const address of ["file:///home/ada/race.html", "about:srcdoc", "http://"])
    assert.equal(linkTo(`${server}/daily`, webAddress(address), ""), `${server}/daily`);
});

test("what an owner types stays an attribute's value in the snippet", () => {
  assert.match(
    scriptSnippet(server, { daily: true, club: 'a"<&' }),
    /<lucie-race daily club="a&quot;&lt;&amp;">/,
  );
});
