"""The largest race that the limits allow, put straight into the store."""

import asyncio
import random
from itertools import accumulate

from msgspec import json

from lucie.deals.dealer import new_code
from lucie.deals.model import Deal
from lucie.races.model.race import Race, Seat, Standing
from lucie.store import Store, keys
from lucie.web.features import Features
from lucie_protocol.shapes import Options

PLAYERS, MOVES = 100, 2000


def player_id(number):
    return f"{number:016x}"


def steps(number):
    """One player's moves, as a replay shows them. Odd and even players play different games."""
    times = accumulate(random.Random(number).choices(range(100, 400), k=MOVES))
    moves = ["home AC", "home AD", "undo", "undo"] if number % 2 else ["home AC", "undo"] * 2
    homes = [1, 2, 1, 0] if number % 2 else [1, 0] * 2
    return [{"ms": ms, "move": moves[seq % 4], "home": homes[seq % 4]} for seq, ms in enumerate(times)]


async def largest_race(url, players=PLAYERS):
    """Returns the code of a race that has its result."""
    features, code = Features(store := Store(url)), new_code()
    seats = {player_id(n): Seat(player_id(n), f"Player {n}", 0) for n in range(players)}
    ends_at = store.clock.now() - 60_000
    times = {"starts_at": ends_at - 900_000, "ends_at": ends_at}
    await features.race_store.create(Race(code, Options(undo=True), Deal("12"), seats=seats, **times))
    standing = json.encode(Standing(moves=MOVES, undos=MOVES // 2))
    for number, player in enumerate(seats):
        log = [f"{step['ms']} {step['move']}" for step in steps(number)]
        await store.database.call("RPUSH", keys.log(code, player), *log)
        await store.database.call("HSET", keys.race(code), f"s:{player}", standing)
    await features.races.results.make(code)
    await store.close()
    return code


async def get(server, path, sender):
    """Send a request, and leave it to the caller to read the answer or not. Returns the two streams."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    head = f"GET {path} HTTP/1.1\r\nHost: lucie\r\nX-Forwarded-For: {sender}\r\nConnection: close\r\n\r\n"
    writer.write(head.encode())
    return reader, writer
