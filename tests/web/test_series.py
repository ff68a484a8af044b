"""A series: points, its host, assists, the newest race, and the results as a spreadsheet."""

import csv

import pytest

from lucie_protocol import RefusedError
from lucie_protocol.messages import AskHint, Assist, Hint, React, Rematch, Remove, SetOptions
from tests.processes import eventually
from tests.racing import MERCI_WIN, entry
from tests.web.games import connect, pass_time, people, post, race, refused, rematch, start


async def spreadsheet(almanac, code):
    body = (await almanac.ask("GET", f"/api/races/{code}/results.csv")).raise_for_status().content
    assert body.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(body.decode("utf-8-sig").splitlines())
    assert header == ["number", "place", "name", "home", "seconds", "status", "points", "player", "total"]
    return [(int(row[0]), int(row[1]), row[2], int(row[3]), row[5], int(row[6])) for row in rows]


async def test_a_watching_host_leads_a_series_to_its_end(almanac):
    teacher, ada, ben, cy, dan = await people(almanac, "Teacher", "Ada", 'B,"en', "Cy", "Dan")
    codes = [(await post(almanac, "/api/races", races=2, title="  Class  5 "))["code"]]
    host = await connect(almanac, codes[0], teacher, watch=True)
    await connect(almanac, codes[0], dan)
    await host.send(Remove(dan.id))
    await host.ping()
    first, *_ = await race(almanac, codes[0], (ada, 52), (ben, 30), (cy, 0), starter=host)
    assert [player.points for player in first.race.players] == [3, 1, 0]
    assert await refused(first, Rematch()) == "host_only"

    codes.append(await rematch(host))
    with pytest.raises(RefusedError, match="removed"):
        await connect(almanac, codes[1], dan)
    early = await connect(almanac, codes[1], ben)
    assert (early.race.host, early.race.number, early.race.options.title) == (teacher.id, 2, "Class 5")
    await early.close()
    host = await connect(almanac, codes[1], teacher, watch=True)
    await race(almanac, codes[1], (ben, 40), (cy, 30), starter=host)
    standings = (await almanac.get(f"/api/races/{codes[1]}/standings"))["standings"]
    assert [(row["name"], row["points"], row["wins"], row["place"]) for row in standings] == [
        ("Ada", 3, 1, 1),
        ('B,"en', 3, 1, 1),
        ("Cy", 1, 0, 3),
    ]


async def test_any_link_of_a_series_gives_its_newest_race_and_its_whole_spreadsheet(almanac):
    ada, ben = await people(almanac, "=Ada", 'B,"en;+1')
    codes = [(await post(almanac, "/api/races", races=2))["code"]]
    oldest, _ = await race(almanac, codes[0], (ada, 52), (ben, 30))
    codes.append(await rematch(oldest))
    host, _ = await race(almanac, codes[1], (ada, 20), (ben, 30))
    codes.append(await rematch(host))
    await oldest.until(lambda: oldest.race.latest == codes[2])
    shown = [await almanac.get(f"/api/races/{code}") for code in codes]
    assert [(one["number"], one["latest"]) for one in shown] == [(1, codes[2]), (2, codes[2]), (1, codes[2])]
    assert (await connect(almanac, codes[2], ada)).me.points == 0
    for code in codes[:2]:
        assert await spreadsheet(almanac, code) == [
            (1, 1, "'=Ada", 52, "won", 3),
            (1, 2, "B,\"en;'+1", 30, "resigned", 1),
            (2, 1, "B,\"en;'+1", 30, "resigned", 2),
            (2, 2, "'=Ada", 20, "resigned", 1),
        ]
    assert await spreadsheet(almanac, codes[2]) == []


async def test_a_series_goes_on_without_its_host_who_gets_the_role_back(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    code = (await post(almanac, "/api/races", races=3))["code"]
    for client in await race(almanac, code, (ada, 0), (ben, 0)):
        await client.close()
    await eventually(lambda: not almanac.features.rooms)
    stand_in = await connect(almanac, code, ben)
    await stand_in.until(lambda: stand_in.race.host_passes_at)
    await pass_time(almanac, 121)
    await stand_in.until(lambda: stand_in.race.host == ben.id)
    code = await rematch(stand_in)
    stand_in = await connect(almanac, code, ben)
    assert stand_in.race.host == ben.id
    assert (await connect(almanac, code, ada)).race.host == ada.id
    assert await refused(stand_in, SetOptions({"undo": True})) == "host_only"


async def test_assists_help_one_player_and_last_through_a_rematch(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    code = (await post(almanac, "/api/races", seed="12", time_limit=60, reactions=False))["code"]
    host, helped = await connect(almanac, code, ada), await connect(almanac, code, ben)
    assert await refused(helped, Assist(ben.id, undo=True)) == "host_only"
    assert await refused(helped, React("👏")) == "no_reactions"
    await host.send(Assist(ben.id, undo=True, hints=True))
    await start(almanac, host, helped)
    assert await refused(host, Assist(ada.id, undo=True)) == "lobby_closed"
    assert await refused(host, AskHint()) == "no_hints"
    await helped.send(AskHint())
    await helped.receive(Hint)
    build = next(seq for seq, move in enumerate(MERCI_WIN) if move.startswith("build"))
    await helped.play(*MERCI_WIN[: build + 1], "undo")
    with pytest.raises(RefusedError, match=r"(?i)undo"):
        await host.play(*MERCI_WIN[: build + 1], "undo")

    await pass_time(almanac, 60)
    await host.until(lambda: host.race.phase == "finished")
    assert (await almanac.ask("GET", f"/api/races/{code}/review/{ben.id}")).status_code == 200
    code = await rematch(host)
    host, helped = await connect(almanac, code, ada), await connect(almanac, code, ben)
    assert (helped.me.assists.undo, entry(helped, host).assists.undo) == (True, False)
