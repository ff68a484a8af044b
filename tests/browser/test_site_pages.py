"""A signed reader in an iframe, in `/embed`'s snippets, and on the example site."""

import asyncio
import sys

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.elsewhere import framed
from tests.browser.gazette import play_and_resign
from tests.processes import ROOT, Process, free_port
from tests.sites.support import identity

pytestmark = pytest.mark.release

LISTENER = "<script>heard = []; addEventListener('message', ({data}) => heard.push(data))</script>"
POST = "(identity) => frames[0].postMessage({type: 'lucie-identity', identity}, '*')"


async def open_frame(tab, site, query):
    frame = f'<iframe src="{site.server.url}/frame?{query}" width="340" height="600"></iframe>'
    await tab.page.goto(site.serve("/post", LISTENER + frame))
    await tab.page.wait_for_function("heard.some(({type}) => type === 'lucie-ready')")
    return framed(tab)


async def test_a_frame_takes_its_identity_from_the_page_around_it(gazette, visit):
    tab = await visit()
    frame = await open_frame(tab, gazette, "site=members&daily&locked&signed")
    await expect(frame.page.get_by_role("alert")).to_contain_text("Waiting for the site")
    await tab.page.evaluate(POST, identity(aud="members"))
    await expect(frame.page.get_by_text("You play as Ada.")).to_be_visible()
    await expect(frame.action("profile")).to_have_count(0)
    await tab.page.evaluate(POST, "nonsense")
    await tab.page.wait_for_function("heard.some(({detail}) => detail?.reason === 'bad_identity')")
    await tab.page.evaluate(POST, None)
    await expect(frame.page.get_by_text("for readers who are logged in")).to_be_visible()
    gazette.serve("/login", "The login")
    await frame.action("login").click()
    await expect(tab.page).to_have_url(f"{gazette.origin}/login")


async def test_a_frame_takes_no_identity_from_its_address_another_origin_or_another_frame(gazette, visit):
    tab, sign_ins = await visit(), []
    tab.page.on("request", lambda request: request.url.endswith("/players") and sign_ins.append(request))
    frame = await open_frame(tab, gazette, f"site=gazette&daily&identity={identity()}")
    await expect(frame.page.get_by_role("alert")).to_contain_text("must not be put in the frame’s address")

    frame = await open_frame(tab, gazette.other, "site=gazette&daily")
    await tab.page.evaluate(POST, identity())
    await expect(frame.page.get_by_role("alert")).to_contain_text("may not sign readers in")
    await tab.page.wait_for_function("heard.some(({detail}) => detail?.reason === 'bad_identity')")
    assert not sign_ins

    frame = await open_frame(tab, gazette, "site=gazette&daily&signed")
    await tab.page.evaluate("document.body.append(document.createElement('iframe'))")
    await tab.page.frames[2].evaluate(POST.replace("frames", "parent.frames"), identity(name="Sibling"))
    await expect(tab.page.frames[1].get_by_role("alert")).to_contain_text("Waiting for the site")
    assert not sign_ins


@pytest.mark.parametrize("way", ["script", "iframe"])
async def test_the_snippet_for_a_signed_and_locked_daily_works(gazette, visit, way):
    tab = await visit()
    page = tab.page
    await page.goto(f"{gazette.server.url}/embed")
    await page.locator("[name=show]").select_option("daily")
    await page.locator("[name=way]").select_option(way)
    await page.locator("[name=site-key]").fill("gazete")
    await page.locator("[name=locked]").check()
    await expect(page.locator(".problem:visible")).to_contain_text("does not know this site")
    await page.locator("[name=site-key]").fill("gazette")
    await page.locator("[name=signed]").check()
    await expect(framed(tab).page.get_by_role("heading", level=1)).to_have_text("The Gazette #3")
    snippet = await page.locator("[name=snippet]").input_value()
    assert way == "iframe" or len(snippet.splitlines()) == 2
    await page.goto(gazette.serve("/post", snippet.replace("READER_JWT", identity())))
    reader = framed(tab) if way == "iframe" else tab
    await expect(reader.page.get_by_text("You play as Ada.")).to_be_visible()
    await expect(reader.action("new")).to_have_count(0)


async def test_the_example_site_logs_a_reader_in_and_keeps_its_own_table(visit, tmp_path):
    port, lucie_port, tab = free_port(), free_port(), await visit()
    command = [sys.executable, ROOT / "examples/site/run.py", "--port", port, "--lucie-port", lucie_port]
    env = {"XDG_DATA_HOME": tmp_path}
    async with Process(command, ready="running on", env=env) as site, httpx.AsyncClient() as http:
        url = f"http://127.0.0.1:{port}"
        await tab.page.goto(url)
        await tab.press("login")
        await tab.page.get_by_label("Nickname").fill("<b>Ada")
        await tab.page.get_by_role("button", name="Log in").click()
        await expect(tab.page.get_by_text("The Gazette's patience #")).to_be_visible()
        await play_and_resign(tab)
        async with asyncio.timeout(30):
            while 'id="readers"' not in (await http.get(url)).text:
                await asyncio.sleep(0.05)
        assert (await http.post(f"{url}/hooks/lucie", json={"type": "daily.entered"})).status_code == 400
        await tab.page.get_by_role("button", name="Log out").click()
        await expect(tab.action("login")).to_be_visible()
        await expect(tab.page.locator("#readers td")).to_contain_text(["<b>Ada", "1"])
    assert "Traceback" not in site.output
    assert not (tmp_path / "lucie").exists(), "the example must leave the user's own data folder alone"
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"http://127.0.0.1:{lucie_port}/healthz")
