"""Fair deals, hints and reviews, through the server."""

import asyncio
import os

import pytest

from lucie.deals.dealer import Dealer
from lucie.deals.searcher import QUEUE, Searcher
from lucie.solver import GRADES, judge
from lucie_protocol import RefusedError
from lucie_protocol.messages import AskHint, Error, Hint, Resign, SetOptions
from lucie_protocol.shapes import Options
from tests.racing import MERCI_WIN, Table, reach


async def played_out(url, **options):
    async with Table(url, seed=None, **options) as table:
        (ada,) = await table.start("Ada")
        await ada.send(Resign())
        await reach("finished", ada)
        return ada.race


@pytest.mark.parametrize("rules", ["merci", "classic"])
@pytest.mark.parametrize("difficulty", [*GRADES, "any"])
async def test_a_race_gets_a_fair_deal_of_its_difficulty(server, rules, difficulty):
    race = await played_out(server.url, rules=rules, difficulty=difficulty)
    assert judge(race.seed, rules) == (True, race.grade, False)
    assert (race.fair, difficulty in (race.grade, "any")) == (True, True)


async def test_a_stocked_deal_is_handed_out_once_among_all_nodes(server, launch):
    urls = [server.url, (await launch()).url] * 10
    races = await asyncio.gather(*map(played_out, urls))
    assert len({race.seed for race in races}) == len(urls)
    assert {race.grade for race in races} == {"easy"}


async def test_the_lobby_says_whether_a_chosen_seed_is_fair(server):
    async with Table(server.url) as table:
        ada = await table.join("Ada")
        assert (ada.race.fair, ada.race.grade) == (True, judge("12").grade)
        await ada.send(SetOptions({"rules": "classic"}))
        await ada.until(lambda: ada.race.fair is False)
        await ada.send(SetOptions({"seed": None, "difficulty": "random"}))
        await ada.until(lambda: (ada.race.fair, ada.race.chosen) == (None, False))


async def test_a_chosen_seed_needs_the_solver_once_for_each_rules_until_it_is_forgotten(monkeypatch):
    monkeypatch.setattr("lucie.deals.dealer.KEPT_JUDGEMENTS", 2)
    searcher, asked = Searcher(), []
    search = searcher.run
    monkeypatch.setattr(searcher, "run", lambda *call: asked.append(call[1:3]) or search(*call))
    dealer, a, b, c = Dealer(None, searcher), ("12", "merci"), ("12", "classic"), ("4", "merci")
    deals = [await dealer.deal(Options(rules=rules), seed) for seed, rules in (a, b, a, c, a, b)]
    await searcher.close()
    assert [deal.fair for deal in deals] == [True, False, True, True, True, False]
    assert asked == [a, b, c, b]


async def test_hints_are_counted_once_for_each_board(server):
    async with Table(server.url, hints=True) as table:
        ada, ben = await table.start("Ada", "Ben")
        for _ in range(2):
            await ada.send(AskHint())
            advice = await ada.receive(Hint)
        await ada.play(advice.move)
        await ada.send(AskHint())
        assert (await ada.receive(Hint)).seq == 1
        await ada.send(Resign())
        await ben.until(lambda: ben.race.players[0].status == "resigned")
        assert [player.hints for player in ben.race.players] == [2, 0]


async def test_a_race_without_hints_refuses_them(server):
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        await ada.send(AskHint())
        assert (await ada.receive(Error)).code == "not_allowed"


async def test_replay_and_review_open_with_the_seed(server, http):
    async with Table(server.url, undo=True) as table:
        ada, ben = await table.start("Ada", "Ben")
        paths = [f"/api/races/{table.code}/{what}" for what in ("replay", f"review/{ada.me.id}")]
        await ada.play("home AC", "undo", *MERCI_WIN)
        assert [(await http.get(path)).status_code for path in paths] == [403, 403]
        await ben.send(Resign())
        await reach("finished", ada)
        replay, review = [(await http.get(path)).json() for path in paths]
        assert [step["home"] for step in replay["players"][0]["moves"][:4]] == [1, 0, 1, 2]
        assert review["moves"][-1] == {"ms": ada.me.time_ms, "move": "home KD", "home": 52}
        assert ([board["layout"] for board in review["redeals"]], review["best"]["home"]) == ([2, 3], 52)
        assert (await http.get(paths[1] + "x")).status_code == 404


async def test_searches_run_in_a_process_that_is_replaced_when_it_dies_and_has_a_bounded_queue():
    searcher = Searcher()
    first = await searcher.run(os.getpid)
    with pytest.raises(RefusedError, match="solver stopped"):
        await searcher.run(os._exit, 1)
    answers = await asyncio.gather(
        *(searcher.run(os.getpid) for _ in range(QUEUE + 1)), return_exceptions=True
    )
    await searcher.close()
    assert len({os.getpid(), first, *answers[:-1]}) == 3
    assert answers[-1].code == "rate_limited"
