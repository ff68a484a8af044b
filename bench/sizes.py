"""What play leaves in Redis, and what a year of it needs: `python -m bench.sizes`, about two minutes.

Each day, everyone plays the daily and three races of four. Their games are a medium bot's, at its pace.
"""

import asyncio
import collections
import itertools
import json

from bench.rig import bare_redis
from lucie.solver.bots import play_bot
from tests.racing import reach
from tests.web import games
from tests.web.almanac import Almanac

PLAYERS, DAYS, RACES, SEATS = 40, 4, 3, 4
KEPT_DAYS, KEPT_GAMES = 90, 1000
chances = itertools.count()


async def play(server, code, players):
    clients = [await games.connect(server, code, player) for player in players]
    await games.start(server, *clients)
    seed = await games.seed_of(server, code)
    logs = [play_bot(seed, "merci", "medium", next(chances)) for _ in clients]
    began = clients[0].race.starts_at
    for ms, seat, move in sorted((ms, seat, move) for seat, log in enumerate(logs) for ms, move in log):
        server.clock.skew += max(0, began + ms - server.clock.now())
        await clients[seat].play(move)
    await reach("finished", *clients)
    await games.concluded(server, code)
    for client in clients:
        await client.close()


async def sizes(database, attempts):
    """Bytes by kind of key."""
    total = collections.Counter()
    for key in await database.scan("*"):
        if key.endswith((":result", ":race")):
            kind = "attempt" if any(code in key for code in attempts) else "race"
        else:
            kind = next((kind for kind in (":record:", ":runs:", ":board") if kind in key), None)
            kind = kind or (key.startswith("lucie:player:") and "player")
        size = await database.call("MEMORY", "USAGE", key, "SAMPLES", 0) or 0
        if kind == ":runs:":  # the summaries of dailies stay for ever, and the others only with the record
            runs = await database.call("HGETALL", key)
            lengths = {game: len(game) + len(run) for game, run in runs.items()}
            of_dailies = size * sum(lengths[game] for game in runs if ":" in game) / sum(lengths.values())
            total["daily runs"] += of_dailies
            size -= of_dailies
        total[kind] += size
    return total


async def main():
    async with bare_redis() as (redis, _), Almanac(redis.url, allow_data_loss=True) as server:
        players = await games.people(server, *(f"Player {n}" for n in range(PLAYERS)))
        database, attempts, days = server.features.store.database, [], []
        new_player = (await sizes(database, attempts))["player"] / PLAYERS
        for day in range(1, DAYS + 1):
            server.set(f"2027-03-{day:02}T01:00Z")
            for player in players:
                attempts.append((await games.post(server, "/api/daily/attempts", player))["code"])
                await play(server, attempts[-1], [player])
            for first in [*range(0, PLAYERS, SEATS)] * RACES:
                code = (await games.post(server, "/api/races", time_limit=3600))["code"]
                await play(server, code, players[first : first + SEATS])
            days.append(await sizes(database, attempts))
    added = {kind: (days[-1][kind] - days[0][kind]) / (DAYS - 1) / PLAYERS for kind in days[-1]}
    each = {
        "race of four": added["race"] * SEATS / RACES,
        "attempt": added["attempt"],
        "game in a history": (added[":record:"] + added[":runs:"]) / (1 + RACES),
        "daily entry": added["daily runs"] + added[":board"] + added["player"],
        "new player": new_player,
    }
    year = (
        KEPT_DAYS * (added["race"] + added["attempt"])
        + KEPT_GAMES * each["game in a history"]
        + 365 * each["daily entry"]
        + new_player
    )
    print(json.dumps({name: round(size) for name, size in (each | {"a player's year": year}).items()}))


if __name__ == "__main__":
    asyncio.run(main())
