"""What is run against what. Each contest returns its rows: by label, the medians of interleaved runs."""

from statistics import median

from bench.contestants import (
    DEFAULT,
    DISKLESS,
    LAST_RELEASE,
    SLOW_PATCHES,
    WITH_DOMAIN,
    WITHOUT_REDIS,
    Load,
    measure,
)
from bench.layers import LAYERS

PACE = 2
ACK_WITHIN_MS, RIVAL_WITHIN_MS = 50, 150
STEPS = {DEFAULT: (2600, 300), LAST_RELEASE: (2300, 300), WITHOUT_REDIS: (80, 40)}
"""Players to try first, and how many more or fewer each time, until a step crosses the limit."""
MOST = 10_000


class Contests:
    def __init__(self, runs, progress):
        self._runs, self._progress = runs, progress

    async def closed(self):
        names = DISKLESS, SLOW_PATCHES
        return await self._interleave("closed loop", {name: (name, Load()) for name in names})

    async def paced(self):
        names = DEFAULT, LAST_RELEASE, WITH_DOMAIN, DISKLESS, "Colyseus", "boardgame.io"
        return await self._interleave("paced", {name: (name, Load(rate=PACE)) for name in names})

    async def capacity(self):
        rows, tried, crowds = {}, set(), {name: first for name, (first, _) in STEPS.items()}
        while crowds:
            loads = {
                f"{name}, {players:,} players": (name, Load(rooms=players // 4, rate=PACE))
                for name, players in crowds.items()
            }
            rows |= await self._interleave("capacity", loads)
            tried |= set(crowds.items())
            following = (
                (name, players + STEPS[name][1] * (1 if holds(rows[label]) else -1))
                for label, (name, players) in zip(loads, crowds.items(), strict=True)
            )
            crowds = dict(one for one in following if one not in tried and 0 < one[1] < MOST)
        return dict(sorted(rows.items(), key=lambda item: (item[1]["contestant"], item[1]["players"])))

    async def growth(self):
        paced = Load(rate=PACE)
        loads = {
            "40 races": paced._replace(rooms=40),
            "400 races": paced._replace(rooms=400),
            "5,000 stored races": paced._replace(history=5000),
            "50,000 stored races": paced._replace(history=50_000),
            "10 players, 100 spectators": paced._replace(rooms=1, seats=10, watchers=100),
            "100 players, 1,000 spectators": paced._replace(rooms=1, seats=100, watchers=1000),
        }
        return await self._interleave("growth", {label: (DEFAULT, load) for label, load in loads.items()})

    async def layers(self):
        return await self._interleave("layers", {name: (name, Load()) for name in (DISKLESS, *LAYERS)})

    async def _interleave(self, title, entries):
        results = {label: [] for label in entries}
        for label in self._progress.track(list(entries) * self._runs, description=title):
            contestant, load = entries[label]
            results[label].append(_with_ratios(await measure(contestant, load)) | {"contestant": contestant})
        return {label: _medians(runs) for label, runs in results.items()}


def holds(row):
    """Whether every move was taken at its pace, and acknowledged and seen in time."""
    in_time = row["ack_p99_ms"] <= ACK_WITHIN_MS and row["rival_p99_ms"] <= RIVAL_WITHIN_MS
    return in_time and row["moves_per_s"] >= 0.98 * PACE * row["players"]


def most_players(rows, contestant):
    own = (row for row in rows.values() if row["contestant"] == contestant)
    return max((row["players"] for row in own if holds(row)), default=0)


def _with_ratios(run):
    connections = run["connections"]
    return run | {
        "moves_per_cpu_s_with_redis": run["moves"] / (run["server_cpu_s"] + run["redis_cpu_s"]),
        "server_us_per_move": 1e6 * run["server_cpu_s"] / run["moves"],
        "redis_us_per_move": 1e6 * run["redis_cpu_s"] / run["moves"],
        "server_us_per_delivery": 1e6 * run["server_cpu_s"] / (run["moves"] + run["progress_seen"]),
        "server_cpu_percent": 100 * run["server_cpu_s"] / run["seconds"],
        "driver_cpu_percent": 100 * run["driver_cpu_s"] / run["seconds"],
        "idle_kb_per_connection": run["idle_rss_kb"] * 1.024 / connections,
        "server_ms_per_join": 1000 * run["joining_server_cpu_s"] / connections,
        "redis_ms_per_join": 1000 * run["joining_redis_cpu_s"] / connections,
    }


def _medians(runs):
    row = {
        name: round(median(run[name] for run in runs), 2) if isinstance(value, int | float) else value
        for name, value in runs[0].items()
    }
    return row | {"each_moves_per_cpu_s": [round(run["moves_per_cpu_s_with_redis"]) for run in runs]}
