"""A club's owner, its limits, removals, lost players, and deleted ones."""

import asyncio

from lucie.clubs import club_id, model
from lucie.clubs import store as clubs
from lucie.races.model import results
from lucie.store import keys
from lucie.store.database import binary
from lucie_protocol.messages import ClubOffer, OfferClub
from tests.web.games import (
    DAY,
    attempt,
    club_of,
    club_race,
    connect,
    move,
    people,
    play_daily,
    play_round,
    post,
    race,
    refusal,
    refused,
    rematch,
    roll,
    table,
)


async def test_only_the_owner_renames_and_removes_and_a_club_always_has_one(almanac):
    ada, ben, cy, dan = await people(almanac, "Ada", "Ben", "Cy", "Dan")
    key = await club_of(almanac, ada, ben, cy)
    club, removal = f"/api/club?club={key}", f"/api/club/members?club={key}&player={cy.id}"
    assert await refusal(almanac, "PATCH", club, ben, name="Mine") == (403, "owner_only")
    assert await refusal(almanac, "DELETE", removal, ben) == (403, "owner_only")
    assert (await almanac.ask("PATCH", club, ada, json={"name": "Sundays"})).json()["name"] == "Sundays"
    assert await refusal(almanac, "DELETE", removal, ada) == (200, None)
    assert await refusal(almanac, "POST", "/api/me/clubs", cy, club=key) == (403, "club_removed")
    assert await refusal(almanac, "POST", f"/api/club/race?club={key}", cy) == (403, "members_only")
    claim = f"/api/club/claims?club={key}"
    assert await refusal(almanac, "POST", claim, cy, member=ben.id) == (403, "club_removed")

    await almanac.leave(ada, key)
    assert await roll(almanac, key) == ("Ben", ["Ben"])
    await almanac.leave(ben, key)
    await asyncio.gather(almanac.join(ada, key), almanac.join(dan, key))
    assert await roll(almanac, key) in [("Ada", ["Ada", "Dan"]), ("Dan", ["Ada", "Dan"])]


async def test_a_club_with_an_owner_holds_a_thousand_members_and_ten_rounds(almanac):
    ada, *late = await people(almanac, "Ada", *"BCD")
    key, ownerless = await club_of(almanac, ada), await club_of(almanac, None)
    made = await asyncio.gather(
        *(almanac.features.players.create("Crowd") for _ in range(model.MAX_MEMBERS - 2))
    )
    crowd = [word for player in made for word in (2**50, player.id)]
    for club in (key, ownerless):
        await almanac.features.store.database.call("ZADD", clubs.key(club_id(club), "members"), *crowd)
    answers = await asyncio.gather(
        *(refusal(almanac, "POST", "/api/me/clubs", one, club=key) for one in late)
    )
    assert sorted(answers) == [(200, None), (403, "club_full"), (403, "club_full")]
    assert sorted([len((await almanac.get("/api/me/clubs", one))["clubs"]) for one in late]) == [0, 0, 1]
    assert [(await almanac.join(one, ownerless)).status_code for one in late] == [200] * 3

    asked = (refusal(almanac, "POST", "/api/rounds", ada, club=key) for _ in range(12))
    assert sorted(await asyncio.gather(*asked)) == [(201, None)] * 10 + [(403, "too_many_rounds")] * 2
    assert len((await almanac.get("/api/me/games", ada))["open"]) == 10


