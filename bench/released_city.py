"""A program for the Python of the last release of format 2: fills the Redis given, by that release's server.

Each club has four members, who play a round, a daily and short races five weeks ago, and more races today.
It prints each page's path, its reader's token, and its text.
"""

import asyncio
import json
import random
import sys
from datetime import UTC, datetime, timedelta

from lucie import solver
from lucie.store import keys
from lucie_protocol import Client
from lucie_protocol.messages import Resign, Start
from tests.racing import reach
from tests.web import games
from tests.web.almanac import Almanac

URL, CLUBS, RACES_EACH = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
SETTINGS = {"public_url": "https://cards.example"}
THEN = datetime.now(UTC).replace(hour=8) - timedelta(weeks=5)
AT_ONCE = 10
REVIEW_EVERY = 50
MEMBERS = "Ada", "Ben", "Zoé", "Dev"

city, chance = Almanac(URL, **SETTINGS), random.Random(1)
clubs, codes, rounds = {}, {}, []


async def for_each(items, work):
    left = iter(items)

    async def go_on():
        for item in left:
            await work(item)

    await asyncio.gather(*(go_on() for _ in range(AT_ONCE)))


async def play(code, players):
    """Each plays the beginning of a winning line, and resigns."""
    codes[code] = players[0]
    clients = [await Client(city.url, code, player.token).__aenter__() for player in players]
    await clients[0].send(Start())
    await reach("running", *clients)
    line = solver.best_play(await games.seed_of(city, code)).moves[:-1]
    for client in clients:
        await client.play(*line[: chance.randint(1, 12)])
        await client.send(Resign())
    await reach("finished", *clients)
    for client in clients:
        await client.close()


async def found(_):
    members = await games.people(city, *MEMBERS)
    clubs[await games.club_of(city, *members)] = members


async def race(key):
    players = chance.sample(clubs[key], 2)
    level = "any" if chance.random() < 0.1 else "random"  # a fair deal takes far longer to find
    made = await games.post(city, f"/api/club/race?club={key}", players[0], countdown=0, difficulty=level)
    await play(made["code"], players)


async def round_and_daily(key):
    owner, other = clubs[key][:2]
    code = (await games.post(city, "/api/rounds", owner, club=key, difficulty="any"))["code"]
    rounds.append((code, owner.token))
    attempts = [(await games.attempt(city, code, player), player) for player in (owner, other)]
    attempts.append(((await games.post(city, "/api/daily/attempts", other))["code"], other))
    await asyncio.gather(*(play(attempt, [player]) for attempt, player in attempts))
    await games.post(city, f"/api/rounds/{code}/close", owner)


def pages():
    for number, (code, player) in enumerate(codes.items()):
        yield from ((f"/api/races/{code}{part}", None) for part in ("", "/replay", "/results.csv"))
        if number % REVIEW_EVERY == 0:
            yield f"/api/races/{code}/review/{player.id}", player.token
            yield f"/api/challenges/{code}/{player.id}", None
    yield from ((f"/api/rounds/{code}", token) for code, token in rounds)
    for key, members in clubs.items():
        for path in (
            f"club?club={key}",
            f"club?club={key}&month={THEN:%Y-%m}",
            f"daily/{THEN:%F}?club={key}",
        ):
            yield f"/api/{path}", members[0].token
        for member in members:
            yield from ((f"/api/me{part}", member.token) for part in ("", "/stats", "/games", "/clubs"))
    yield from ((f"/api/daily/{THEN:%F}?page={page + 1}", None) for page in range(-(-CLUBS // 50)))


async def main():
    answers = []

    async def note(page):
        headers = {"authorization": f"Bearer {page[1]}"} if page[1] else {}
        response = await city.http.get(page[0], headers=headers)
        response.raise_for_status()
        answers.append((*page, response.text))

    async def races(key, count):
        for _ in range(count):
            await race(key)

    city.set(THEN.isoformat())
    async with city:
        city.http.timeout = 300  # deals and reviews queue for the solver
        await for_each(range(CLUBS), found)
        await for_each(list(clubs), round_and_daily)
        await for_each(list(clubs), lambda key: races(key, (RACES_EACH - 3) // 2))
        city.clock.skew = 0
        await for_each(list(clubs), lambda key: races(key, (RACES_EACH - 2) // 2))
        await city.settled()
        await city.service.rounds.watcher.catch_up()
        await for_each(pages(), note)
    assert keys.FORMAT_VERSION == 2
    print(json.dumps({"settings": SETTINGS, "races": len(codes), "answers": answers}))


asyncio.run(main())
