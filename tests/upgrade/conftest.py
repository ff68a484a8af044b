"""One store that the last release of format 1 has filled, in each form that an operator may have it."""

import os
import pickle
from datetime import UTC, datetime

import httpx
import pytest
from filelock import FileLock

from tests.processes import Redis, Server, run
from tests.upgrade.filled import SITE, Filled
from tests.upgrade.release import FORMAT_1


@pytest.fixture(scope="session")
async def filled(tmp_path_factory):
    """Made once for a run. Parallel workers share it, and only read it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "release"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "fill.lock"):
        if not (saved := folder / "filled.pickle").exists():
            saved.write_bytes(pickle.dumps(await fill(tmp_path_factory.mktemp("filled"))))
    return pickle.loads(saved.read_bytes())


async def fill(folder):
    await FORMAT_1.install()
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"  # where it is noon, so that the day does not turn
    flags = "--no-limits", "--public-url", SITE, "--timezone", zone
    old = Server(*flags, data=folder / "data", lucie=FORMAT_1.lucie)
    try:
        await old.start()
        filled = Filled(
            old.data,
            folder / "lucie.backup",
            zone,
            flags,
            **await FORMAT_1.play("released_players.py", old.url),
        )
        async with httpx.AsyncClient(base_url=old.url) as http:
            filled.date = (await http.get("/api/daily")).json()["date"]
        cheat = filled.players["Cheat"]["id"]
        await run(*FORMAT_1.lucie, "remove", "entry", filled.date, cheat, "--data", old.data, check=True)
        filled.answers = await filled.ask_everything(old.url)
        await run(*FORMAT_1.lucie, "backup", filled.backup, "--data", old.data, check=True)
    finally:
        await old.close()
    return filled


@pytest.fixture
async def old_redis(filled, tmp_path):
    """A Redis of this test's own, in format 1."""
    async with Redis(tmp_path / "old") as redis:
        await filled.restore_with_release("--redis", redis.url)
        yield redis