async def test_a_lost_player_gets_their_points_and_the_club_and_the_old_one_can_take_them_back(almanac):
    ada, ben, phone, friend = await people(almanac, "Ada", "Ben", "Phone", "Friend")
    almanac.wait(-7 * DAY)
    key = await club_of(almanac, ada, ben)
    almanac.wait(7 * DAY)
    await club_race(almanac, key, (ada, 52), (ben, 30))
    round_ = (await post(almanac, "/api/rounds", ben, club=key))["code"]
    await play_round(almanac, round_, ada, 20)

    await almanac.join(phone, key)
    await post(almanac, f"/api/club/claims?club={key}", phone, member=ada.id)
    almanac.wait(1)
    await almanac.join(friend, key)
    confirm = f"/api/club/claims/confirm?club={key}"
    for unfit in (phone, friend):
        assert await refusal(almanac, "POST", confirm, unfit, player=phone.id) == (
            403,
            "cannot_confirm_owner",
        )
    await almanac.leave(friend, key)
    (moved,) = (await post(almanac, confirm, ben, player=phone.id))["transfers"]
    assert [moved[who]["name"] for who in ("old", "new", "confirmed_by")] == ["Ada", "Ada", "Ben"]
    assert await roll(almanac, key) == ("Ada", ["Ada", "Ben"])
    assert (await almanac.get(f"/api/club?club={key}"))["owner"] == phone.id
    assert await refusal(almanac, "POST", "/api/me/clubs", ada, club=key) == (403, "club_moved")

    # The first attempt stands, so a new player is no second chance.
    assert (await almanac.get("/api/me/games", phone))["open"] == []
    assert await refusal(almanac, "POST", f"/api/rounds/{round_}/attempts", phone) == (
        409,
        "played_elsewhere",
    )
    await play_round(almanac, round_, ben, 30)
    assert await table(almanac, key) == [("Ada", 2, 1, 4), ("Ben", 2, 1, 3)]

    almanac.wait(29 * DAY)
    await post(almanac, f"/api/club/take-back?club={key}", ada)
    assert await roll(almanac, key) == ("Ada", ["Ada", "Ben", "Phone"])
    assert await table(almanac, key) == [("Ada", 2, 1, 4), ("Ben", 2, 1, 3)]
    await move(almanac, key, ada, phone, ben)
    almanac.wait(30 * DAY)
    taking_back = await refusal(almanac, "POST", f"/api/club/take-back?club={key}", ada)
    assert taking_back == (403, "nothing_to_take_back")


async def test_an_owner_who_takes_the_club_back_keeps_it_however_often_it_had_moved(almanac):
    ada, ben, first, second = await people(almanac, "Ada", "Ben", "First", "Second")
    key = await club_of(almanac, ada, ben)
    almanac.wait(7 * DAY)
    await move(almanac, key, ada, first, ben)
    await move(almanac, key, first, second, ben)
    await post(almanac, f"/api/club/take-back?club={key}", ada)
    assert await roll(almanac, key) == ("Ada", ["Ada", "Ben"])
    await almanac.ask("POST", f"/api/club/take-back?club={key}", first)
    assert (await roll(almanac, key))[0] == "Ada"


