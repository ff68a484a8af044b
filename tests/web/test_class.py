"""A class plays a series: equal names, a host who is away, removals, the way back, and the spreadsheet."""

import csv

import pytest

from lucie_protocol import RefusedError
from lucie_protocol.messages import AddBot, Assist, End, Readmit, Remove, Resign, SetOptions
from tests.racing import MERCI_WIN, reach
from tests.web.games import concluded, connect, pass_time, people, post, race, refused, rematch, start


async def rows_of(almanac, code, lang="", separator=","):
    answer = (await almanac.ask("GET", f"/api/races/{code}/results.csv?lang={lang}")).raise_for_status()
    return list(csv.DictReader(answer.content.decode("utf-8-sig").splitlines(), delimiter=separator))


async def standings_of(almanac, code):
    rows = (await almanac.get(f"/api/races/{code}/standings"))["standings"]
    return [(row["id"], row.get("label", row["name"]), row["points"]) for row in rows]


async def test_two_pupils_of_one_name_reach_standings_and_a_spreadsheet_that_agree(almanac):
    teacher, first, second, third, ada = await people(almanac, "Teacher", "Sam", "sam", "Sam", "Ada")
    labels = {first.id: "Sam", second.id: "sam (2)", third.id: "Sam (3)", ada.id: "Ada"}
    codes = [(await post(almanac, "/api/races", races=3))["code"]]
    # They sit down in another order each time, and the first Sam misses a race that a third one joins.
    for runs in (
        [(first, 30), (second, 40), (ada, 52)],
        [(third, 30), (second, 40), (ada, 52)],
        [(second, 40), (first, 30), (ada, 52)],
    ):
        host = await connect(almanac, codes[-1], teacher, watch=True)
        client, *_ = await race(almanac, codes[-1], *runs, starter=host)
        assert [one.label or one.name for one in client.race.players] == [labels[one.id] for one, _ in runs]
        codes.append(await rematch(host))

    podium = await standings_of(almanac, codes[2])
    assert podium == [
        (one.id, labels[one.id], n) for one, n in [(ada, 12), (second, 6), (first, 2), (third, 1)]
    ]
    rows = await rows_of(almanac, codes[0])
    assert {(row["player"], row["name"]) for row in rows} == set(labels.items())
    for player, label, points in podium:
        own = [row for row in rows if row["name"] == label]
        assert sum(int(row["points"]) for row in own) == int(own[-1]["total"]) == points, player

    await almanac.features.profiles.erase_name(first.id)
    assert {row["name"] for row in await rows_of(almanac, codes[0])} == {
        "Anonymous",
        "sam (2)",
        "Sam (3)",
        "Ada",
    }


async def test_the_spreadsheet_has_the_separators_and_decimals_of_its_language(almanac):
    ada, ben = await people(almanac, "Ada", "B;e,=1")
    code = (await post(almanac, "/api/races"))["code"]
    client, _ = await race(almanac, code, (ada, 52), (ben, 30))
    seconds, ms = divmod(client.me.time_ms, 1000)
    forms = {(",", "."): ["", "en-GB", "es-MX", "nonsense"], (";", ","): ["fr", "DE", "es-ES", "it", "pt_BR"]}
    for (separator, decimal), languages in (forms | {(";", "."): ["de-CH"]}).items():
        for lang in languages:
            winner, other = await rows_of(almanac, code, lang, separator)
            assert winner["seconds"] == f"{seconds}{decimal}{ms:03}", lang
            assert other["name"] == ("B;e,=1" if separator == "," else "B;e,'=1")


async def test_a_stand_in_can_only_start_and_move_on(almanac):
    teacher, ada, ben = await people(almanac, "Teacher", "Ada", "Ben")
    code = (await post(almanac, "/api/races", races=3, time_limit=60))["code"]
    host = await connect(almanac, code, teacher, watch=True)
    pupil, other = await connect(almanac, code, ada), await connect(almanac, code, ben)
    await host.close()
    await pupil.until(lambda: pupil.race.host_passes_at)
    await pass_time(almanac, 121)
    await pupil.until(lambda: pupil.race.host == ada.id)
    assert pupil.race.stand_in
    for message in (
        Remove(ben.id),
        Readmit(ben.id),
        SetOptions({"races": None}),
        Assist(ada.id, True),
        AddBot(),
    ):
        assert await refused(pupil, message) == "host_only"
    await start(almanac, pupil, other)
    await pupil.send(Resign())
    assert [await refused(pupil, message) for message in (End(), Remove(ben.id))] == ["host_only"] * 2
    await pass_time(almanac, 60)
    await reach("finished", pupil)
    code = await rematch(pupil)
    assert await refused(await connect(almanac, code, ada), Remove(ben.id)) == "host_only"
    host = await connect(almanac, code, teacher, watch=True)
    assert (host.race.host, bool(host.race.stand_in)) == (teacher.id, False)


