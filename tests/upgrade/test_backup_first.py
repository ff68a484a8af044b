"""The backup that comes before a change of format."""

import shutil

import pytest

from lucie.store import Store
from tests.processes import LUCIE, Redis, free_port, run
from tests.upgrade.release import FORMAT_1


async def format_of(url):
    store = Store(url)
    try:
        return (await store.leases.status()).marker
    finally:
        await store.close()


@pytest.mark.parametrize("by", ["serve", "remove"])
async def test_the_old_release_restores_it(by, filled, launch, tmp_path):
    shutil.copytree(
        filled.folder, data := tmp_path / "data", ignore=shutil.ignore_patterns("*.sock", "*.pid")
    )
    if by == "serve":
        await launch(redis=None, data=data)
    else:
        await run(*LUCIE, "remove", "find", "Ada", "--data", data, check=True)
    (file,) = (data / "backups").glob("*-format-1.backup")
    async with Redis(tmp_path / "back") as redis:
        restored = await run(*FORMAT_1.lucie, "restore", file, "--redis", redis.url, check=True)
        assert await format_of(redis.url) == 1
    again = await run(*FORMAT_1.lucie, "restore", filled.backup, "--data", tmp_path / "other", check=True)
    assert restored.stdout == again.stdout


async def test_without_it_nothing_is_upgraded(old_redis):
    flags = "--port", free_port(), "--redis", old_redis.url, "--backups", "/dev/null/backups"
    refused = await run(*LUCIE, "serve", *flags)
    assert (refused.returncode, await format_of(old_redis.url)) == (1, 1)
    assert "The store is not upgraded, since the backup before that failed: Cannot use" in refused.stderr
