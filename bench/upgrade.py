"""Upgrading a large store of the last release: `python -m bench.upgrade [CLUBS]`, about half an hour.

That release fills the store and answers for every page. The upgrade is killed ever later, until it
gets through. Then every page must answer as before.
"""

import asyncio
import collections
import csv
import json
import re
import sys
import tempfile
from pathlib import Path

from tests.processes import LUCIE, Process, Redis, free_port
from tests.upgrade.release import FORMAT_2
from tests.upgrade.town import as_today, differences
from tests.web.almanac import Almanac

RACES_EACH = 20
STEP = 3
"""Seconds that each try may run longer than the last, with 20,000 races."""
AT_ONCE = 10


async def kill_on_the_way(redis, folder, after):
    """Whether the upgrade had got through."""
    command = [*LUCIE, "serve", "--port", free_port(), "--data", folder, "--redis", redis.url]
    async with Process(command, ready="Upgrading the store") as doomed:
        await asyncio.sleep(after)
        await doomed.kill()
    return "The store has format" in doomed.output


def read(path, text):
    return {"rows": list(csv.DictReader(text.splitlines()))} if path.endswith(".csv") else json.loads(text)


async def changes(almanac, answers):
    """How often each field differs, with an example."""
    found, left = collections.defaultdict(list), iter(answers)

    async def compare():
        for path, token, text in left:
            headers = {"authorization": f"Bearer {token}"} if token else {}
            response = await almanac.http.get(path, headers=headers, timeout=120)
            old, new = read(path, text), read(path, response.raise_for_status().text)
            for where, values in differences(as_today(old), new):
                found[re.sub(r"\d+", "N", where)].append((path, *values))

    await asyncio.gather(*(compare() for _ in range(AT_ONCE)))
    return [f"{where} differs {len(all_)} times, as in {all_[0]}" for where, all_ in found.items()]


async def fill(redis, clubs):
    await FORMAT_2.install()
    program = Path(__file__).with_name("released_city.py")
    return await FORMAT_2.play(program, redis.url, clubs, RACES_EACH, patience=3600)


async def upgrade(redis, folder, city):
    print(f"{city['races']:,} races and {len(city['answers']):,} pages", flush=True)
    kills = 0
    while not await kill_on_the_way(redis, folder, limit := (kills + 1) * STEP * city["races"] / 20_000):
        kills += 1
    print(f"Killed {kills} times on the way. The next try got through within {limit:.0f} s", flush=True)
    async with Almanac(redis.url, stocked=False, **city["settings"]) as almanac:
        await almanac.features.node.start()
        await almanac.settled()
        await almanac.caught_up()
        return await changes(almanac, city["answers"])


async def main(clubs):
    with tempfile.TemporaryDirectory() as folder:
        async with Redis(Path(folder, "redis")) as redis:
            found = await upgrade(redis, folder, await fill(redis, clubs))
    print("\n".join(found) or "Every page answers as before.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1000)))
