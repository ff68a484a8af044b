from playwright.async_api import expect

from lucie_protocol import create_race
from tests.processes import ROOT


async def follow_hints(visitor):
    """Finish a lesson by doing what its hints say."""
    reply = visitor.page.locator(".reply")
    await expect(visitor.action("hint")).to_be_visible()
    while await visitor.action("hint").count():
        await visitor.press("hint")
        hint = await reply.text_content()
        if "Redeal" in hint:
            await visitor.play("redeal")
            continue
        word = next(word for word in hint.split() if "\ufe0e" in word).rstrip(".\ufe0e")
        card = word[:-1].replace("10", "T") + "CDHS"["♣♦♥♠".index(word[-1])]
        await visitor.play(f"{'merci' if 'Merci' in hint else 'tap'} {card}")
    await expect(reply).to_contain_text("Well played")


async def test_five_lessons_explain_each_slip_pass_axe_and_lead_to_a_full_deal(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/learn")
    await ada.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    for slip, reason, moves in [
        ("home 2S", "only its own suit", "0"),
        ("build JH", "is trapped", "1"),
        ("build KS", "no card may fill an empty fan", "0"),
        ("merci TH", "The merci is spent", "1"),
        ("build 9H", "Hold a card", "0"),
    ]:
        await ada.play(slip)
        await expect(ada.page.locator(".reply")).to_contain_text(reason)
        await expect(ada.gauge("moves")).to_have_text(moves)
        assert (await ada.page.evaluate("axe.run('lucie-race', {preload: false})"))["violations"] == []
        await ada.press("reset")
        await expect(ada.gauge("moves")).to_have_text("0")
        await follow_hints(ada)
        await ada.press("next")
    await expect(ada.page).to_have_url(f"{server.url}/practice")


async def test_dragging_a_card_to_an_empty_place_is_explained(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/learn")
    await ada.press("lesson-3")
    for card, reason in [("KS", "no card may fill an empty fan"), ("JD", "cannot go there")]:
        await ada.card(card).hover()
        await ada.page.mouse.down()
        await ada.page.mouse.move(180, 340, steps=3)
        await ada.page.mouse.up()
        await expect(ada.page.locator(".reply")).to_contain_text(reason)
    await expect(ada.gauge("moves")).to_have_text("0")


async def test_a_learner_keeps_the_seat_and_is_taken_to_the_table_at_the_start(server, visit):
    ada, bob = await visit(), await visit()
    race = await create_race(server.url, seed="12", countdown=0)
    await ada.join(race.url, "Ada")
    await bob.join(race.url, "Bob")
    row = ada.page.locator(".players li", has_text="Bob")
    for action, state in [("learn", "In a lesson"), ("leave", "Not ready"), ("learn", "In a lesson")]:
        await bob.press(action)
        await expect(row).to_contain_text(state)
    await ada.press("start")
    await expect(bob.page.locator(".play [data-card=AS]")).to_be_attached()
    assert await bob.fans() == await ada.fans()


async def test_a_reload_keeps_the_lessons_that_were_passed_and_goes_on_from_there(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/learn")
    for lesson in ("lesson-1", "lesson-3"):
        await ada.press(lesson)
        await follow_hints(ada)
    await ada.page.reload()
    await expect(ada.page.locator("[data-passed]")).to_have_text(["1", "3"])
    await expect(ada.action("lesson-4")).to_have_attribute("aria-current", "step")
    await ada.press("lesson-2")
    await ada.page.reload()
    await expect(ada.action("lesson-2")).to_have_attribute("aria-current", "step")
