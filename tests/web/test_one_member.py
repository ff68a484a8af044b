"""A member is one person: on a new phone, when changes cross, after a crash, and once they are gone."""

import asyncio
from itertools import count

import pytest

from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.store import StoreError, keys
from lucie_protocol import RefusedError
from lucie_protocol.messages import Readmit, Remove, Resign, Start
from tests.racing import reach
from tests.web.almanac import Almanac
from tests.web.games import (
    DAY,
    attempt,
    club_of,
    club_race,
    concluded,
    connect,
    move,
    people,
    play_daily,
    play_round,
    post,
    refusal,
    refused,
    rematch,
    roll,
    start,
    table,
)


async def rows(almanac, path, viewer=None):
    return [(row["id"], row["name"], row["home"]) for row in (await almanac.get(path, viewer))["leaderboard"]]


async def test_attempts_entries_rights_and_the_name_follow_a_member_to_a_new_phone(almanac):
    ada, ben, phone = await people(almanac, "Ada", "Ben", "Bold Lynx")
    key = await club_of(almanac, ada, ben)
    await club_race(almanac, key, (ben, 52), (ada, 20))
    await play_daily(almanac, ben, 25)
    almanac.set("2027-04-02T12:00+02:00")
    code = (await post(almanac, "/api/rounds", ben, club=key))["code"]
    await play_round(almanac, code, ben, 20)
    await play_daily(almanac, ben, 20)
    await play_round(almanac, code, phone, 52)  # as a guest, so far
    await move(almanac, key, ben, phone, ada)
    await play_daily(almanac, phone, 52)

    assert await rows(almanac, f"/api/rounds/{code}") == [(phone.id, "Ben", 20)]
    assert await rows(almanac, f"/api/daily?club={key}") == [(phone.id, "Ben", 20)]
    assert await rows(almanac, f"/api/daily/2027-03-01?club={key}") == [(phone.id, "Ben", 25)]
    page = await almanac.get(f"/api/club?club={key}")
    assert [(one["id"], one["name"]) for one in page["champions"]] == [(phone.id, "Ben")]
    you = (await almanac.get(f"/api/rounds/{code}", phone))["you"]
    assert (you["entry"]["home"], you["maker"]) == (20, True)
    assert await refusal(almanac, "POST", f"/api/rounds/{code}/close", ben) == (403, "maker_only")

    await post(almanac, f"/api/club/take-back?club={key}", ben)
    assert await rows(almanac, f"/api/rounds/{code}") == [(phone.id, "Bold Lynx", 52), (ben.id, "Ben", 20)]
    assert (await post(almanac, f"/api/rounds/{code}/close", ada))["seed"], "the owner may close it too"


async def test_two_attempts_that_wait_on_two_phones_give_one_start(almanac):
    ada, ben, phone = await people(almanac, "Ada", "Ben", "Phone")
    key = await club_of(almanac, ada, ben)
    code = (await post(almanac, "/api/rounds", ada, club=key))["code"]
    waiting = await connect(almanac, await attempt(almanac, code, ben), ben)
    await move(almanac, key, ben, phone, ada)
    await play_round(almanac, code, phone, 10)
    assert await refused(waiting, Start()) == "played_elsewhere"


async def test_a_removed_member_cannot_come_back_by_their_old_phone_and_loses_the_lobby(almanac):
    ada, ben, phone = await people(almanac, "Ada", "Ben", "Phone")
    key = await club_of(almanac, ada, ben)
    await move(almanac, key, ben, phone, ada)
    code = (await post(almanac, f"/api/club/race?club={key}", phone))["code"]
    host, owner = await connect(almanac, code, phone), await connect(almanac, code, ada)
    await almanac.ask("DELETE", f"/api/club/members?club={key}&player={phone.id}", ada)
    assert await refusal(almanac, "POST", f"/api/club/take-back?club={key}", ben) == (403, "club_removed")
    await owner.until(lambda: owner.race.host == ada.id)
    with pytest.raises(RefusedError, match="The owner removed you from this club"):
        await host.until(lambda: False)
    assert [player.id for player in owner.race.players] == [ada.id]
    assert await refused(owner, Remove(phone.id)) == "player_gone"
    assert not owner.race.removed_players
    assert await refused(owner, Readmit(phone.id)) == "owner_only"


