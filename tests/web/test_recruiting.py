"""Who can get into a club, and what comes along with them."""

import json

from websockets.asyncio.client import connect

from lucie_protocol.messages import OfferClub
from tests.web import games
from tests.web.games import DAY, people, post, refusal, table


async def test_a_closed_club_refuses_newcomers_and_still_gives_places_back(almanac):
    ada, ben, cy, new_ben = await people(almanac, "Ada", "Ben", "Cy", "Ben again")
    key = await games.club_of(almanac, ada, ben)
    here = f"/api/club?club={key}"
    assert await refusal(almanac, "PATCH", here, ben, open=False) == (403, "owner_only")
    assert await refusal(almanac, "PATCH", here, ada) == (400, None)
    assert (await almanac.ask("PATCH", here, ada, json={"open": False})).json()["open"] is False
    assert await refusal(almanac, "POST", "/api/me/clubs", cy, club=key) == (403, "club_closed")
    (await almanac.join(ben, key)).raise_for_status()
    await games.move(almanac, key, ben, new_ben, ada)
    await almanac.leave(new_ben, key)
    await post(almanac, f"/api/club/take-back?club={key}", ben)
    await almanac.ask("PATCH", here, ada, json={"open": True})
    (await almanac.join(cy, key)).raise_for_status()


async def test_a_newcomer_cannot_confirm_a_claim_on_the_owner_even_from_an_older_place(almanac):
    ada, ben, dan, *others = await people(almanac, "Ada", "Ben", "Dan", "Cy", "Cy 2", "Cy 3")
    cy, as_ben, as_ada = others
    key = await games.club_of(almanac, ada, ben, dan)
    almanac.wait(7 * DAY)
    await almanac.join(cy, key)
    await games.move(almanac, key, ben, as_ben, cy)
    await post(almanac, f"/api/club/claims?club={key}", as_ada, member=ada.id)
    confirm = f"/api/club/claims/confirm?club={key}"
    for newcomer in (cy, as_ben):
        (claim,) = (await almanac.get(f"/api/club?club={key}", newcomer))["claims"]
        assert not claim["yours_to_confirm"]
        assert await refusal(almanac, "POST", confirm, newcomer, player=as_ada.id) == (
            403,
            "cannot_confirm_owner",
        )
    assert (await post(almanac, confirm, dan, player=as_ada.id))["owner"] == as_ada.id


async def test_a_guests_attempt_counts_if_they_join_before_the_round_is_counted(almanac):
    ada, early, late = await people(almanac, "Ada", "Early", "Late")
    key = await games.club_of(almanac, ada)
    code = (await post(almanac, "/api/rounds", ada, club=key))["code"]
    for player, home in ((ada, 30), (early, 32), (late, 34)):
        await games.play_round(almanac, code, player, home)
    assert key not in (await almanac.ask("GET", f"/api/rounds/{code}", late)).text
    await almanac.join(early, key)
    await post(almanac, f"/api/rounds/{code}/close", ada)
    await almanac.join(late, key)
    assert await table(almanac, key) == [("Early", 1, 1, 2), ("Ada", 1, 0, 1)]


async def race_and_offer(almanac, *runs, key=None, rematch_first=False):
    clients = await games.race(almanac, (await post(almanac, "/api/races"))["code"], *runs)
    if rematch_first:
        await games.rematch(clients[1])
    key = key or await games.club_of(almanac, runs[0][0])
    await clients[0].send(OfferClub(key))
    await clients[0].ping()
    return key, clients


async def test_the_founding_race_counts_for_all_who_join_within_a_week(almanac):
    ada, ben, cy, dan = await people(almanac, "Ada", "Ben", "Cy", "Dan")
    key, _ = await race_and_offer(almanac, (ada, 30), (ben, 32), (cy, 34), (dan, 36))

    async def offer(player):
        return (await almanac.get("/api/me/clubs", player))["offer"]

    assert [await offer(one) for one in (ada, ben)] == [None, {"club": key, "name": "Fridays"}]
    await almanac.join(ben, key)
    almanac.wait(6 * DAY)
    await almanac.join(cy, key)
    assert (await offer(cy), bool(await offer(dan))) == (None, True)
    almanac.wait(2 * DAY)
    assert await offer(dan) is None
    await almanac.join(dan, key)
    await race_and_offer(almanac, (ada, 45), (ben, 32), key=key)  # only the first race founds a club
    assert await table(almanac, key) == [("Cy", 1, 1, 3), ("Ben", 1, 0, 2), ("Ada", 1, 0, 1)]


async def offers_on_sitting_down(almanac, code, player):
    async with connect(f"{almanac.url.replace('http', 'ws')}/ws/{code}", proxy=None) as socket:
        for message in ({"type": "hello", "token": player.token}, {"type": "ping"}):
            await socket.send(json.dumps(message))
        names = []
        while (message := json.loads(await socket.recv()))["type"] != "pong":
            names += [message["name"]] if message["type"] == "club_offer" else []
        return names


async def test_the_rematch_is_the_clubs_and_repeats_the_offer_only_to_those_who_raced(almanac):
    for rematch_first in (False, True):
        ada, ben, stranger = await people(almanac, "Ada", "Ben", "Stranger")
        key, (first, _) = await race_and_offer(almanac, (ada, 30), (ben, 32), rematch_first=rematch_first)
        code = await games.rematch(first)
        assert (await almanac.get(f"/api/club?club={key}"))["race"] == code
        await almanac.ask("PATCH", f"/api/club?club={key}", ada, json={"name": "Mondays"})
        heard = {}
        for player in (ben, stranger):
            heard[player.name] = await offers_on_sitting_down(almanac, code, player)
        assert heard == {"Ben": ["Mondays"], "Stranger": []}


async def test_a_players_club_does_not_take_over_somebody_elses_series(almanac):
    teacher, pupil = await people(almanac, "Teacher", "Pupil")
    code = (await post(almanac, "/api/races", races=3))["code"]
    host, guest = await games.race(almanac, code, (teacher, 30), (pupil, 35))
    await guest.send(OfferClub(key := await games.club_of(almanac, pupil)))
    await guest.ping()
    following = await games.rematch(host)
    assert "in_club" not in await almanac.get(f"/api/races/{following}")
    assert (await almanac.get(f"/api/club?club={key}"))["race"] is None


async def test_the_founding_races_rematches_count_for_one_who_joins_afterwards(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    key, clients = await race_and_offer(almanac, (ada, 30), (ben, 32))
    for _ in range(2):
        code = await games.rematch(clients[0])
        clients = await games.race(almanac, code, (ada, 30), (ben, 32))
    await games.club_race(almanac, key, (ada, 30), (ben, 32))  # in any other race he is only a guest
    assert await table(almanac, key) == []
    await almanac.join(ben, key)
    assert await table(almanac, key) == [("Ben", 3, 3, 6), ("Ada", 3, 0, 3)]
