"""Back goes one screen back, a reload stays, and a tap acts on the screen that it was meant for."""

import re
import time

from playwright.async_api import expect

from lucie_protocol import create_race
from tests.browser.test_input import centre


async def steps(visitor):
    return await visitor.page.evaluate("history.length")


async def test_a_double_click_that_meets_a_new_screen_selects_no_text(visit, server):
    ada = await visit()
    await ada.page.goto(f"{server.url}/practice")
    await ada.press("resign", "confirm")
    await expect(ada.action("review")).to_be_enabled()
    # However slow this machine is, the click comes while the screen is new.
    await ada.page.locator(".screen:not(.fresh)").evaluate("(screen) => screen.classList.add('fresh')")
    await ada.page.get_by_role("heading").dblclick()
    assert await ada.page.evaluate("getSelection().toString()") == ""


async def test_back_leaves_a_review_for_its_screen_and_a_reload_stays_in_it(visit, server):
    ada = await visit()
    review, ending = ada.page.locator(".review"), ada.page.locator(".ending")
    await ada.page.goto(server.url)
    await ada.press("practice", "resign", "confirm", "review")
    await expect(review).to_be_visible()
    await ada.page.go_back()
    await expect(ending).to_be_visible()
    await ada.page.go_forward()
    await expect(review).to_be_visible()
    await ada.page.reload()
    await expect(review.get_by_role("heading", level=2)).to_have_text("Your game")
    await ada.press("results")
    await expect(ending).to_be_visible()
    await ada.page.wait_for_url("**/practice")
    await ada.page.go_back()
    await expect(ada.action("create")).to_be_visible()


async def test_a_screen_that_is_chosen_just_after_leaving_a_review_stays(visit, server):
    ada = await visit()
    await ada.page.goto(f"{server.url}/daily")
    await ada.press("start", "resign", "confirm", "review")
    await expect(ada.page.locator(".review")).to_be_visible()
    # The step back is held, as on a busy phone, until the next screen has been chosen.
    await ada.page.evaluate("() => { history.back = () => {} }")
    await ada.press("results", "new")
    await expect(ada.action("create")).to_be_visible()
    await ada.page.evaluate("""() => new Promise((done) => {
        addEventListener("popstate", () => done());
        history.go(-1);
    })""")
    assert await ada.page.evaluate("location.href") == f"{server.url}/"
    await expect(ada.action("create")).to_be_visible()
    await ada.page.go_back()
    await expect(ada.action("review")).to_be_visible()


async def test_back_wins_over_a_screen_that_has_not_opened_yet(visit, server):
    ada = await visit()
    await ada.page.clock.install()
    await ada.page.goto(server.url)
    await ada.press("create")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.action("sunday").click(trial=True)
    # A screen opens on a timer, which a busy phone may run after Back.
    await ada.page.clock.pause_at(time.time() + 600)
    await ada.press("sunday")
    await expect(ada.page).to_have_url(re.compile("/round/"))
    await ada.page.go_back()
    left = await ada.page.locator(".start").element_handle()
    await ada.page.clock.resume()
    await left.wait_for_element_state("hidden")
    await expect(ada.action("create")).to_be_visible()


async def test_a_page_that_spells_the_route_its_own_way_does_not_stop_a_race_from_starting(visit, server):
    ada = await visit()
    await ada.page.goto(server.url)
    await ada.page.evaluate("""addEventListener("lucie-navigate", ({ target, detail }) =>
        target.setAttribute("watch", detail.watch))""")
    await ada.press("play", "skip")
    await expect(ada.card("AS")).to_be_attached()


async def test_a_finished_attempt_and_a_tracked_link_add_no_step_to_go_back_through(visit, server):
    ada = await visit()
    await ada.page.goto(f"{server.url}/rules")
    await ada.page.goto(f"{server.url}/daily?fbclid=x")
    before = await steps(ada)
    async with ada.page.expect_response("**/api/daily/attempts") as made:
        await ada.press("start")
    attempt = await (await made.value).json()
    await ada.press("resign", "confirm")
    await expect(ada.action("share")).to_be_visible()
    assert await steps(ada) == before

    await ada.page.goto(f"{server.url}/learn")
    await ada.page.goto(attempt["url"])
    await expect(ada.action("share")).to_be_visible()
    await ada.page.go_back()
    await expect(ada.page.locator(".lessons")).to_be_visible()


async def test_a_second_tap_does_nothing_on_a_screen_or_dialog_that_has_just_appeared(visit, server):
    race = await create_race(server.url, seed="12", countdown=0)
    ada = await visit()
    # The test holds the page's timers, so "just" lasts however busy the machine is.
    await ada.page.goto(race.url)
    await ada.page.evaluate("""() => {
        const later = setTimeout;
        window.held = [];
        window.setTimeout = (action, ms) => (ms === 400 ? held.push(action) : later(action, ms));
    }""")
    release = "held.splice(0).forEach((action) => action())"
    await ada.press("join")
    await ada.page.mouse.click(*await centre(ada.action("start")))
    await ada.tool("ready").dispatch_event("click")
    await expect(ada.page.locator("[data-state=ready]")).to_have_count(1)
    await ada.page.evaluate(release)
    await ada.press("start")
    await expect(ada.card("AS")).to_be_attached()
    await ada.page.evaluate(release)

    await ada.press("resign")
    await ada.page.mouse.click(*await centre(ada.action("confirm")))
    await ada.page.mouse.click(3, 3)
    await expect(ada.action("confirm")).to_be_visible()
    await ada.page.evaluate(release)
    await ada.press("confirm")
    await expect(ada.page.locator(".results")).to_be_visible()


async def test_the_start_screen_leads_back_to_a_race_until_it_is_over(visit, racing, server):
    ada = await visit()
    await racing(ada)
    await ada.play("build QC")
    await expect(ada.gauge("moves")).to_have_text("4")
    await ada.page.goto(server.url)
    await ada.press("return")
    await expect(ada.gauge("moves")).to_have_text("4")
    await ada.press("resign", "confirm", "new")
    await expect(ada.action("daily")).to_have_text("Play the daily")
    await expect(ada.action("return")).to_have_count(0)