@pytest.mark.parametrize(
    "crossing", ["confirm and take back", "two confirmations", "confirm and decline", "two leave"]
)
async def test_of_two_changes_at_once_on_two_nodes_one_write_decides(almanac, own_redis, crossing):
    other = await almanac.enter_async_context(Almanac(own_redis.url, almanac.clock))
    for _ in range(8):
        ada, ben, cy, first, second = await people(almanac, "Ada", "Ben", "Cy", "First", "Second")
        key = await club_of(almanac, ada, ben, cy)
        if crossing == "confirm and take back":
            await move(almanac, key, cy, first, ben)
        else:
            await post(almanac, f"/api/club/claims?club={key}", first, member=cy.id)
        claimed = first if crossing == "confirm and take back" else cy
        await post(almanac, f"/api/club/claims?club={key}", second, member=claimed.id)
        confirm = "POST", f"/api/club/claims/confirm?club={key}", ben
        one, two = {
            "confirm and take back": (confirm, ("POST", f"/api/club/take-back?club={key}", cy)),
            "two confirmations": (confirm, confirm),
            "confirm and decline": (
                confirm,
                ("DELETE", f"/api/club/claims?club={key}&player={second.id}", ada),
            ),
            "two leave": tuple(("DELETE", f"/api/me/clubs?club={key}", who) for who in (ada, ben)),
        }[crossing]
        await asyncio.gather(
            almanac.ask(*one, json={"player": second.id}), other.ask(*two, json={"player": first.id})
        )
        page = await almanac.get(f"/api/club?club={key}")
        members = {member["id"] for member in page["members"]}
        assert (len(members & {cy.id, first.id, second.id}), page["owner"] in members) == (1, True)
        for player in (ada, ben, cy, first, second):
            assert bool((await almanac.get("/api/me/clubs", player))["clubs"]) == (player.id in members)


async def test_a_join_that_is_cut_off_at_any_command_is_whole_or_nothing(almanac, monkeypatch):
    database, features = almanac.features.store.database, almanac.features
    (ada,), left = await people(almanac, "Ada"), [0]
    await play_daily(almanac, ada, 20)
    task = asyncio.current_task()

    def cut_off(command):
        async def unless_dead(*arguments):
            if asyncio.current_task() is task and left[0] >= 0:
                if not left[0]:
                    raise StoreError("The node has died.")
                left[0] -= 1
            return await command(*arguments)

        return unless_dead

    for name in ("call", "call_many", "run"):
        monkeypatch.setattr(database, name, cut_off(getattr(database, name)))
    outcomes = set()
    for steps in count():
        key, left[0] = f"club {steps}", steps
        try:
            await features.members.join(key, ada.id)
            break
        except StoreError:
            left[0] = -1
        almanac.wait(6)
        await almanac.caught_up()
        is_member = await almanac.members(key) == [ada.id]
        pointed = await features.club_store.clubs_of(ada.id, "club")
        listed = await rows(almanac, f"/api/daily?club={key}")
        assert (bool(pointed), bool(listed), bool(await features.games.games_of(club_id(key), ada.id))) == (
            is_member,
        ) * 3
        outcomes.add(is_member)
        await almanac.leave(ada, key)
    left[0] = -1
    assert outcomes == {False, True}


async def test_help_that_is_taken_away_after_a_race_is_not_in_its_rematch(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    await post(almanac, f"/api/club/assists?club={key}", ada, player=ben.id, undo=True)
    host, helped = await club_race(almanac, key, (ada, 0), (ben, 0))
    await post(almanac, f"/api/club/assists?club={key}", ada, player=ben.id)
    again = await connect(almanac, await rematch(host), ben)
    assert (helped.me.assists.undo, again.me.assists.undo) == (True, False)


async def test_a_member_whose_player_expires_leaves_and_an_empty_club_expires(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key, call = await club_of(almanac, ada, ben), almanac.features.store.database.call
    await call("DEL", keys.player(ada.id))
    assert await roll(almanac, key) == ("Ben", ["Ben"])
    await call("DEL", keys.player(ben.id))
    almanac.wait(31 * DAY)
    await almanac.caught_up()  # nobody reads the page
    for part in ("", "club_state"):
        assert await almanac.life_of(clubs.key(club_id(key), part)) == pytest.approx(400 * DAY, abs=60)


async def test_a_month_that_has_ended_in_the_servers_zone_keeps_a_champion_who_is_deleted(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    await club_race(almanac, key, (ben, 52), (ada, 20))
    almanac.set("2027-04-01T00:45+02:00")
    await almanac.ask("DELETE", "/api/me", ben)
    champions = (await almanac.get(f"/api/club?club={key}"))["champions"]
    assert [(one["id"], one["name"]) for one in champions] == [(ben.id, "Anonymous")]


async def test_a_rounds_points_show_in_the_month_that_they_count_for(almanac):
    almanac.set("2027-12-31T12:00+01:00")
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    code = (await post(almanac, "/api/rounds", ada, club=key, open_for=3 * DAY))["code"]
    for player, home in ((ada, 30), (ben, 20)):
        await play_round(almanac, code, player, home)
    for _ in range(2):
        months = [await table(almanac, key, month) for month in ("2027-12", "2028-01")]
        assert months == [[], [("Ada", 1, 1, 2), ("Ben", 1, 0, 1)]]
        almanac.wait(4 * DAY)


async def test_a_card_that_is_taken_back_is_not_counted_in_its_layout(almanac):
    (ada,) = await people(almanac, "Ada")
    code = (await post(almanac, "/api/rounds", ada, seed="12", undo=True))["code"]
    await start(almanac, client := await connect(almanac, await attempt(almanac, code, ada), ada))
    await client.play("home AC", "undo", "home AC")
    await client.send(Resign())
    await reach("finished", client)
    await concluded(almanac, client.race.code)
    assert (await almanac.get(f"/api/rounds/{code}"))["leaderboard"][0]["layouts"] == [1]
