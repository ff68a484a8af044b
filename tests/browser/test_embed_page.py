"""`/embed`: the snippet does on the owner's page what the page said it would."""

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.elsewhere import framed, open_site
from tests.browser.visitor import Visitor
from tests.processes import Server

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
async def site(redis_url, tmp_path_factory):
    async with open_site() as site:
        flags = ["--no-limits", "--allow-origin", site.origin]
        async with Server(*flags, redis=redis_url, data=tmp_path_factory.mktemp("data")) as site.server:
            yield site


async def snippet_for(page, **menus):
    for name, value in menus.items():
        await page.locator(f"[name={name}]").select_option(value)
    return await page.locator("[name=snippet]").input_value()


async def test_a_typed_address_gets_the_flag_for_what_the_browser_will_send(site, visit):
    page = (await visit()).page
    await page.goto(f"{site.server.url}/embed")
    origins = {
        "localhost:8732": "http://localhost:8732",
        "192.168.1.5/blog": "http://192.168.1.5",
        "[::1]:3000": "http://[::1]:3000",
        "localhost:443": "https://localhost",
        "https://localhost:8732": "https://localhost:8732",
        "blog.example:8443": "https://blog.example:8443",
        "blog.example:80": "http://blog.example",
        "straße.example/a:1": "https://xn--strae-oqa.example",
    }
    for typed, origin in origins.items():
        await page.locator("[name=site]").fill(typed)
        await expect(page.locator(".verdict code")).to_have_text(f"--allow-origin {origin}")
    await page.locator("[name=site]").fill(site.origin.removeprefix("http://"))
    await expect(page.locator(".verdict")).to_have_text(f"{site.origin} may embed this server.")


@pytest.mark.parametrize(("path", "links"), [("/", "page"), ("/post", "page"), ("/", "server")])
async def test_an_iframes_invitations_lead_where_the_owner_chose(site, visit, path, links):
    race = await create_race(site.server.url)
    visitor = await visit()
    page, ada = visitor.page, framed(visitor)
    await page.goto(f"{site.server.url}/embed")
    await snippet_for(page, show="race")
    await page.locator("[name=race]").fill(race.code)
    url = site.serve(path, "<!doctype html>" + await snippet_for(page, way="iframe", links=links))
    await page.goto(url)
    await ada.page.get_by_label("Your name").press("Enter")
    invitation = f"{url}?lucie=r/{race.code}" if links == "page" else race.url
    await expect(ada.page.get_by_label("Invitation link")).to_have_value(invitation)


async def test_an_iframe_for_an_inner_page_never_invites_to_the_front_page(site, visit):
    page = (await visit()).page
    await page.goto(f"{site.server.url}/embed")
    assert "links=page" in await snippet_for(page, way="iframe")
    for inner in ("blog.example/post", "blog.example/?p=7"):
        await page.locator("[name=site]").fill(inner)
        assert "links=" not in await snippet_for(page)


@pytest.mark.parametrize(
    ("menus", "language"),
    [({}, "fr"), ({"lang": ""}, "en"), ({"lang": "", "way": "iframe"}, "fr")],
    ids=["as it opens", "automatic script", "automatic iframe"],
)
async def test_a_french_owners_preview_has_the_snippets_language(site, browser, menus, language):
    label = {"en": "Play", "fr": "Jouer"}[language]
    async with await browser.new_context(locale="fr-FR") as context:
        owner = Visitor(await context.new_page())
        await owner.page.goto(f"{site.server.url}/embed")
        snippet = await snippet_for(owner.page, **menus)
        await expect(framed(owner).page.locator(".primary")).to_have_text(label)
        await owner.page.goto(site.serve("/pasted", f"<!doctype html>{snippet}"))
        await expect((framed(owner) if "way" in menus else owner).page.locator(".primary")).to_have_text(
            label
        )


async def test_a_pasted_link_gives_the_snippet_for_a_club_a_round_or_a_projector(site, visit):
    page, url = (await visit()).page, site.server.url
    await page.goto(f"{url}/embed")
    assert "<lucie-race clubhouse>" in await snippet_for(page, show="clubhouse")
    for link in (f"{url}/club/a%20b", f"{url}/daily?club=a+b", f"{site.origin}/?lucie=club/a%2520b", "a b"):
        await page.locator("[name=club]").fill(link)
        assert '<lucie-race clubhouse club="a b">' in await snippet_for(page), link
    await page.locator("[name=club]").blur()
    await expect(page.frame_locator("iframe").locator("h1")).to_have_text("a b")

    await snippet_for(page, show="round")
    await expect(page.locator("[data-action=copy]")).to_be_disabled()
    await page.locator("[name=race]").fill(f"{url}/round/ABCDE23456")
    assert '<lucie-race round="ABCDE23456">' in await snippet_for(page)
    await snippet_for(page, show="race")
    await page.locator("[name=projector]").check()
    assert '<lucie-race race="ABCDE23456" projector>' in await snippet_for(page)


async def test_only_choices_that_take_effect_can_be_made(site, visit):
    page = (await visit()).page
    await page.goto(f"{site.server.url}/embed")
    locked, signed = page.locator("[name=locked]"), page.locator("[name=signed]")
    await snippet_for(page, show="daily")
    await locked.check()
    assert "<lucie-race>" in await snippet_for(page, show="start")
    await expect(locked).to_be_disabled()
    await expect(locked).not_to_be_checked()
    await expect(page.frame_locator("iframe").locator("[data-action=create]")).to_be_visible()

    await expect(signed).to_be_hidden()
    await page.locator("[name=site-key]").fill("gazette")
    await expect(signed).to_be_visible()


async def test_the_page_says_which_form_to_choose(site, visit):
    page = (await visit()).page
    await page.goto(f"{site.server.url}/embed")
    await expect(page.get_by_text("Choose scripts if your site allows them.")).to_be_visible()
    await snippet_for(page, way="iframe")
    await expect(page.get_by_text("Safari forgets")).to_be_visible()
