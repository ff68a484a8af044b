"""A club's games: its one race, what gives points, the month's end, each kind of store, and updates."""

import asyncio
import contextlib

import pytest

from lucie.clubs import club_id
from lucie.store import MEMORY
from lucie.store.backup import backups
from lucie_protocol.messages import Start
from tests.processes import eventually
from tests.store.test_topologies import cluster  # noqa: F401 (a fixture)
from tests.web.almanac import Almanac
from tests.web.games import (
    DAY,
    club_of,
    club_race,
    connect,
    pass_time,
    people,
    play_daily,
    play_round,
    post,
    race,
    refused,
    rematch,
    table,
)
from tests.wire import wire


async def test_everyone_who_asks_at_once_gets_one_lobby_which_any_member_may_start(almanac):
    ada, ben, cy, guest = await people(almanac, "Ada", "Ben", "Cy", "Guest")
    key = await club_of(almanac, ada, ben, cy)
    path = f"/api/club/race?club={key}"
    asked = await asyncio.gather(*(almanac.ask("POST", path, one) for one in (ada, ben, cy) * 2))
    (code,) = {answer.json()["code"] for answer in asked}
    assert sorted(answer.status_code for answer in asked) == [200] * 5 + [201]
    await connect(almanac, code, ada, watch=True)
    visitor = await connect(almanac, code, guest)
    assert await refused(visitor, Start()) == "host_only"
    await visitor.close()
    first, *_ = await race(almanac, code, (ben, 30), (cy, 20), (guest, 52))
    assert await table(almanac, key) == [("Ben", 1, 1, 2), ("Cy", 1, 0, 1)]

    following = await rematch(first)
    assert (await post(almanac, path, cy))["code"] == following
    # As if the node had died before it told the club.
    await almanac.features.members.change(club_id(key), lambda state: state.races.remove(following))
    assert (await post(almanac, path, cy))["code"] == following


async def test_a_month_ends_in_the_servers_zone_once_its_last_daily_is_counted(almanac):
    almanac.set("2027-03-31T23:40+02:00")
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    await club_race(almanac, key, (ada, 30), (ben, 20))
    await club_race(almanac, key, (ada, 52), (ben, 20), seed="12")
    await play_daily(almanac, ada, 20)
    await play_daily(almanac, ben, 52)
    march = [("Ben", 2, 1, 4), ("Ada", 2, 1, 3)]

    async def champions():
        page = await almanac.get(f"/api/club?club={key}&month=2027-03")
        assert await table(almanac, key, "2027-03") == march
        return page["standings"][0]["provisional"], [(one["month"], one["name"]) for one in page["champions"]]

    assert await champions() == (True, [])
    almanac.set("2027-04-01T00:10+02:00")  # still March in UTC
    await club_race(almanac, key, (ada, 30), (ben, 20))
    assert await table(almanac, key) == [("Ada", 1, 1, 2), ("Ben", 1, 0, 1)]
    assert await champions() == (True, [])
    almanac.set("2027-04-01T00:31+02:00")
    await almanac.get(f"/api/club?club={key}")
    await almanac.caught_up()
    await almanac.leave(ben, key)
    assert await champions() == (False, [("2027-03", "Ben")])


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted", "leaves and comes back"])
async def test_the_champion_is_whoever_led_the_standings_as_the_month_ended(almanac, how):
    ada, ben, cy = await people(almanac, "Ada", "Ben", "Cy")
    key = await club_of(almanac, ada, ben, cy)
    await club_race(almanac, key, (ada, 30), (ben, 20), (cy, 52))
    if how == "is removed":
        await almanac.ask("DELETE", f"/api/club/members?club={key}&player={cy.id}", ada)
    elif how == "is deleted":
        await almanac.ask("DELETE", "/api/me", cy)
    else:
        await almanac.leave(cy, key)
    march = [("Ada", 1, 0, 2), ("Ben", 1, 0, 1)]
    if how == "leaves and comes back":
        await almanac.join(cy, key)
        march.insert(0, ("Cy", 1, 1, 4))
    assert await table(almanac, key) == march
    almanac.wait(31 * DAY)
    await almanac.join(cy, key)  # too late for March
    assert await table(almanac, key, "2027-03") == march
    assert [one["name"] for one in (await almanac.get(f"/api/club?club={key}"))["champions"]] == [march[0][0]]


