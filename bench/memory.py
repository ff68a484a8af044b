"""Whether a node returns to its level after many races: `python -m bench.memory [RACES]`, on Linux."""

import asyncio
import re
import sys
import time
from pathlib import Path

import httpx
from redis.asyncio import Redis

from bench.rig import lucie
from lucie_protocol import create_player
from tests.wire import wire

AT_ONCE = 20
WARM_UP = 2000
"""Enough to outlast what a new node does once, such as compressing the client's files."""
ALLOWED_GROWTH = 0.10


async def race(url, http, tokens, number):
    """Two players move, one resigns, and the other resigns too or, in one race of five, just goes."""
    options = {"seed": 12, "countdown": 0}
    code = (await http.post("/api/races", json=options)).raise_for_status().json()["code"]
    async with (
        wire(url, code, {"token": tokens[0]}, compression=None, proxy=None) as ada,
        wire(url, code, {"token": tokens[1]}, compression=None, proxy=None) as ben,
    ):
        await ada.send("start")
        for player in (ada, ben):
            while not (await player.next("state"))["board"]:
                pass
            assert (await player.ask("move", seq=0, move="home AC"))["type"] == "ack"
        await ada.send("resign")
        if number % 5 == 0:
            ben.socket.transport.abort()
            return
        await ben.send("resign")
        while (await ada.next("state"))["race"]["phase"] != "finished":
            pass


async def play(url, tokens, count):
    numbers = iter(range(count))

    async def keep_playing():
        async with httpx.AsyncClient(base_url=url, verify=False, timeout=60) as http:
            for number in numbers:
                await race(url, http, tokens, number)

    await asyncio.gather(*(keep_playing() for _ in range(AT_ONCE)))


async def level(server, redis):
    """Resident MiB, open files and rooms, once the node is idle. Each room follows one channel."""
    await asyncio.sleep(2)
    process = Path(f"/proc/{server.pid}")
    resident = int(re.search(r"VmRSS:\s+(\d+)", (process / "status").read_text())[1]) / 1024
    async with Redis.from_url(redis.url) as store:
        rooms = len(await store.pubsub_channels("*:race") + await store.pubsub_shardchannels("*:race"))
    return resident, len(list((process / "fd").iterdir())), rooms


async def main(races):
    async with lucie() as (server, redis):
        tokens = [(await create_player(server.url, name)).token for name in ("Ada", "Ben")]
        await play(server.url, tokens, WARM_UP)
        levels, began = [], time.monotonic()
        for quarter in range(5):
            await play(server.url, tokens, races // 4 if quarter else 0)
            levels.append(await level(server, redis))
            resident, files, rooms = levels[-1]
            print(
                f"{races // 4 * quarter:>6} races  {resident:6.1f} MiB  {files} files  {rooms} rooms",
                flush=True,
            )
        print(f"in {time.monotonic() - began:.0f} s, after a warm-up of {WARM_UP} races")
        if rooms or resident > levels[0][0] * (1 + ALLOWED_GROWTH) or "Traceback" in server.output:
            sys.exit(f"The node did not return to its level.\n{server.output}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
