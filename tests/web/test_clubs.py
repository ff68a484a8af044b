"""Clubs: their links as people pass them on, their limit, and which entries they take in."""

import asyncio
import contextlib
from collections import Counter

import pytest

from lucie.clubs import club_id
from lucie.clubs.store import key as name_key
from lucie.store import StoreError, keys
from lucie.store.migrations import format_2
from lucie.store.migrations.format_3.members import move_memberships
from lucie_protocol import Client
from tests.store.test_topologies import cluster  # noqa: F401
from tests.web.almanac import Almanac

KISS = "\U0001f469\U0001f3fb\u200d\u2764\ufe0f\u200d\U0001f48b\u200d\U0001f468\U0001f3fc"
"""One character of 35 bytes."""


async def follow(almanac, link, player=None):
    """The key that a link leads to, or the reason why it leads nowhere."""
    answer = (await almanac.ask("GET", "/api/daily", player, params={"club_link": link})).json()
    return answer["error"]["reason"] if "error" in answer else answer["club"]["club"]


async def test_a_link_leads_to_the_real_club_or_is_called_damaged(almanac):
    key = (await almanac.ask("POST", "/api/clubs", json={"name": "Family"})).json()["club"]
    for after in ("", ".", ").", "”", ">", "…", "。", "\u200e", "/", "'s", ".See you", "?fbclid=" + "x" * 99):
        assert await follow(almanac, key.upper() + after) == key, after
    for cut in (*(key[:length] for length in range(6, len(key))), key[:12] + "…", "8naw", "...", "x" * 65):
        assert await follow(almanac, cut) == "club_link", cut
    assert await follow(almanac, "8naww3-vtz4q3-kqkwvr") == "club_link"


async def test_a_sites_own_key_works_in_a_link_and_any_key_works_for_a_program(almanac):
    ada = await almanac.player("Ada")
    for key in ("corner-office", "chess", "the office", "équipe 7"):
        assert await follow(almanac, key) == key
    keys = ("corner-office", "acme inc.", "summer-games")
    for key in keys:
        assert (await almanac.get(f"/api/daily?club={key}"))["club"] == {"club": key, "name": key}
        await almanac.join(ada, key)
        assert await follow(almanac, key, ada) == key
    await almanac.play(ada, 0)
    almanac.wait(5 * 86_400)
    for key in keys:
        assert [await follow(almanac, key + after) for after in ("", ".", ").")] == [key] * 3


async def test_the_limit_on_clubs_has_a_reason(almanac):
    ada = await almanac.player("Ada")
    *_, last = [await almanac.join(ada, f"club {number}") for number in range(21)]
    error = last.json()["error"]
    assert (last.status_code, error["reason"], error["values"]) == (403, "too_many_clubs", {"limit": 20})


async def test_looking_at_an_old_attempt_does_not_enter_it_into_a_club_joined_since(almanac):
    ada = await almanac.player("Ada")
    client = await almanac.play(ada, 0)
    await client.close()
    for today in ("2027-03-03", "2027-03-11"):
        almanac.set(f"{today}T12:00+01:00")
        await almanac.join(ada, today)
        async with Client(almanac.url, client.race.code, watch=True):
            day = await almanac.get(f"/api/daily/2027-03-01?club={today}", ada)
        assert (day["leaderboard"], day["you"]["stats"]["played"]) == ([], 1)


async def join_200_at_once(almanac):
    ada, clubs = await almanac.player("Ada"), [f"club {number}" for number in range(200)]
    answers = await asyncio.gather(*(almanac.join(ada, club) for club in clubs))
    assert Counter(answer.status_code for answer in answers) == {200: 20, 403: 180}
    joined = {club["club"] for club in (await almanac.get("/api/daily", ada))["you"]["clubs"]}
    assert len(joined) == 20
    assert {club for club in clubs if await almanac.members(club)} == joined
    assert (await almanac.join(ada, joined.pop())).status_code == 200


async def test_the_limit_holds_under_parallel_joins(almanac):
    await join_200_at_once(almanac)


