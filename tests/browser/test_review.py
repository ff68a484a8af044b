"""What the review says about a game is true, and can be read."""

import re
from random import Random

from playwright.async_api import expect

from lucie.engine import Game
from lucie_protocol.messages import Resign
from tests.browser.test_table import FLAWS
from tests.browser.visitor import SIZES
from tests.racing import QUICK_WIN, Table, reach
from tests.solver.test_mistakes import tapped

FRENCH = "Object.defineProperty(navigator, 'languages', { value: ['fr'] })"
CUT_OFF = (
    "(all) => all.filter((el) => el.scrollWidth > el.clientWidth || el.scrollHeight > el.clientHeight + 1)"
)


def careless(seed, dice):
    """A whole game that takes each card home when it can, and otherwise plays by chance."""
    game, random, moves = Game(seed), Random(dice), []
    while legal := game.board.card_moves() or game.legal_moves():
        moves.append(legal[0] if legal[0].startswith("home") else random.choice(legal))
        game.play(moves[-1])
    return moves


async def reviewed(server, visitor, seed, moves, name="Ada", resign=False, **options):
    """Play a game, and open its review in the visitor's browser."""
    async with Table(server.url, seed=seed, **options) as table:
        (player,) = await table.start(name)
        if moves:
            await player.play(*moves)
        if resign:
            await player.send(Resign())
        await reach("finished", player)
    await visitor.page.goto(f"{server.url}/r/{table.code}")
    await visitor.press("review")
    return visitor.page.locator(".note")


async def test_a_line_that_ends_below_the_game_says_that_the_redeal_was_lucky(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "15", careless("15", 2))
    await expect(note).to_contain_text(
        "Best play brings 22 cards home. This game reached 36 by a lucky redeal."
    )

    note = await reviewed(server, ada, "4", careless("4", 434))
    await ada.press("mistake", "mistake", "mistake")
    await expect(note).to_contain_text("This game reached 47 by a lucky redeal.")
    await expect(ada.action("line")).to_have_text("Watch the other line")
    await ada.press("line")
    await expect(ada.page.get_by_role("heading").first).to_have_text("The other line")
    await ada.page.keyboard.press("End")
    await expect(note).to_contain_text("It ends with 33 of 52 home. This game reached 47 by a lucky redeal.")


async def test_a_mistake_that_was_taken_back_is_marked_and_not_counted(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "4", [*QUICK_WIN[:4], "build TD", "undo", *QUICK_WIN[4:]], undo=True)
    await expect(ada.page.get_by_role("heading").last).to_have_text("No mistakes")
    await expect(ada.page.locator(".remark")).to_have_text("1 taken back")
    await ada.press("mistake")
    await expect(note).to_contain_text("Taken back, so it does not count.")


async def test_the_costliest_mistake_is_the_turning_point(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "1009", tapped(1009, "2C 9D 8S 6C QD JD QS JH"), resign=True)
    await expect(ada.page.locator(".mistakes h3")).to_have_text("3 mistakes")
    for size in SIZES:
        await ada.resize(*size)
        await ada.press("turning-point")
        await expect(note).to_contain_text(re.compile("^6♣.* on 7♣.*: 18 cards fewer"))
        await ada.press("mistake")
        await expect(note).to_contain_text("2 cards fewer")


async def test_a_second_try_from_the_start_opens_a_mistake_that_counted(server, visit):
    ada = await visit()
    moves = [*QUICK_WIN[:4], "build TD", "undo", "build TD"]
    await reviewed(server, ada, "4", moves, resign=True, undo=True)
    await ada.press("again")
    await expect(ada.page.locator(".again header")).to_contain_text("After move 6,")


async def test_resigning_a_game_that_could_be_won_says_so_and_shows_the_way_on(server, visit):
    ada = await visit()
    note = await reviewed(server, ada, "4", QUICK_WIN[:4], resign=True)
    verdict = "Resigned, but the game could still be won"
    await expect(ada.page.get_by_role("heading").last).to_have_text(verdict)
    await ada.press("mistake")
    await expect(note).to_contain_text(verdict)
    await expect(ada.page.locator("[data-point=good]")).to_have_count(1)
    await ada.press("line")
    await expect(ada.page.get_by_role("heading").first).to_have_text("The way on")
    await ada.page.keyboard.press("End")
    await expect(ada.gauge("home")).to_have_text("52/52")


async def test_the_review_of_todays_daily_says_that_it_stops_at_the_layouts_reached(server, visit):
    ada = await visit()
    await ada.page.goto(f"{server.url}/daily")
    async with ada.page.expect_response("**/api/races/*/review/*") as answer:
        await ada.press("start", "resign", "confirm", "review")
    # Some dailies are won in their first layout, and then nothing is left to hide.
    home = (await (await answer.value).json())["best"]["home"]
    said = f"Best play brings {home} cards home by the end of layout 1. Later layouts stay hidden while"
    await expect(ada.page.locator(".note")).to_contain_text("Best play wins" if home == 52 else said)


async def test_the_better_card_is_not_painted_as_the_bad_one_that_covers_it(server, visit):
    ada = await visit()
    await reviewed(server, ada, "25", ["home AS", "build 6H", "build 9D"], resign=True)
    await ada.press("mistake")
    better, bad = (ada.page.get_by_label(f"{rank} of diamonds") for rank in (10, 9))
    await expect(better).to_have_attribute("data-point", "good")
    await expect(bad).to_have_attribute("data-point", "bad")
    paint = "(card) => getComputedStyle(card.querySelector('.face')).boxShadow"
    assert await better.evaluate(paint) != await bad.evaluate(paint)


async def test_a_long_name_and_the_longest_french_notes_fit_every_screen(server, visit):
    ada = await visit()
    await ada.page.add_init_script(FRENCH)
    await reviewed(server, ada, "4", careless("4", 434), name="Marie-Madeleine Wiśniews")
    await ada.press("mistake", "mistake", "mistake")
    for size in SIZES:
        await ada.resize(*size)
        assert await ada.page.evaluate(FLAWS) == [], size
        assert await ada.page.locator(".review header h2, .note").evaluate_all(CUT_OFF) == [], size
