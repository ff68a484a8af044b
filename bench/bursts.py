"""Whether a burst of large requests holds up play: `python -m bench.bursts`, about a minute. Linux only."""

import asyncio
import json
import resource
import time
from itertools import cycle

from bench.rig import lucie, percentile, timed
from tests.limits.large import largest_race, player_id
from tests.limits.peers import peak_mib, resident_mib
from tests.racing import Table

HEAD = "HTTP/1.1\r\nHost: lucie\r\nAccept-Encoding: gzip\r\nConnection: close\r\n"
QR = json.dumps({"text": "x" * 600})
BURSTS = {
    "replays": (40, f"GET /api/races/CODE/replay {HEAD}\r\n"),
    "reviews": (200, f"GET /api/races/CODE/review/{player_id(0)} {HEAD}\r\n"),
    "races": (1000, f"GET /api/races/CODE {HEAD}\r\n"),
    "QR codes": (100, f"POST /api/qr {HEAD}Content-Length: {len(QR)}\r\n\r\n{QR}"),
}


async def send(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request.encode())
    assert b" 200 " in await reader.readline()
    while await reader.read(2**20):
        pass
    writer.close()


async def measure(count, request):
    """One address sends the burst, about the largest race, while Ada moves 20 times a second in another."""
    async with lucie() as (server, redis), Table(server.url, undo=True) as table:
        request = request.replace("CODE", await largest_race(redis.url))
        (ada,) = await table.start("Ada")
        before, began = await resident_mib(server), time.monotonic()
        burst = asyncio.gather(*(send(server, request) for _ in range(count)))
        acks, moves = [], cycle(["home AC", "undo"])
        while not burst.done():
            acks.append(await timed(ada.play(next(moves))))
            await asyncio.sleep(0.05)
        await burst
        return {
            "seconds": round(time.monotonic() - began, 1),
            "more_mib": round(peak_mib(server) - before),
            "ack_median_ms": round(percentile(acks, 0.5)),
            "ack_longest_ms": round(max(acks)),
        }


async def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    for name, (count, request) in BURSTS.items():
        print(count, name, json.dumps(await measure(count, request)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