@pytest.mark.release
async def test_the_limit_holds_under_parallel_joins_on_a_cluster(cluster):  # noqa: F811
    async with Almanac(f"redis+cluster://127.0.0.1:{cluster[0].port}") as almanac:
        await join_200_at_once(almanac)
        await almanac.play(ben := await almanac.player("Ben"), 0)
        await almanac.join(ben, "office")
        assert (await almanac.ask("DELETE", "/api/me", ben)).status_code == 204
        assert await almanac.members("office") == []


async def test_a_clubs_name_is_stored_once_and_lasts_while_it_has_members(almanac):
    ada, ben, database = (
        await almanac.player("Ada"),
        await almanac.player("Ben"),
        almanac.features.store.database,
    )
    club = (await almanac.ask("POST", "/api/clubs", json={"name": "Family"})).json()["club"]
    for player in (ada, ben, ada):
        almanac.wait(60)
        assert (await almanac.join(player, club)).json() == {"clubs": [{"club": club, "name": "Family"}]}
    assert await almanac.members(club) == [ada.id, ben.id]
    assert "Family" not in str(await database.call("HGETALL", keys.player(ada.id)))
    await almanac.leave(ada, club)
    await almanac.get(f"/api/daily?club={club}")
    assert (await almanac.members(club), await almanac.life_of(name_key(club_id(club)))) == ([ben.id], -1)
    await almanac.ask("DELETE", "/api/me", ben)
    assert await almanac.members(club) == []
    assert await almanac.life_of(name_key(club_id(club))) == pytest.approx(400 * 86_400, abs=60)


async def test_a_new_name_has_at_most_640_bytes_and_a_stored_one_may_have_more(almanac):
    for path in ("/api/players", "/api/clubs"):
        assert (await almanac.ask("POST", path, json={"name": KISS * 18 + "x" * 6})).status_code == 201
        error = (await almanac.ask("POST", path, json={"name": KISS * 19})).json()["error"]
        assert (error["reason"], error["values"]) == ("name_long", {"length": 19, "limit": 18})
    ada, database, name = await almanac.player("Ada"), almanac.features.store.database, KISS * 24
    await database.call("HSET", keys.player(ada.id), "name", name)
    await database.call("SET", name_key(club_id("old")), name)
    for typed, status in ((KISS * 23, 400), (name, 200)):  # a browser sends its name before each race
        assert (await almanac.ask("PATCH", "/api/me", ada, json={"name": typed})).status_code == status
    await almanac.join(ada, "old")
    assert (await almanac.play(ada, 0)).me.name == name
    day = await almanac.get("/api/daily?club=old", ada)
    assert [one["name"] for one in (day["club"], *day["leaderboard"], *day["you"]["clubs"])] == [name] * 3


async def test_a_format_1_player_keeps_every_club_wherever_the_upgrade_is_cut_off(almanac):
    database = almanac.features.store.database
    for steps in range(24):
        ada, made = await almanac.player("Ada"), f"made {steps}"  # its own copy of the name has expired
        await database.call("HSET", keys.player(ada.id), f"c:{made}", "1234", "c:a:site", "a:site")
        with contextlib.suppress(StoreError):
            await upgrade_player(CutOff(database, steps), ada.id)
        for _ in range(2):
            await upgrade_player(database, ada.id)
        clubs = (await almanac.get("/api/daily", ada))["you"]["clubs"]
        assert clubs == [{"club": "a:site", "name": "a:site"}, {"club": made, "name": "1234"}]
        assert (await almanac.members(made), await almanac.life_of(name_key(club_id(made)))) == ([ada.id], -1)
        assert not [field for field in await database.call("HKEYS", keys.player(ada.id)) if field[:2] == "c:"]


async def upgrade_player(database, player):
    await format_2._upgrade_player(database, player)
    await move_memberships(database, player)


class CutOff:
    """A database that goes away after so many commands."""

    def __init__(self, database, steps):
        self.clock, self._database, self._steps = database.clock, database, steps

    def __getattr__(self, name):
        self._steps -= 1
        if self._steps < 0:
            raise StoreError("Away.")
        return getattr(self._database, name)
