"""What a move costs without Redis, by the size of the store: `python -m bench.in_process`."""

import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from bench.rig import percentile, timed
from lucie.store import Store
from lucie.store.backup import backups
from lucie.store.folder import Folder, FolderStore
from tests.processes import Server
from tests.racing import MERCI_WIN, Table, whole_race
from tests.web.almanac import Almanac

SIZES = 1000, 10_000
RUNS, GAMES = 3, 5


async def one_race():
    """The code of a finished race, and all the keys of a store that has it."""
    async with Almanac("memory://") as server:
        race = await whole_race(server.url)
        await server.settled()
        return race, await backups.take(server.features.store.database)


async def fill(data, races):
    """That race and its players, again and again under other codes and ids."""
    race, backup = await one_race()
    names = [race.code, *(player.id for player in race.players)]
    records = [
        replace(record, key=record.key.replace(name, f"{name[:-6]}{number:06}"))
        for number in range(races)
        for record in backup.records
        for name in names
        if name in record.key
    ]
    store = Store(FolderStore(Folder(data)))
    await store.open()
    await backups.restore(store.database, backup._replace(records=records))
    await store.close()


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


async def measure(data):
    began, acks, cpu = time.perf_counter(), [], 0
    async with Server("--no-limits", data=data, redis="memory://") as server:
        start = time.perf_counter() - began
        for _ in range(GAMES):
            async with Table(server.url) as table:
                (ada,) = await table.start("Ada")
                cpu -= cpu_seconds(server.pid)
                acks += [await timed(ada.play(move)) for move in MERCI_WIN]
                cpu += cpu_seconds(server.pid)
    return {
        "start_s": start,
        "ack_median_ms": percentile(acks, 0.5),
        "ack_p99_ms": percentile(acks, 0.99),
        "cpu_ms_a_move": cpu * 1000 / len(acks),
        "file_mb": Folder(data).file.stat().st_size / 1e6,
    }


async def main():
    with tempfile.TemporaryDirectory() as folder:
        runs = {races: [] for races in SIZES}
        for races in SIZES:
            await fill(Path(folder, str(races)), races)
        for races in SIZES * RUNS:
            runs[races].append(await measure(Path(folder, str(races))))
    medians = {
        f"{races:,} races": {name: round(statistics.median(run[name] for run in each), 2) for name in each[0]}
        for races, each in runs.items()
    }
    print(json.dumps(medians, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
