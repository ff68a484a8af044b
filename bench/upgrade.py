"""Upgrading a large store of the last release: `python -m bench.upgrade [CLUBS]`, about 20 minutes.

That release fills the store and answers for every page. The upgrade is killed on the way, several times.
Then every page must answer as before.
"""

import asyncio
import collections
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.processes import LUCIE, Process, Redis, free_port
from tests.upgrade.release import FORMAT_2
from tests.upgrade.town import as_today, differences
from tests.web.almanac import Almanac

RACES_EACH = 20
KILLS = 4
AT_ONCE = 10


async def kill_on_the_way(redis, folder, after):
    """Returns the last thing that the server said."""
    command = [*LUCIE, "serve", "--port", free_port(), "--data", folder, "--redis", redis.url]
    async with Process(command, ready="Upgrading the store") as doomed:
        await asyncio.sleep(after)
        await doomed.kill()
    assert "The store has format" not in doomed.output, "The upgrade was over before the kill."
    return json.loads(doomed.output.splitlines()[-1])["message"]


async def changes(almanac, answers):
    """How often each field differs, with an example."""
    found, left = collections.defaultdict(list), iter(answers)

    async def compare():
        for path, token, status, body in left:
            response = await almanac.http.get(
                path, headers={"authorization": f"Bearer {token}"} if token else {}
            )
            old, new = {"status": status} | as_today(body), {"status": response.status_code} | response.json()
            for where, values in differences(old, new):
                found[re.sub(r"\d+", "N", where)].append((path, *values))

    await asyncio.gather(*(compare() for _ in range(AT_ONCE)))
    return [f"{where} differs {len(all_)} times, as in {all_[0]}" for where, all_ in found.items()]


async def fill(redis, clubs):
    await FORMAT_2.install()
    program = Path(__file__).with_name("released_city.py")
    return await FORMAT_2.play(program, redis.url, clubs, RACES_EACH, patience=3600)


async def upgrade(redis, folder, city):
    print(f"{city['races']:,} races and {len(city['answers']):,} pages", flush=True)
    for number in range(1, KILLS + 1):
        print(
            "Killed after:", await kill_on_the_way(redis, folder, number * city["races"] / 20_000), flush=True
        )
    almanac, began = Almanac(redis.url, stocked=False, **city["settings"]), time.monotonic()
    async with almanac:
        await almanac.features.node.start()
        print(f"Serving after {time.monotonic() - began:.0f} s", flush=True)
        await almanac.settled()
        await almanac.caught_up()
        print(f"Its background work was done after {time.monotonic() - began:.0f} s", flush=True)
        return await changes(almanac, city["answers"])


async def main(clubs):
    with tempfile.TemporaryDirectory() as folder:
        async with Redis(Path(folder, "redis")) as redis:
            found = await upgrade(redis, folder, await fill(redis, clubs))
    print("\n".join(found) or "Every page answers as before.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1000)))
