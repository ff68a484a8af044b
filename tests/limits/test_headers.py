import httpx
import pytest

PAGES = [
    "/",
    "/r/ABCDEFGHJK",
    "/c/ABCDEFGHJK/0",
    "/daily",
    "/learn",
    "/practice",
    "/rules",
    "/guide",
    "/embed",
    "/frame",
    "/nowhere",
]


@pytest.fixture(scope="module")
async def browser(guarded):
    async with httpx.AsyncClient(base_url=guarded.url, headers={"accept": "text/html"}) as http:
        yield http


@pytest.mark.parametrize("path", PAGES)
async def test_a_page_runs_only_its_own_code_and_is_framed_by_no_other_site(browser, path):
    headers = (await browser.get(path)).headers
    assert headers["content-type"] == "text/html; charset=utf-8"
    assert set(headers["content-security-policy"].split("; ")) - {"manifest-src 'self' data:"} == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'self'",
    }


@pytest.mark.parametrize("path", [*PAGES, "/lucie.js", "/manifest.webmanifest", "/api/me", "/healthz"])
async def test_no_answer_is_sniffed_leaks_its_address_or_sets_a_cookie(browser, path):
    headers = (await browser.get(path)).headers
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "same-origin")
    assert not {"server", "set-cookie"} & set(headers)


async def test_a_token_is_never_cached(browser):
    assert (await browser.post("/api/players", json={"name": "Ada"})).headers["cache-control"] == "no-store"
