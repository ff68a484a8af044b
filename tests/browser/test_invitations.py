"""An embed's links: what they hold, and what a friend sees who opens one."""

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.elsewhere import framed
from tests.browser.gazette import embed

PRIVATE = "?login_token=SECRET#access_token=SECRET"
ARTICLE = '<h1 id="top">Title</h1><div style="height: 1500px"></div>'


def element(site, attributes="", before=""):
    script = f'<script type="module" src="{site.server.url}/lucie.js"></script>'
    return site.serve("/post", f"<!doctype html>{script}{before}<lucie-race {attributes}></lucie-race>")


async def invitation_of(host):
    await host.press("create", "now")
    return await host.page.get_by_label("Invitation link").input_value()


@pytest.mark.parametrize("way", ["script", "iframe"])
async def test_a_pages_query_and_fragment_reach_neither_a_friend_nor_the_server(gazette, visit, way):
    tab, sent = await visit(), []
    tab.page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    url = element(gazette) if way == "script" else gazette.frame()
    await tab.page.goto(url + PRIVATE)
    async with tab.page.expect_request(lambda request: "/api/qr" in request.url):
        link = await invitation_of(tab if way == "script" else framed(tab))
    assert link[:-10] == (f"{url}?lucie=r/" if way == "script" else f"{gazette.server.url}/r/")
    assert not [one for one in sent if one.startswith(gazette.server.url) and "SECRET" in one]


async def test_links_that_the_owner_gives_are_kept_whole(gazette, visit):
    tab = await visit()
    await tab.page.goto(element(gazette, 'links="/?p=7#tab=2"') + PRIVATE)
    link = await invitation_of(tab)
    assert link.startswith(f"{gazette.origin}/?p=7&lucie=r/")
    assert link.endswith("#tab=2")


@pytest.mark.parametrize(("path", "links"), [("/", ""), ("/index.php", ""), ("/", "&links=page")])
async def test_a_frame_on_a_page_that_its_query_names_invites_to_the_server(gazette, visit, path, links):
    tab, race = await visit(), await create_race(gazette.server.url)
    await tab.page.goto(gazette.frame(f"name=Ada{links}", path=path) + f"?p=7&lucie=r/{race.code}")
    await expect(framed(tab).page.get_by_label("Invitation link")).to_have_value(race.url)


async def test_a_frames_invitation_opens_again_after_leaving(gazette, visit):
    tab, race = await visit(), await create_race(gazette.server.url)
    ada, link = framed(tab), f"{gazette.frame()}?lucie=r/{race.code}"
    await tab.page.goto(link)
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("join", "leave")
    await expect(ada.action("create")).to_be_visible()
    await tab.page.goto(link)
    await expect(ada.page.locator("lucie-race")).to_have_attribute("race", race.code)

    # A race of her own outlasts a reload, and gives way when she comes by the link from elsewhere.
    await ada.press("leave")
    own = await invitation_of(ada)
    await tab.page.reload()
    await expect(ada.page.get_by_label("Invitation link")).to_have_value(own)
    await tab.page.goto(gazette.serve("/chat", "A chat"))
    await tab.page.goto(link)
    await expect(ada.page.locator("lucie-race")).to_have_attribute("race", race.code)


@pytest.mark.parametrize("anchor", ["", "#top"])
@pytest.mark.parametrize("way", ["script", "iframe"])
async def test_an_invitation_scrolls_a_long_article_to_the_game(gazette, visit, way, anchor):
    tab, race = await visit(), await create_race(gazette.server.url)
    url = element(gazette, before=ARTICLE) if way == "script" else gazette.frame(before=ARTICLE)
    friend = tab if way == "script" else framed(tab)
    await tab.page.goto(url)
    await expect(friend.action("create")).to_be_visible()
    assert await tab.page.evaluate("scrollY") == 0
    await tab.page.goto(f"{url}?lucie=r/{race.code}{anchor}")
    await expect(friend.action("join")).to_be_visible()
    await expect(tab.page.locator("lucie-race, iframe")).to_be_in_viewport(ratio=0.95)


async def test_a_locked_element_says_why_a_link_does_not_open_and_leads_to_it(gazette, visit):
    tab, race = await visit(), await create_race(gazette.server.url)
    why = tab.page.get_by_text("cannot open your link")
    await embed(tab, gazette, f"?lucie=r/{race.code}", daily="", locked="")
    await expect(why).to_be_visible()
    await expect(tab.action("start")).to_be_visible()
    async with tab.page.expect_popup() as opened:
        await tab.press("own-tab")
    await expect(await opened.value).to_have_url(race.url)
    await tab.press("dismiss")
    await expect(why).to_have_count(0)

    await embed(tab, gazette, "?lucie=daily%3Fdate=2027-03-01", daily="", locked="")
    await expect(why).to_be_visible()
    await tab.page.get_by_text("How to play").click()
    await expect(why).to_have_count(0)
    await embed(tab, gazette, "?lucie=daily", daily="", locked="")
    await expect(tab.action("start")).to_be_visible()
    await expect(why).to_have_count(0)
