"""A player's record: the par of their layouts, and their totals."""

from lucie_protocol.messages import AskPar, Error, Par, Resign
from tests.racing import MERCI_WIN, Table, reach
from tests.web.games import people, post, race

FIRST_LAYOUT = MERCI_WIN[: MERCI_WIN.index("redeal") + 1]


async def refused(client, layout):
    await client.send(AskPar(layout))
    error = await client.receive(Error)
    return (error.code, error.reason) == ("not_allowed", "no_par")


async def par(client, layout):
    await client.send(AskPar(layout))
    return await client.receive(Par)


async def test_par_speaks_only_of_layouts_that_this_player_is_done_with(server):
    async with Table(server.url) as table:
        assert await refused(await table.join("Ada"), 1)
        ada, ben = await table.start("Ada", "Ben")
        watcher = await table.join(None)
        assert await refused(ada, 1)
        await ada.play(*FIRST_LAYOUT)
        assert await par(ada, 1) == Par(1, 11, 11)
        for client, layout in [(ada, 0), (ada, 2), (ada, 4), (ben, 1), (watcher, 1)]:
            assert await refused(client, layout)

        await ben.play(MERCI_WIN[0])
        await ben.send(Resign())
        assert await par(ben, 1) == Par(1, 1, 11)
        assert await refused(ben, 2)

        await ada.play(*MERCI_WIN[len(FIRST_LAYOUT) :])
        await reach("finished", ada)
    async with Table(server.url) as later:
        later.tokens = table.tokens
        assert await par(await later.join("Ada", code=table.code), 3) == Par(3, 52, 52)


async def test_a_best_time_needs_a_deal_that_the_server_picked_and_no_help(almanac):
    (ada,) = await people(almanac, "Ada")

    async def play(home, **options):
        code = (await post(almanac, "/api/races", **{"difficulty": "easy"} | options))["code"]
        (client,) = await race(almanac, code, (ada, home))
        return code, client.me.time_ms

    async def stats():
        found = (await almanac.ask("GET", "/api/me/stats", ada)).json()
        assert (found.pop("sprint_best_time_ms"), found.pop("sprint_best_race")) == (none, none)
        return found

    none = dict.fromkeys(["easy", "medium", "hard", "expert"])
    assert await stats() == {"played": 0, "wins": 0, "best_time_ms": none, "best_race": none}
    await play(51)
    for help_ in ({"undo": True}, {"hints": True}, {"seed": "12"}):
        await play(52, **help_)
    assert await stats() == {"played": 4, "wins": 3, "best_time_ms": none, "best_race": none}
    code, time_ms = await play(52)
    best = {"best_time_ms": none | {"easy": time_ms}, "best_race": none | {"easy": code}}
    assert await stats() == {"played": 5, "wins": 4, **best}
    assert (await almanac.ask("GET", "/api/me/stats")).status_code == 401


async def test_a_practice_games_key_gives_one_race_however_often_it_is_asked_for(almanac):
    (ada,) = await people(almanac, "Ada")
    asked = {"practice": True, "seed": "12", "key": ada.token}
    code = (await post(almanac, "/api/races", **asked))["code"]
    await race(almanac, code, (ada, 3))
    await almanac.settled()
    assert (await post(almanac, "/api/races", **asked))["code"] == code
    assert (await almanac.get(f"/api/races/{code}"))["phase"] == "finished"
    assert (await post(almanac, "/api/races", **asked | {"key": f"{ada.token}2"}))["code"] != code
    for wrong in ({"practice": False}, {"key": "short"}, {"key": "x" * 201}, {"key": 7}):
        refused_ = await almanac.ask("POST", "/api/races", json=asked | wrong)
        assert (refused_.status_code, "key" in refused_.json()["error"]["message"]) == (400, True)
