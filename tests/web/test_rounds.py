"""Rounds that players make: starting against the close, the seed, ghosts, and secrecy."""

import asyncio
import json
import re

import pytest

from lucie.rounds.model import round_id
from lucie.rounds.store import key as round_key
from lucie_protocol import messages
from lucie_protocol.messages import Error, Start
from tests.racing import reach
from tests.web.games import (
    DAY,
    attempt,
    club_of,
    concluded,
    connect,
    pass_time,
    people,
    play_daily,
    play_round,
    post,
    refusal,
    refused,
    run,
    seed_of,
    start,
    table,
)

CARD = re.compile(r"(?<![\w-])[A2-9TJQK][CDHS](?![\w-])")
"""A card, but not two letters of a random token beside one of its hyphens."""


async def new_round(almanac, maker, **options):
    return (await post(almanac, "/api/rounds", maker, **options))["code"]


@pytest.mark.parametrize("how", ["by its maker", "by the clock"])
async def test_the_seed_opens_once_the_round_has_closed_and_its_last_attempt_is_over(almanac, how):
    ada, ben, cy, dan = await people(almanac, "Ada", "Ben", "Cy", "Dan")
    code = await new_round(almanac, ada, open_for=600, seed="12")
    path = f"/api/rounds/{code}"
    asked = [await almanac.ask("POST", f"{path}/attempts", ben) for _ in range(2)]
    assert [(one.status_code, one.json()) for one in asked] == [(n, asked[0].json()) for n in (201, 200)]
    running = await connect(almanac, asked[0].json()["code"], ben)
    waiting = await connect(almanac, await attempt(almanac, code, cy), cy)
    await start(almanac, running)
    assert await refusal(almanac, "POST", f"{path}/close", ben) == (403, "maker_only")
    await (post(almanac, f"{path}/close", ada) if how == "by its maker" else pass_time(almanac, 600))

    assert await refused(waiting, Start()) == "round_closed"
    assert await refusal(almanac, "POST", f"{path}/attempts", dan) == (409, "round_closed")
    shown = await almanac.get(path)
    assert (shown["closed"], shown["running"], shown["seed"]) == (True, 1, None)
    await run(almanac, running, 52)
    await concluded(almanac, running.race.code)
    for seconds in (0, -3600):  # a clock that steps back shuts nothing
        almanac.wait(seconds)
        shown = await almanac.get(path)
        assert (shown["seed"], [row["name"] for row in shown["leaderboard"]]) == ("12", ["Ben"])
        assert (await almanac.get(f"/api/races/{running.race.code}/replay"))["seed"] == "12"
        assert await refused(waiting, Start()) == "round_closed"
    almanac.wait(91 * DAY)
    assert await refusal(almanac, "GET", path) == (404, "no_such_round")


async def test_a_start_that_crosses_the_close_either_counts_or_is_refused(almanac):
    ada, *players = await people(almanac, "Ada", *"BCDEFG")
    for delay, player in enumerate(players):
        code = await new_round(almanac, ada, seed="12")
        client = await connect(almanac, await attempt(almanac, code, player), player)

        async def start_soon(client=client, delay=delay):
            for _ in range(delay * 2):
                await almanac.features.store.database.call("PING")
            await client.send(Start())

        _, closed = await asyncio.gather(start_soon(), post(almanac, f"/api/rounds/{code}/close", ada))
        await client.ping()
        await client.until(lambda c=client: c.race.phase != "lobby" or Error in map(type, c.inbox))
        assert (closed["seed"] is None) == (client.race.phase != "lobby")


async def test_a_start_that_was_registered_by_a_node_that_died_holds_the_seed_only_for_a_time(almanac):
    ada, ben = await people(almanac, "Ada", "Ben")
    code = await new_round(almanac, ada, seed="12", time_limit=60)
    race = await almanac.features.races.read(await attempt(almanac, code, ben))
    await almanac.features.rounds.allow_start(race.attempt)
    assert (await post(almanac, f"/api/rounds/{code}/close", ada))["seed"] is None
    almanac.wait(80)
    await almanac.caught_up()  # nobody has to read it
    assert (
        await almanac.features.store.database.call("HGET", round_key(round_id(code), "state"), "revealed_at")
        != "0"
    )
    assert (await almanac.get(f"/api/rounds/{code}"))["seed"] == "12"


async def test_the_best_five_earlier_attempts_run_as_ghosts_and_hold_nobody_up(almanac):
    *earlier, last = await people(almanac, *"ABCDEFG")
    code = await new_round(almanac, last, seed="12")
    for home, player in enumerate(earlier):
        await play_round(almanac, code, player, home + 1)
    client = await play_round(almanac, code, last, 0)
    ghosts = sorted((one.name, one.home) for one in client.race.players if one.ghost)
    assert ghosts == [("B", 2), ("C", 3), ("D", 4), ("E", 5), ("F", 6)]
    shown = await almanac.get(f"/api/rounds/{code}", last)
    assert (shown["players"], shown["you"]["entry"]["place"], shown["you"]["maker"]) == (7, 7, True)


