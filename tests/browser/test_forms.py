"""Names, codes, links and seeds as people type them."""

from playwright.async_api import expect

from lucie_protocol import create_race
from lucie_protocol.messages import Resign
from tests.browser.test_review import FRENCH
from tests.racing import Table, reach

STORED = "JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith('lucie player'))[1])"


async def a_challenge(server):
    async with Table(server.url) as table:
        (ben,) = await table.start("Ben")
        await ben.send(Resign())
        await reach("finished", ben)
    return f"{server.url}/c/{table.code}/{ben.me.id}"


async def known_as(visitor, server, name):
    """Start a race under a name and open a challenge, which has a name field. Returns the player's header."""
    await visitor.invite(server.url, name)
    await visitor.page.goto(await a_challenge(server))
    return {"authorization": f"Bearer {(await visitor.page.evaluate(STORED))['token']}"}


async def expect_refused(visitor, name, words):
    """The field is marked, and the sentence stands just under it, in sight."""
    field = visitor.page.locator(f"input[name={name}]")
    await expect(field).to_have_accessible_description(words)
    await expect(field).to_have_attribute("aria-invalid", "true")
    problem = visitor.page.get_by_role("alert").filter(has_text=words)
    await expect(problem).to_be_in_viewport()
    above, below = await field.bounding_box(), await problem.bounding_box()
    assert 0 <= below["y"] - above["y"] - above["height"] < 20


async def test_an_empty_field_keeps_the_name_and_a_change_says_what_it_does(server, visit):
    ada = await visit()
    await known_as(ada, server, "Ada")
    field, challenge = ada.page.get_by_label("Your name"), ada.page.url
    seated = ada.page.locator(".lane[data-you] .name")
    await field.fill("")
    await expect(field).to_have_attribute("placeholder", "Ada")
    await ada.press("accept")
    await expect(seated).to_have_text(["Ada"])

    await ada.page.goto(challenge)
    await field.fill("Cleo")
    await expect(ada.page.get_by_text("This renames Ada, also on past leaderboards.")).to_be_visible()
    await ada.press("accept")
    await expect(seated).to_have_text(["Cleo"])


async def test_the_field_follows_a_rename_or_a_deletion_on_another_device(server, visit):
    ada = await visit()
    me, field = f"{server.url}/api/me", ada.page.get_by_label("Your name")
    headers = await known_as(ada, server, "Ada")
    challenge = ada.page.url
    await ada.page.request.patch(me, headers=headers, data={"name": "Bea"})
    await ada.page.reload()
    await expect(field).to_have_value("Bea")
    # A field that was left alone must not bring an old name back.
    await ada.page.request.patch(me, headers=headers, data={"name": "Cleo"})
    await ada.press("accept")
    await expect(ada.page.locator(".lane[data-you] .name")).to_have_text(["Cleo"])
    await ada.page.request.delete(me, headers=headers)
    await ada.page.goto(challenge)
    await expect(field).to_have_value("")


async def test_a_long_name_or_seed_is_refused_in_french_beside_its_field(server, visit):
    ada = await visit()
    await ada.page.add_init_script(FRENCH)
    await ada.page.goto(server.url)
    name, seed = ada.page.locator("[name=name]"), ada.page.locator("[name=seed]")
    long_seed = "Une graine compte de 1 à 64 caractères."
    await ada.press("create")
    await name.fill("x" * 27)
    await ada.press("now")
    await expect_refused(ada, "name", "Un nom compte au plus 24 caractères. Celui-ci en a 27.")
    await name.fill("Ada")
    await expect(name).not_to_have_attribute("aria-invalid", "true")

    await ada.page.locator("summary").click()
    await ada.page.locator("[name=title]").fill("x" * 61)
    await ada.page.locator("summary").click()
    await ada.press("now")
    await expect_refused(ada, "title", "Un titre compte au plus 60 caractères. Celui-ci en a 61.")
    await ada.page.locator("[name=title]").fill("")
    await ada.press("now")

    await ada.page.locator(".lobby summary", has_text="Options").click()
    # At the lower edge of the screen, the field has no room under it.
    await seed.evaluate("(field) => field.scrollIntoView({ block: 'end' })")
    await seed.fill("x" * 65)
    await expect_refused(ada, "seed", long_seed)

    await ada.page.goto(f"{server.url}/practice")
    await ada.press("deal")
    await seed.fill("x" * 65)
    await ada.press("confirm")
    await expect_refused(ada, "seed", long_seed)


async def test_a_wrong_code_is_told_its_fault_and_a_pasted_one_works(server, visit):
    ada, race = await visit(), await create_race(server.url)
    await ada.page.goto(server.url)
    await ada.press("code")
    for typed, fault in [
        ("ABCDE 2345O", "Check the “O”"),
        ("ABCDE 2345", "This one has 9."),
        (f"«{race.code.lower()}».", None),
    ]:
        await ada.page.get_by_label("code or a link").fill(typed)
        await ada.press("join")
        if fault:
            await expect(ada.page.get_by_text(fault)).to_be_visible()
    await expect(ada.page).to_have_url(race.url)


async def test_a_mistyped_link_names_the_cause_and_can_be_corrected_where_it_leads(server, visit):
    ada, race, challenge = await visit(), await create_race(server.url), await a_challenge(server)
    field = ada.page.get_by_label("Code or link")
    for wrong, fault, right in [
        (f"{server.url}/r/WRONG", "This one has 5.", race.url),
        (f"{server.url}/r/{race.code[:9]}0", "Check the “0”", race.url),
        (f"{server.url}/r/2222222222", "mistyped, or have expired", race.url),
        (challenge[:-3], "cut short or mistyped", challenge),
    ]:
        await ada.page.goto(wrong)
        await expect(ada.page.get_by_role("alert")).to_contain_text(fault)
        assert wrong.endswith(await field.input_value())
        await field.fill(f"({right}).")
        await ada.press("join")
        await expect(ada.page).to_have_url(right)
        await expect(ada.page.get_by_label("Your name")).to_be_visible()