async def test_standing_assists_reach_a_waiting_lobby_a_rematch_and_a_round(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key = await club_of(almanac, ada, ben)
    path, code = (
        f"/api/club/assists?club={key}",
        (await post(almanac, f"/api/club/race?club={key}", ben))["code"],
    )
    assert await refusal(almanac, "POST", path, ben, player=ben.id, undo=True) == (403, "owner_only")
    await post(almanac, path, ada, player=ben.id, undo=True)
    host, helped = await race(almanac, code, (ada, 0), (ben, 0))
    assert (host.me.assists.undo, helped.me.assists.undo) == (False, True)
    await post(almanac, path, ada, player=ben.id, hints=True)
    round_ = (await post(almanac, "/api/rounds", ada, club=key))["code"]
    for code in (await rematch(host), await attempt(almanac, round_, ben)):
        assists = (await connect(almanac, code, ben)).me.assists
        assert (assists.undo, assists.hints) == (False, True)


async def test_a_clubs_key_reaches_a_race_only_as_an_offer_to_those_with_a_seat(almanac):
    ada, ben, cy = await people(almanac, "Ada", "Ben", "Cy")
    key = await club_of(almanac, ada)
    host, guest = await club_race(almanac, key, (ada, 0), (ben, 0))
    code = host.race.code
    watchers = [await connect(almanac, code, cy), await connect(almanac, code)]
    assert await refused(guest, OfferClub(key)) == "members_only"
    await host.send(OfferClub(key))
    assert (await guest.receive(ClubOffer)).club == key
    following = await rematch(host)
    for client in (guest, *watchers, await connect(almanac, code), await connect(almanac, following, cy)):
        await client.ping()
        assert key not in repr(client.inbox)
    paths = [f"/api/races/{code}{part}" for part in ("", "/replay", "/standings", "/results.csv")]
    for path in (*paths, f"/r/{code}", f"/api/me/clubs?race={code}", "/api/me/games"):
        assert key not in (await almanac.ask("GET", path, ben)).raise_for_status().text
    assert (await (await connect(almanac, code, ben)).receive(ClubOffer)).club == key


async def stored_texts(database):
    """Every value in the store, with results unpacked."""
    reads = {"string": ("GET",), "hash": ("HGETALL",), "set": ("SMEMBERS",)}
    reads |= {"list": ("LRANGE", 0, -1), "zset": ("ZRANGE", 0, -1)}
    texts = {}
    for key in await database.call("KEYS", "*"):
        if read := reads.get(await database.call("TYPE", key)):
            value = await database.call(read[0], key, *read[1:])
            texts[key] = repr(results.unpack_summary(binary(value[0])) if key.endswith(":result") else value)
    return texts


async def test_deleting_a_player_takes_their_name_out_of_every_answer_and_the_store(almanac):
    old, gone, ben, cy = await people(almanac, "Old", "New", "Ben", "Cy")
    key = await club_of(almanac, old, ben, cy)
    await move(almanac, key, old, gone, old)
    await almanac.ask("PATCH", "/api/me", gone, json={"name": "Zebulon"})
    first, _ = await club_race(almanac, key, (gone, 52), (ben, 30), races=3)
    codes = [first.race.code, await rematch(first)]
    rounds = [(await post(almanac, "/api/rounds", gone, club=key, open_for=30 * DAY))["code"] for _ in "abc"]
    codes += [(await play_round(almanac, one, gone, 30)).race.code for one in rounds[:2]]
    codes += [
        (await play_round(almanac, rounds[0], ben, 20)).race.code,
        await attempt(almanac, rounds[1], cy),
    ]
    await post(almanac, f"/api/rounds/{rounds[0]}/close", gone)
    unstarted = await connect(almanac, await attempt(almanac, rounds[2], gone), gone)
    await unstarted.close()
    await play_daily(almanac, gone, 52)
    codes += [unstarted.race.code, (await play_daily(almanac, ben, 20, f"?club={key}")).race.code]
    lobby = await connect(almanac, codes[1], gone)
    await lobby.close()
    almanac.wait(DAY // 2 + 3600)
    codes += [(await post(almanac, f"/api/challenges/{codes[0]}/{gone.id}"))["code"]]

    paths = [f"/api/races/{code}{part}" for code in codes for part in ("", "/standings", "/results.csv")]
    paths += [f"/api/races/{code}/replay" for code in codes] + [f"/r/{code}" for code in codes]
    paths += [f"/api/rounds/{code}" for code in rounds]
    paths += [f"/api/club?club={key}", f"/api/daily/2027-03-01?club={key}", "/api/me/clubs", "/api/me/games"]

    async def naming():
        answers = {path: (await almanac.ask("GET", path, ben)).text for path in paths}
        texts = answers | await stored_texts(almanac.features.store.database)
        return {place for place, text in texts.items() if "Zebulon" in text}

    before = await naming()
    assert {f"/api/races/{code}" for code in codes} | {keys.result(codes[0]), paths[-4]} <= before
    # An attempt at a round can wait for longer than its owner's list of open games remembers it.
    await almanac.features.races.records.forget_open(gone.id, unstarted.race.code)
    assert (await almanac.ask("DELETE", "/api/me", gone)).status_code == 204
    assert await naming() == set()
    assert await roll(almanac, key) == ("Ben", ["Ben", "Cy"])
    assert (await almanac.get(f"/api/rounds/{rounds[1]}"))["players"] == 0