async def test_a_clubs_round_stays_open_when_every_member_has_played_and_counts_only_them(almanac):
    ada, ben, guest = await people(almanac, "Ada", "Ben", "Guest")
    key = await club_of(almanac, ada, ben)
    assert await refusal(almanac, "POST", "/api/rounds", guest, club=key) == (403, "members_only")
    code = await new_round(almanac, ada, club=key)
    await play_round(almanac, code, guest, 52)
    await play_round(almanac, code, ada, 30)
    assert not (await almanac.get(f"/api/rounds/{code}"))["closed"]
    waiting = [(await almanac.get("/api/me/games", player))["open"] for player in (ada, ben)]
    assert [[game["code"] for game in games] for games in waiting] == [[], [code]]
    await play_round(almanac, code, ben, 40)
    for player, may_close in ((ada, True), (ben, False)):
        shown = await almanac.get(f"/api/rounds/{code}", player)
        assert (shown["closed"], shown["you"]["may_close"], shown["you"]["all_played"]) == (
            False,
            may_close,
            may_close,
        )
    assert (await post(almanac, f"/api/rounds/{code}/close", ada))["seed"]
    assert await table(almanac, key) == [("Ben", 1, 1, 2), ("Ada", 1, 0, 1)]
    page = await almanac.get(f"/api/club?club={key}")
    assert (page["rounds"], [game["round"] for game in page["games"]]) == ([], [code])


@pytest.mark.parametrize(
    "options", [{"time_limit": 7201}, {"open_for": 30 * DAY + 1}, {"open_boards": True}, {"title": "x" * 61}]
)
async def test_a_round_refuses_what_is_beyond_its_limits_and_names_it(http, options):
    token = (await http.post("/api/players", json={"name": "Ada"})).json()["token"]
    response = await http.post("/api/rounds", json=options, headers={"authorization": f"Bearer {token}"})
    assert (response.status_code, next(iter(options)) in response.json()["error"]["message"]) == (400, True)


@pytest.mark.parametrize("game", ["round", "daily"])
async def test_nothing_shows_a_card_or_the_clubs_key_to_someone_who_may_still_play(almanac, game):
    ada, ben, cy = await people(almanac, "Ada", "Ben", "Cy")
    key = await club_of(almanac, ada, ben, cy)
    if game == "round":
        code = await new_round(almanac, ada, club=key, hints=True)
        first = await play_round(almanac, code, ada, 52)
        attempts = [await attempt(almanac, code, player) for player in (ben, cy)]
        own = [f"/api/rounds/{code}", f"/round/{code}"]
    else:
        first = await play_daily(almanac, ada, 52)
        path = f"/api/daily/attempts?club={key}"
        attempts = [(await post(almanac, path, player))["code"] for player in (ben, cy)]
        own = []
    codes, seed = [first.race.code, *attempts], await seed_of(almanac, first.race.code)
    second = await connect(almanac, attempts[0], ben)
    (ghost,) = [one.id for one in second.race.players if one.ghost]
    listeners = [await connect(almanac, one, cy, watch=True) for one in codes[:2]]
    listeners += [await connect(almanac, attempts[0]), await connect(almanac, attempts[1], cy)]
    for one in codes:
        own += [f"/api/races/{one}{part}" for part in ("", "/replay", "/standings", "/results.csv")]
        for player in (ada.id, ben.id, ghost):
            own += [f"/api/races/{one}/review/{player}", f"/api/challenges/{one}/{player}"]
        own += [f"/r/{one}", f"/c/{one}/{ada.id}"]
    with_key = [f"/api/club?club={key}", "/api/me/clubs", f"/api/daily?club={key}"]

    async def look():
        for path in [*own, "/api/me/games", *with_key]:
            text = (await almanac.ask("GET", path, cy)).text
            assert seed not in text, path
            assert not (path.startswith("/api") and CARD.search(text)), path
            assert path in with_key or key not in text, path
        for one in codes:
            assert (await almanac.ask("POST", f"/api/challenges/{one}/{ada.id}", cy)).status_code == 403

    await look()
    await start(almanac, second)
    await pass_time(almanac, 300)
    await second.until(lambda: second.race.players[0].home == 52)
    await look()
    await run(almanac, second, 3)
    await reach("finished", second)
    await concluded(almanac, attempts[0])
    await look()
    for listener in listeners:
        for message in (messages.AskHint(), messages.Skip(), messages.Rematch()):
            await refused(listener, message)
        heard = repr(listener.inbox)
        assert (CARD.search(heard), seed in heard, key in heard) == (None, False, False)

    # Ben has played, but Ada's moves would show him the layouts that he did not reach.
    shown = [one for news in second.inbox for one in getattr(getattr(news, "race", news), "players", [])]
    assert {bool(one.board) for one in shown if one.ghost} == {False}
    replay = await almanac.get(f"/api/races/{attempts[0]}/replay", ben)
    assert (replay["seed"], ghost in json.dumps(replay)) == (None, False)
    assert (await almanac.ask("GET", f"/api/races/{attempts[0]}/review/{ghost}", ben)).status_code == 403
    almanac.wait(8 * DAY)
    replay = await almanac.ask("GET", f"/api/races/{attempts[0]}/replay", cy)
    assert (seed in replay.text, ghost in replay.text, bool(CARD.search(replay.text))) == (True, True, True)
