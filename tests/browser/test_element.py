"""The element and the frame on someone else's page."""

import pytest
from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.elsewhere import framed, open_site
from tests.processes import ROOT, Server

HOSTILE = """
* { color: red !important; font: italic 40px/3 serif !important; letter-spacing: 9px !important;
    text-transform: uppercase !important; direction: rtl !important; text-indent: 50px !important;
    white-space: pre !important; box-sizing: content-box }
button, div, p, input { display: none !important }
body { margin: 0 } header { height: 900px } aside { display: flex; width: 320px }
lucie-race { --lucie-accent: rgb(1, 2, 3) } lucie-race::part(panel) { border-radius: 3px }
"""


@pytest.fixture(scope="module")
async def site(redis_url, tmp_path_factory):
    """A second origin, and a server that allows it and sandboxed frames."""
    async with open_site() as site:
        flags = ["--no-limits", "--allow-origin", site.origin, "--allow-origin", "null"]
        async with Server(*flags, redis=redis_url, data=tmp_path_factory.mktemp("data")) as site.server:
            yield site


async def change(element, **attributes):
    script = "(el, all) => Object.entries(all).forEach(([name, value]) => el.setAttribute(name, value))"
    await element.evaluate(script, attributes)


async def test_two_elements_race_without_storage_or_globals_and_leave_when_removed(site, visit):
    race = await create_race(site.server.url, seed="12", countdown=0)
    tags = [
        f'<lucie-race id="{name}" race="{race.code}" name="{name}"></lucie-race>' for name in ("Ada", "Bob")
    ]
    url = site.embed("".join(tags))
    visitor = await visit()
    page = visitor.page
    await page.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new DOMException("blocked") }});
        window.heard = new Set();
        for (const name of ["start", "progress"]) addEventListener(`lucie-${name}`, () => heard.add(name));
        window.before = Object.keys(window);
    """)
    await page.goto(url)
    await expect(page.locator("#Ada .players .name")).to_have_count(2)
    await visitor.press("start")
    await page.locator("#Bob [data-card=QC]").click()
    await expect(page.locator("#Bob [data-gauge=moves]")).to_have_text("4")
    await expect(page.locator("#Ada .lane .home")).to_have_text(["3", "3"])
    assert await page.evaluate("[...heard].sort()") == ["progress", "start"]
    assert await page.evaluate("Object.keys(window).filter((name) => !before.includes(name))") == ["before"]

    await page.locator("#Bob").evaluate("(element) => element.remove()")
    await expect(visitor.lane("Bob")).to_contain_text("Offline")
    await page.locator("#Ada").evaluate("(element) => element.removeAttribute('race')")
    await expect(page.locator("#Ada [data-action=profile]")).to_have_text("Ada")
    assert page.url == url


async def test_a_narrow_column_amid_hostile_css_plays_and_takes_no_focus_or_scroll(site, visit):
    race = await create_race(site.server.url, seed="12", countdown=0, auto_start=1)
    tag = f'<lucie-race race="{race.code}" name="Ada" theme="dark"></lucie-race>'
    visitor = await visit()
    page, element = visitor.page, visitor.page.locator("lucie-race")
    await page.goto(site.embed(f"<header></header><aside>{tag}</aside>", HOSTILE))
    await expect(visitor.action("start")).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(page.locator(".panel").first).to_have_css("border-radius", "3px")
    untouched = {"font-size": "16px", "font-style": "normal", "letter-spacing": "normal", "direction": "ltr"}
    for name, value in (untouched | {"text-transform": "none", "color-scheme": "dark"}).items():
        await expect(page.locator(".lobby")).to_have_css(name, value)
    await visitor.action("ready").dispatch_event("click")
    await expect(visitor.card("QC").locator(".bust use")).to_be_visible()
    await visitor.settle()
    assert await page.evaluate("[scrollY, document.activeElement.localName]") == [0, "body"]

    box = await element.bounding_box()
    assert (box["width"], box["height"]) == (320, 640)
    edges = "(all) => all.map((el) => el.getBoundingClientRect()).flatMap((box) => [box.left, box.right])"
    assert all(0 <= x - box["x"] <= 320 for x in await page.locator("[data-card]").evaluate_all(edges))
    await visitor.play("build QC")
    await expect(visitor.gauge("moves")).to_have_text("4")
    await page.locator("aside").evaluate("(column) => { column.style.height = '480px' }")
    await expect(page.locator(".play")).to_have_css("height", "480px")


async def test_invitations_and_challenges_lead_back_to_their_element_and_a_reload_resumes(site, visit):
    tags = '<lucie-race daily></lucie-race><lucie-race id="race"></lucie-race>'
    url = site.embed(f'<link rel="canonical" href="/post?p=7">{tags}') + "?p=7"
    ada, bob = await visit(), await visit()
    await ada.page.goto(url)
    await ada.press("create", "now")
    link = await ada.page.get_by_label("Invitation link").input_value()
    assert link.startswith(f"{url}&lucie=r/")
    await ada.page.reload()
    await expect(ada.page.get_by_label("Invitation link")).to_have_value(link)
    assert ada.page.url == url

    await bob.page.goto(link)
    await bob.page.locator("#race [data-action=watch]").click()
    await expect(bob.page.locator("#race .players .name")).to_have_count(1)
    await expect(bob.page.locator(".daily")).to_be_visible()

    race = await create_race(site.server.url, seed="12", countdown=0)
    await change(ada.page.locator("#race"), race=race.code)
    await expect(ada.page.locator(".code")).to_contain_text(race.code[:5])
    await ada.page.locator("#race [data-action=start]").click()
    await ada.press("resign", "confirm", "challenge", "named")
    challenge = await ada.page.get_by_label("Challenge link").input_value()
    assert challenge.startswith(f"{url}&lucie=c/{race.code}/")
    await bob.page.goto(challenge)
    await expect(bob.action("accept")).to_be_visible()


async def test_the_dailys_links_lead_to_the_page_or_else_to_the_public_address(launch, site, visit):
    server = await launch("--allow-origin", site.origin, "--public-url", "https://cards.example")
    script = f'<script type="module" src="{server.url}/lucie.js"></script>'
    url = site.serve("/club", f"<!doctype html>{script}<lucie-race daily></lucie-race>")
    ada = await visit()
    await ada.page.goto(url)
    await ada.press("new-club")
    await ada.page.get_by_label("Club name").fill("Office")
    await ada.press("make")
    link = await ada.page.get_by_label("Invitation link").input_value()
    assert link.startswith(f"{url}?lucie=club/")
    await ada.page.goto(link)
    await ada.press("daily")
    await expect(ada.page.locator("[data-action=club][aria-pressed=true]")).to_have_text("Office")
    await ada.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await ada.press("start", "resign", "confirm", "share")
    await expect(ada.notice).to_have_text("Result copied.")
    assert (await ada.page.evaluate("navigator.clipboard.readText()")).endswith(f"\n{url}?lucie=daily")

    await change(ada.page.locator("lucie-race"), links="server", profile="")
    await ada.press("carry")
    secret = await ada.page.get_by_label("Your secret link").input_value()
    assert secret.startswith("https://cards.example/daily#player=")
    await ada.press("cancel", "daily", "invite")
    club = await ada.page.get_by_label("Invitation link").input_value()
    assert club.startswith("https://cards.example/club/")


async def test_the_cards_letters_follow_a_change_of_language(site, visit):
    visitor = await visit()
    await visitor.page.goto(site.embed('<lucie-race practice seed="12"></lucie-race>'))
    letter = visitor.card("QH").locator("b").first
    await expect(letter).to_have_text("Q")
    await change(visitor.page.locator("lucie-race"), lang="fr")
    await expect(letter).to_have_text("D")


async def test_french_follows_the_page_then_the_element_and_at_home_the_browser(site, visit):
    visitor = await visit()
    page = visitor.page
    await page.goto(site.embed("<lucie-race></lucie-race>", lang="fr-CA"))
    await expect(visitor.action("create")).to_have_text("Course entre amis")
    await visitor.press("daily")
    await expect(visitor.action("start")).to_have_text("Jouer la donne du jour")
    await change(page.locator("lucie-race"), lang="en")
    await expect(visitor.action("start")).to_contain_text("Play today")

    await page.add_init_script("Object.defineProperty(navigator, 'languages', {value: ['nl', 'fr', 'en']})")
    await page.goto(site.server.url)
    await expect(visitor.action("create")).to_have_text("Course entre amis")


async def test_a_refused_site_is_told_the_flag(server, site, visit):
    script = f'<script type="module" src="{server.url}/lucie.js"></script>'
    page = (await visit()).page
    await page.goto(site.serve("/refused", f"<!doctype html>{script}<lucie-race></lucie-race>"))
    await expect(page.get_by_role("alert")).to_contain_text(f"--allow-origin {site.origin}")


@pytest.mark.parametrize("kind", ["plain", "iframe"])
async def test_an_example_invites_to_its_own_page_and_hears_the_finish(kind, site, visit):
    source = (ROOT / "examples" / kind / "index.html").read_text()
    url = site.serve("/", source.replace("http://127.0.0.1:8000", site.server.url))
    race = await create_race(site.server.url, seed="12", countdown=0)
    visitor = await visit()
    await visitor.page.goto(f"{url}?lucie=r/{race.code}")
    ada = framed(visitor) if kind == "iframe" else visitor
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("join")
    await expect(ada.page.get_by_label("Invitation link")).to_have_value(f"{url}?lucie=r/{race.code}")
    await ada.press("start", "resign", "confirm")
    await expect(visitor.page.locator("output")).to_have_text("First: Ada")


async def test_a_frame_that_may_only_run_scripts_plays_and_posts_its_events(site, visit):
    race = await create_race(site.server.url, seed="12", countdown=0)
    address = f"{site.server.url}/frame?race={race.code}&watch=false"
    listener = "<script>addEventListener('message', ({data}) => { document.title = data.type })</script>"
    frame = f'<iframe sandbox="allow-scripts" src="{address}" width="320" height="600"></iframe>'
    visitor = await visit(locale="fr")
    await visitor.page.goto(site.serve("/sandbox", f"<!doctype html>{listener}{frame}"))
    ada = framed(visitor)
    await ada.page.get_by_label("Votre nom").press("Enter")
    await expect(ada.page.locator("input[readonly]")).to_have_value(race.url)
    await ada.press("start")
    await ada.play("build QC")
    await expect(visitor.page).to_have_title("lucie-progress")


async def test_an_owner_picks_options_sees_them_learns_the_flag_and_the_snippet_works(site, visit):
    visitor = await visit()
    page = visitor.page
    await page.goto(f"{site.server.url}/embed")
    await page.locator("[name=show]").select_option("daily")
    await page.locator("[name=lang]").select_option("fr")
    await expect(framed(visitor).action("start")).to_have_text("Jouer la donne du jour")
    answers = {
        " Blog.Example/post ": "--allow-origin https://blog.example",
        "not an address": "Type an address such as",
        site.origin: "may embed",
    }
    for typed, answer in answers.items():
        await page.locator("[name=site]").fill(typed)
        await expect(page.locator(".verdict")).to_contain_text(answer)
    script = await page.locator("[name=snippet]").input_value()
    await page.locator("[name=way]").select_option("iframe")
    frame = await page.locator("[name=snippet]").input_value()
    await page.goto(site.serve("/pasted", f"<!doctype html>{script}{frame}"))
    for view in (visitor, framed(visitor)):
        await expect(view.action("start")).to_have_text("Jouer la donne du jour")
