"""`examples/bot.py`, run as its user runs it."""

import asyncio
import sys

import pytest

from lucie.solver import best_play
from lucie_protocol import create_race
from lucie_protocol.messages import Resign, Start
from tests.processes import ROOT, run
from tests.racing import Table, reach


def bot(link):
    return run(sys.executable, ROOT / "examples/bot.py", link)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("rules", ["merci", "classic"])
async def test_it_wins_a_fair_deal_whose_seed_nobody_knows(server, rules, difficulty):
    async with Table(server.url, seed=None, rules=rules, difficulty=difficulty) as table:
        screen = await table.join("Host", watch=True)
        playing = asyncio.ensure_future(bot(screen.state.url))
        await screen.until(lambda: any(player.ready for player in screen.race.players))
        await screen.send(Start())
        done = await playing
        assert (done.returncode, done.stdout) == (0, "won: 52 cards home\n"), done.stderr
        await reach("finished", screen)
        assert [(player.name, player.home) for player in screen.race.players] == [("Bot", 52)]


async def test_it_joins_late_and_needs_both_redeals_and_the_merci(server):
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        assert (await bot(f"{ada.state.url}/?lang=fr")).stdout == "won: 52 cards home\n"
        await ada.send(Resign())
        await reach("finished", ada)
        assert [(player.place, player.layout) for player in ada.race.players] == [(2, 1), (1, 3)]
        assert (await bot(ada.state.url)).stderr == "The race is over.\n"


@pytest.mark.parametrize("undo", [False, True])
async def test_alone_it_starts_the_race_and_ends_an_unfair_deal_with_what_it_can(server, undo):
    race = await create_race(server.url, seed=1, rules="classic", countdown=0, undo=undo)
    assert (await bot(race.url)).stdout == f"stuck: {best_play(1, 'classic').home} cards home\n"
