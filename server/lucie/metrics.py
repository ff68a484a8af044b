"""What an operator can measure. With several workers, `lucie serve` has them share these through files."""

import os
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_own = CollectorRegistry()

CONNECTIONS = Gauge("lucie_connections", "Connections to races.", registry=_own, multiprocess_mode="livesum")
ROOMS = Gauge(
    "lucie_rooms", "Races that a worker has connections to.", registry=_own, multiprocess_mode="livesum"
)
RACES = Counter("lucie_races", "Races made.", registry=_own)
PLAYERS = Counter("lucie_players", "Players made.", registry=_own)
GAMES = Counter("lucie_games", "Races of every kind that got their result.", registry=_own)
ATTEMPTS = Counter("lucie_attempts", "Finished attempts at dailies and rounds.", registry=_own)
ONLINE = Gauge("lucie_players_online", "Seats with a connection.", registry=_own, multiprocess_mode="livesum")
STORE_BYTES = Gauge("lucie_store_bytes", "The store's memory.", registry=_own, multiprocess_mode="livemax")
STORE_LIMIT = Gauge(
    "lucie_store_limit_bytes", "Redis's maxmemory, or 0.", registry=_own, multiprocess_mode="livemax"
)
MOVES = Counter("lucie_moves", "Moves that the store confirmed.", registry=_own)
REFUSALS = Counter("lucie_refusals", "Errors sent to clients.", ["code"], registry=_own)
STORE_ERRORS = Counter("lucie_store_errors", "Requests to the store that failed.", registry=_own)
WEBHOOKS = Counter(
    "lucie_webhooks", "Tries to send a webhook, and those given up.", ["site", "outcome"], registry=_own
)
NOTIFICATIONS = Counter(
    "lucie_notifications", "Tries to send a club's news.", ["channel", "outcome"], registry=_own
)
BACKUP_TIME = Gauge(
    "lucie_backup_timestamp_seconds",
    "When the last daily backup was taken, or 0.",
    registry=_own,
    multiprocess_mode="livemax",
)
BACKUP_FAILING = Gauge(
    "lucie_backup_failing",
    "1 if the last try at a daily backup failed.",
    registry=_own,
    multiprocess_mode="livemostrecent",
)
STORING = Histogram(
    "lucie_storing_seconds",
    "Time to store a batch of moves.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_own,
)


def report() -> bytes:
    if not (folder := os.environ.get(SHARED_FOLDER)):
        return generate_latest(_own)
    # A worker that was killed has left its gauges behind.
    for path in Path(folder).glob("gauge_live*.db"):
        if not _is_alive(pid := int(path.stem.rpartition("_")[2])):
            multiprocess.mark_process_dead(pid, folder)  # type: ignore[no-untyped-call]
    everyone = CollectorRegistry()
    multiprocess.MultiProcessCollector(everyone, folder)  # type: ignore[no-untyped-call]
    return generate_latest(everyone)


def _is_alive(pid: int) -> bool:
    try:
        if os.name == "posix":  # elsewhere any signal ends the process
            os.kill(pid, 0)
    except OSError:
        return False
    return True