@contextlib.asynccontextmanager
async def follow(almanac, **what):
    async with wire(almanac.url, "updates") as page:
        await page.send("follow", **what)
        assert await page.next("changed", "error") == {"type": "changed"}
        yield page


async def test_an_open_page_is_told_of_each_change_and_of_nothing_else(almanac):
    ada, ben, cy = await people(almanac, "Ada", "Ben", "Cy")
    key, other = await club_of(almanac, ada, ben), await club_of(almanac, ada)
    code = (await post(almanac, "/api/rounds", ada, club=key))["code"]
    changes = [
        ({"club": key}, lambda: almanac.join(cy, key)),
        ({"club": key}, lambda: almanac.ask("PATCH", f"/api/club?club={key}", ada, json={"name": "New"})),
        ({"club": key}, lambda: post(almanac, f"/api/club/race?club={key}", ben)),
        ({"round": code}, lambda: play_round(almanac, code, ada, 3)),
        ({"club": key}, lambda: play_round(almanac, code, ben, 3)),
        ({"round": code}, lambda: pass_time(almanac, 7 * DAY)),
        ({"daily": "2027-03-08"}, lambda: play_daily(almanac, ben, 3)),
    ]
    async with follow(almanac, club=other) as bystander:
        for what, change in changes:
            async with follow(almanac, **what) as page:
                await change()
                assert await page.next("changed") == {"type": "changed"}
        await bystander.send("ping")
        assert (await bystander.close_code(), len(bystander.heard)) == (1008, 1)
    await eventually(lambda: not almanac.features.store.updates._topics)


@pytest.mark.parametrize("what", [{}, {"daily": "soon"}, {"club": 7}])
async def test_a_page_that_follows_nothing_is_refused(server, what):
    async with wire(server.url, "updates") as page:
        await page.send("follow", **what)
        assert ((await page.next("error"))["code"], await page.close_code()) == ("bad_message", 1008)


@pytest.fixture(params=["in-process", pytest.param("cluster", marks=pytest.mark.release)])
def other_url(request):
    if request.param == "in-process":
        return MEMORY
    return f"redis+cluster://127.0.0.1:{request.getfixturevalue('cluster')[0].port}"


async def test_a_club_works_on_each_kind_of_store_and_goes_on_from_a_backup(other_url, own_redis):
    async with Almanac(other_url) as almanac:
        almanac.set("2027-03-01T12:00Z")
        ada, ben = await people(almanac, "Ada", "Ben")
        key = await club_of(almanac, ada, ben)
        async with follow(almanac, club=key) as page:
            first, _ = await club_race(almanac, key, (ada, 52), (ben, 20), races=2)
            await page.next("changed")
        second = await rematch(first)
        rounds = [(await post(almanac, "/api/rounds", ada, club=key))["code"] for _ in "ab"]
        for code, player, home in ((rounds[0], ada, 30), (rounds[0], ben, 20), (rounds[1], ada, 30)):
            await play_round(almanac, code, player, home)
        await post(almanac, f"/api/rounds/{rounds[0]}/close", ada)
        for player, home in ((ada, 20), (ben, 30)):
            await play_daily(almanac, player, home, f"?club={key}")
        assert await table(almanac, key) == [("Ada", 3, 2, 6), ("Ben", 3, 1, 4)]
        backup = await backups.take(almanac.features.store.database)

    restored = Almanac(own_redis.url, almanac.clock)
    await backups.restore(restored.features.store.database, backup)
    async with restored:
        assert (await restored.get(f"/api/club?club={key}"))["race"] == second
        _, last = await race(restored, second, (ada, 20), (ben, 30))
        assert [player.points for player in last.race.players] == [4, 3]
        await play_round(restored, rounds[1], ben, 40)
        restored.wait(5 * DAY)  # the daily is still owed, and no page shows it now
        await restored.caught_up()
        assert await table(restored, key) == [("Ben", 5, 3, 8), ("Ada", 5, 2, 8)]