async def test_a_readmitted_player_plays_on_and_any_link_of_the_series_lets_them_in(almanac):
    teacher, ada, ben = await people(almanac, "Teacher", "Ada", "Ben")
    first = (await post(almanac, "/api/races", races=2, seed="12", time_limit=60))["code"]
    host = await connect(almanac, first, teacher, watch=True)
    other, pupil = await connect(almanac, first, ada), await connect(almanac, first, ben)
    await start(almanac, host, other, pupil)
    await pupil.play(*MERCI_WIN[:5])
    started = pupil.me.starts_at

    async def obey(message):
        await host.send(message)
        await host.ping()

    await obey(Remove(ben.id))
    assert await almanac.get(f"/api/races/{first}/removed", teacher) == {
        "players": [{"id": ben.id, "label": "Ben"}]
    }
    assert (await almanac.ask("GET", f"/api/races/{first}/removed", ada)).status_code == 403
    assert await refused(other, Readmit(ben.id)) == "host_only"
    await pass_time(almanac, 10)
    await obey(Readmit(ben.id))
    pupil = await connect(almanac, first, ben)
    assert (pupil.me.name, pupil.me.moves, pupil.me.starts_at) == ("Ben", 5, started)
    await pupil.play(MERCI_WIN[5])

    await obey(Remove(ben.id))
    await pass_time(almanac, 60)
    await reach("finished", host)
    await concluded(almanac, first)
    second = await rematch(host)
    host = await connect(almanac, second, teacher, watch=True)
    assert host.race.removed_players == 1
    with pytest.raises(RefusedError, match="removed"):
        await connect(almanac, first, ben)
    await obey(Readmit(ben.id))
    assert (await connect(almanac, first, ben)).race.next == second
    assert (await connect(almanac, second, ben)).me.name == "Ben"


@pytest.mark.parametrize("auto_home", [True, False])
async def test_cards_that_go_home_by_themselves_at_the_deal_take_no_time(almanac, auto_home):
    ada, ben, cleo = await people(almanac, "Ada", "Ben", "Cleo")
    opening = next(seq for seq, move in enumerate(MERCI_WIN) if not move.startswith("home"))
    next_home = next(seq for seq in range(opening, 99) if MERCI_WIN[seq].startswith("home"))
    code = (await post(almanac, "/api/races", seed="12", time_limit=60, auto_home=auto_home))["code"]
    clients = [await connect(almanac, code, player) for player in (ada, ben, cleo)]
    await start(almanac, *clients)
    for client, moves in zip(clients, (opening, opening + 1, next_home + 1), strict=True):
        almanac.wait(1)
        await client.play(*MERCI_WIN[:moves])
    await pass_time(almanac, 60)
    await reach("finished", *clients)
    shown = [(one.place, one.time_ms > 0) for one in clients[0].race.players]
    assert shown == ([(2, False), (2, False), (1, True)] if auto_home else [(2, True), (3, True), (1, True)])

    # Ben's run ties with a challenger's too, and ends as it did: out of time.
    challenge = (await post(almanac, f"/api/challenges/{code}/{ben.id}"))["code"]
    rival = await connect(almanac, challenge, ada)
    await start(almanac, rival)
    await rival.play(*MERCI_WIN[:opening])
    await pass_time(almanac, 60)
    await reach("finished", rival)
    ghost = rival.race.players[0]
    assert (ghost.status, ghost.place, rival.me.place) == ("timed_out", 1 if auto_home else 2, 1)
    assert (await almanac.get(f"/api/challenges/{challenge}/{ghost.id}"))["ghosts"][0][
        "status"
    ] == "timed_out"


async def test_a_game_alone_is_no_win(almanac):
    (ada,) = await people(almanac, "Ada")
    (client,) = await race(almanac, (await post(almanac, "/api/races"))["code"], (ada, 3))
    assert client.me.wins == 0


async def test_the_open_games_lead_back_to_a_series_until_it_ends(almanac):
    teacher, ada, ben, cleo = everybody = await people(almanac, "Teacher", "Ada", "Ben", "Cleo")

    async def ways_back():
        listed = [(await almanac.get("/api/me/games", one))["open"] for one in everybody]
        return [[(way["code"], way["number"], way["phase"], way["seated"]) for way in own] for own in listed]

    def at(*where):
        return [[(*where, one is not teacher)] for one in everybody]

    first = (await post(almanac, "/api/races", races=2))["code"]
    host = await connect(almanac, first, teacher, watch=True)
    await race(almanac, first, (ada, 52), (ben, 30), (cleo, 20), starter=host)
    assert await ways_back() == at(first, 1, "finished")

    second = await rematch(host)
    host = await connect(almanac, second, teacher, watch=True)
    leaver = await connect(almanac, second, ben)
    await leaver.send(Resign())
    await leaver.until(lambda: not leaver.race.players)
    assert await ways_back() == at(second, 2, "lobby")

    await connect(almanac, second, cleo)
    await host.send(Remove(cleo.id))
    await host.ping()
    assert await ways_back() == [*at(second, 2, "lobby")[:3], []]

    await race(almanac, second, (ada, 52), starter=host)
    await rematch(host)
    assert await ways_back() == [[]] * 4
