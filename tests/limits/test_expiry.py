"""After every kind of use, each key expires when the protocol says, or is one that is meant to stay."""

import re

import pytest
from redis.asyncio import Redis as Inspector

from lucie.clubs import club_id
from lucie.players.store import key_beside
from lucie_protocol import create_race
from lucie_protocol.messages import AddBot, Rematch, Remove, Resign, Start
from tests.processes import Redis
from tests.racing import Table, reach, whole_race
from tests.web import games
from tests.web.almanac import Almanac

DAY = 86_400
FOR_EVER = re.compile(
    r"lucie:\{site\}:(format|nodes|secret|settings|races_due|events|tallies|sizes|stock:(merci|classic):\w+)"
    r"|lucie:\{day:[\d-]+\}:(deal|state|board|winners|club:\w+|suspects(:\w+)?)"
)
OWN_LIFE = {
    r":club_(games|order|totals|scores|best|table|sheets):": 400,
    ":club_stamp:": 0.04,
    ":club_allowed_news:": 1,
    ":club_allowed_waiting:": 0.04,
    r"round:\w+\}:attempt:": 97,
}
"""Keys that do not last as long as the club or the round that they belong to."""


async def use_everything(server):
    """Returns for how many days each race, round, player, club or key should be kept. None is for ever."""
    days = {(await whole_race(server.url)).code: 90, (await create_race(server.url, seed=1)).code: 1}
    async with Table(server.url) as table:
        ada, ben = await table.join("Ada"), await table.join("Ben")
        await ada.send(AddBot())
        await ada.send(Start())
        await reach("running", ada, ben)
        await ben.play("home AC")
        await ada.send(Remove(ben.state.you))
        await ada.play("home AC")
        await ada.send(Resign())
        await ada.until(lambda: ada.me.status == "resigned")
        server.wait(901)
        server.features.rooms[table.code].check()
        await reach("finished", ada)
        await ada.send(Rematch())
        await ada.until(lambda: ada.race.next)
        days |= {table.code: 90, ada.race.next: 1}
    for path in (f"/api/challenges/{table.code}/{ada.state.you}", "/api/quick"):
        days[(await server.ask("POST", path)).json()["code"]] = 1
    days[key_beside(ada.state.you, "ghosts")] = 8  # the challenge may wait a day, and then run for a week
    regular, visitor = await server.player("Regular"), await server.player("Visitor")
    club = (await server.ask("POST", "/api/clubs", json={"name": "Club"})).json()["club"]
    for player in (regular, visitor):
        (await server.ask("POST", "/api/me/clubs", player, json={"club": club})).raise_for_status()
        (await server.ask("PATCH", "/api/me", player, json={"name": "Renamed"})).raise_for_status()
    await server.ask("POST", "/api/clubs", json={"name": "Nobody joins"})
    runner_up = await server.player("Runner-up")
    days[(await server.play(runner_up, 0)).race.code] = 90.5  # counted from the end of the day
    winner = (await server.play(regular)).race.code
    days |= {key_beside(player.id, "ghosts"): 90.5 for player in (regular, runner_up)}
    await server.get("/api/me", regular)
    await server.settled()
    return days | dict.fromkeys([regular.id, runner_up.id, winner, club_id(club)]) | await use_a_club(server)


async def use_a_club(server):
    """A series, a round that has opened, and one that has a week to go with an attempt under way."""
    ada, ben = await games.people(server, "Ada", "Ben")
    club, abandoned = await games.club_of(server, ada, ben), await games.club_of(server, ada)
    await server.leave(ada, abandoned)
    host, _ = await games.club_race(server, club, (ada, 52), (ben, 30), races=3)
    days = {club_id(club): None, host.race.code: 90, await games.rematch(host): 1}
    over, open_ = [(await games.post(server, "/api/rounds", ada, club=club))["code"] for _ in "ab"]
    for code, player in ((over, ada), (over, ben), (open_, ada)):
        days[(await games.play_round(server, code, player, 30)).race.code] = 97
    await games.post(server, f"/api/rounds/{over}/close", ada)
    running = await games.connect(server, await games.attempt(server, open_, ben), ben)
    await games.start(server, running)
    return days | {over: 90, open_: 97, running.race.code: 90}


async def test_every_key_expires_on_time_unless_it_is_meant_to_stay(tmp_path):
    async with (
        Redis(tmp_path) as redis,
        Almanac(redis.url) as server,
        Inspector.from_url(redis.url, decode_responses=True) as inspector,
    ):
        server.set("2027-03-01T12:00Z")
        days = await use_everything(server)
        lives = {key: await inspector.ttl(key) for key in await inspector.keys()}
    kinds = {":race": None, ":result": None, ":player:": 400, ":record:": 400, ":runs:": 400, ":club:": 400}
    kinds |= {
        ":members:": None,
        ":attempt:": 2.5,
        ":queue": 0,
        ":online:": 0,
        ":stock:batch:": 0,
        ":build:": 7,
    }
    kinds = {":ghosts:": 97, ":open:": 8, ":club_state:": 400, ":running": 97} | kinds
    for key, life in lives.items():
        kind = next((kind for kind in kinds if kind in key), None)
        owner = re.search(r"\{(?:round:)?(\w+)\}|(?:player|club):(\w+)|$", key)
        owner = owner[1] or owner[2]
        expected = None if FOR_EVER.fullmatch(key) else days.get(owner, kinds.get(kind))
        expected = next((own for pattern, own in OWN_LIFE.items() if re.search(pattern, key)), expected)
        expected = days.get(key, expected)
        if expected is None:
            assert FOR_EVER.fullmatch(key) or owner in days, f"no rule says how long {key} is kept"
            assert life == -1, key
        else:
            assert life != -1, key
            assert life == pytest.approx(expected * DAY, abs=3600), key
    # The queue, a node's count and the markers of batches last only seconds, and may be gone already.
    assert all(
        any(kind in key for key in lives) for kind in kinds.keys() - {":queue", ":online:", ":stock:batch:"}
    )
