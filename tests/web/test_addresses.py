"""Links as people pass them on, prefixes as proxies pass them on, and origins as browsers send them."""

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from lucie.web import Settings, create_app

DAMAGED = {
    "/daily.": "/daily",
    "/daily/": "/daily",
    "/daily/).": "/daily",
    "/Daily": "/daily",
    "/RULES!": "/rules",
    "/learn%5D,": "/learn",
    "/practice%3E": "/practice",
    "/guide%C2%A0%C2%BB": "/guide",
    "/daily%E2%80%A6%F0%9F%94%A5": "/daily",
    "/daily%0A": "/daily",
    "/embed%E3%80%82": "/embed",
    "/)": "/",
    "//daily": "/daily",
    "/daily./?club=a%26b.&x=1": "/daily?club=a%26b.&x=1",
    "/R/ABCDE23456/": "/r/ABCDE23456",
    "/r/ABCDE23456?watch).": "/r/ABCDE23456?watch",
    "/C/ABCDE23456/abc/.": "/c/ABCDE23456/abc",
    "/daily?club=x&date=2026-12-01.": "/daily?club=x&date=2026-12-01",
}


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://inner")


@pytest.mark.parametrize("damaged", DAMAGED)
async def test_a_damaged_link_leads_to_its_page(server, http, damaged):
    answer = await http.get(server.url + damaged)
    assert (answer.status_code, answer.headers.get("location")) == (307, DAMAGED[damaged])
    assert (await http.get(DAMAGED[damaged])).status_code == 200


@pytest.mark.parametrize("path", ["/dailyx", "/daily/x", "//other.example/", "/%5Cother.example/", "/r/"])
async def test_an_address_that_is_not_ours_leads_nowhere(server, http, path):
    assert (await http.get(server.url + path)).status_code == 404


async def test_a_post_with_a_final_slash_keeps_its_body(http):
    made = await http.post("/api/players/", json={"name": "Ada"}, follow_redirects=True)
    assert made.json()["name"] == "Ada"


@pytest.mark.parametrize("prefix", ["/games/lucie", "/lucie", "/r%C3%A9ussite", "/api", "/daily"])
@pytest.mark.parametrize("stripped", [True, False], ids=["stripped", "passed on"])
async def test_a_prefix_is_kept_whatever_the_proxy_does_with_it(prefix, stripped):
    start = "" if stripped else prefix
    async with client_of(create_app(Settings(public_url=f"https://cards.example{prefix}/"))) as http:
        for damaged in ("/rules/", "/Rules."):
            assert (await http.get(f"{start}{damaged}?a=b")).headers["location"] == f"{prefix}/rules?a=b"
        assert ' daily=""' in (await http.get(f"{start}/daily")).text
        for public in ("/lucie.js", "/lucie.d.ts", "/api/origin"):
            answer = await http.get(start + public, headers={"origin": "https://stranger.example"})
            assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "*")


async def test_a_mounted_application_redirects_within_its_mount():
    async with client_of(Starlette(routes=[Mount("/play", create_app(Settings("memory://")))])) as http:
        assert (await http.get("/play/daily.")).headers["location"] == "/play/daily"


@pytest.mark.parametrize("path", ["/games/lucie", "/games/lucie."])
async def test_the_bare_prefix_leads_to_the_start(path):
    async with client_of(create_app(Settings(public_url="https://cards.example/games/lucie"))) as http:
        assert (await http.get(path)).headers["location"] == "/games/lucie/"


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("cards.example:443", "https://cards.example"),
        ("Cards.example:80", "http://cards.example"),
        ("[2001:db8::1]:443", "https://[2001:db8::1]"),
    ],
)
async def test_a_default_port_in_host_is_the_same_origin_and_stays_out_of_links(http, host, origin):
    made = await http.post("/api/races", headers={"host": host, "origin": origin})
    assert made.status_code == 201
    assert made.json()["url"].lower().startswith(f"{origin}/r/")


@pytest.mark.parametrize(
    ("host", "origin"),
    [("cards.example:8443", "https://cards.example"), ("cards.example:443", "https://cards.example:8443")],
)
async def test_another_port_is_another_origin(http, host, origin):
    assert (await http.post("/api/races", headers={"host": host, "origin": origin})).status_code == 403


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://stra%C3%9Fe.example", "https://xn--strae-oqa.example"),
        ("https://BÜCHER.example:443/x", "https://xn--bcher-kva.example"),
        ("https://βόλος.example", "https://xn--nxasmm1c.example"),
        ("https://example.ΒΌΛΟΣ", "https://example.xn--nxasmq6b"),
        ("https://ｂｌｏｇ。example", "https://blog.example"),
        ("https://☃.example", "https://xn--n3h.example"),
        ("http://my_blog:8080", "http://my_blog:8080"),
        ("http://[0:0:0:0:0:0:0:1]:80", "http://[::1]"),
    ],
)
def test_an_allowed_origin_is_spelt_as_a_browser_sends_it(typed, sent):
    assert Settings(allow_origins=(typed,)).allow_origins == (sent,)


@pytest.mark.parametrize("typed", ["https://", "https://a..b", "https://a%20b", "https://*.a", "ftp://a"])
def test_what_is_no_origin_is_refused(typed):
    with pytest.raises(ValueError, match="not a web address"):
        Settings(allow_origins=(typed,))


@pytest.mark.parametrize(
    "origin",
    [
        "http://localhost:8732",
        "http://localhost",
        "http://192.168.1.20",
        "http://[::1]",
        "http://laptop.local",
        "http://blog.example:8080",
        "https://blog.example:8443",
        "https://blog.example",
    ],
)
async def test_a_site_without_its_scheme_gets_the_likely_one(http, origin):
    answer = await http.get("/api/origin", params={"origin": origin.partition("://")[2] + "/post"})
    assert answer.json()["flag"] == f"--allow-origin {origin}"
