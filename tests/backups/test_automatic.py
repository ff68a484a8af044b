"""The backups that nobody has to remember."""

import asyncio
import random
import shutil
import stat
from datetime import UTC, date, datetime, timedelta

import httpx
import pytest

from lucie.backups import BackupFolder
from lucie.backups.folder import days_to_keep
from lucie.store import StoreError
from lucie.store.backup import archive
from lucie.web import Settings
from lucie_protocol import create_player
from tests.backups import sample
from tests.processes import LUCIE, run
from tests.web import games
from tests.web.almanac import Almanac

HOUR = 3_600_000
KEY = "a-key-of-sixteen-letters"


def names(folder):
    return sorted(path.name for path in folder.glob("*.backup"))


@pytest.mark.parametrize("seed", range(20))
def test_a_week_of_days_and_four_weeks_stay_however_often_the_server_runs(seed):
    chance, kept, taken = random.Random(seed), set(), []
    share = 1 if seed % 2 else chance.uniform(0.1, 0.9)
    for day in (date(2026, 12, 1) + timedelta(seed + later) for later in range(400)):
        if chance.random() <= share:
            taken.append(day)
            kept = days_to_keep({*kept, day})
            assert set(taken[-7:]) <= kept
            assert share < 1 or day - min(kept) < timedelta(weeks=5)
    assert len(kept) == 11
    assert len({day.isocalendar()[:2] for day in kept - set(taken[-7:])}) == 4


def test_only_its_own_old_files_are_dropped(tmp_path):
    folder, today = BackupFolder(tmp_path), date(2027, 3, 31)
    others = [tmp_path / "lucie.backup", tmp_path / "lucie-2020-01-01.backup.copy"]
    ahead = [folder.file(date(2031, 1, day)) for day in range(1, 13)]
    upgrades = [folder.file(today - timedelta(ago), 2) for ago in (35, 36)]
    for path in (*others, *ahead, *upgrades, *(folder.file(today - timedelta(ago)) for ago in range(60))):
        path.touch()
    folder.drop_old(today)
    days = [date(2027, 3, day) for day in (1, 8, 15, 22, *range(25, 32))]
    assert set(tmp_path.iterdir()) == {*others, *ahead, upgrades[0], *map(folder.file, days)}


def test_a_backup_that_would_crowd_the_store_or_cannot_be_read_back_is_not_kept(tmp_path, monkeypatch):
    folder, backup = BackupFolder(tmp_path), sample.load(sample.FILE)
    file = folder.file(date(2027, 1, 1))
    file.write_text("the one before")
    with pytest.raises(StoreError, match="has a key twice"):
        folder.add(backup._replace(records=[*backup.records, backup.records[0]]), file)
    usage = shutil.disk_usage(tmp_path)._replace(free=100_000_000 + 3 * sample.FILE.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(StoreError, match="to leave room for the store"):
        folder.add(backup, file)
    assert {path.name: path.read_text() for path in tmp_path.glob("lucie*")} == {file.name: "the one before"}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "data/backups"),
        ({"backups": " None "}, None),
        ({"redis": "redis://127.0.0.1"}, None),
        ({"redis": "redis://127.0.0.1", "backups": "elsewhere"}, "elsewhere"),
    ],
)
def test_they_are_on_wherever_lucie_keeps_the_data(settings, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Settings(data="data", **settings).backup_folder == (expected and tmp_path / expected)


async def test_one_of_two_nodes_takes_each_days_and_a_failure_shows_until_it_is_mended(
    own_url, tmp_path, caplog
):
    caplog.set_level("INFO")
    folder = tmp_path / "backups"
    options = {"backups": folder, "admin_key": KEY, "timezone": "Asia/Tokyo"}
    async with Almanac(own_url, **options) as one, Almanac(own_url, clock=one.clock, **options) as other:

        async def look(at):
            one.clock.skew += int(datetime.fromisoformat(f"{at}+09:00").timestamp() * 1000) - one.clock.now()
            await asyncio.gather(one.features.backups.catch_up(), other.features.backups.catch_up())
            return (await other.features.overview.server()).backups

        assert (await look("2031-05-01T12:00")).taken_at is None
        await games.people(one, "Ada")
        assert (await look("2031-05-01T12:01")).taken_at
        await look("2031-05-02T03:59")
        assert names(folder) == ["lucie-2031-05-01.backup"]
        assert caplog.text.count("Backed up to") == 1
        assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.glob("*.backup"))] == [
            0o700,
            0o600,
        ]

        folder.rename(away := tmp_path / "away")
        folder.touch()
        failed = await look("2031-05-02T04:01")
        assert failed.taken_at
        assert f"Cannot use {folder}" in failed.failure.cause
        assert caplog.text.count("The daily backup failed") == 1
        await one.features.backups.catch_up()
        async with httpx.AsyncClient() as http:
            assert "\nlucie_backup_failing 1.0" in (await http.get(f"{one.url}/metrics")).text

        folder.unlink()
        away.rename(folder)
        assert (await look("2031-05-02T04:59")).failure
        assert (await look("2031-05-02T05:03")).failure is None
        assert names(folder) == ["lucie-2031-05-01.backup", "lucie-2031-05-02.backup"]


@pytest.mark.parametrize("store", [None, "memory://"])
async def test_a_lost_store_does_not_replace_the_days_backup(store, launch, tmp_path):
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"  # where it is noon, so that the day does not turn
    server = await launch("--timezone", zone, "--admin-key", KEY, redis=store, data=tmp_path)
    ada = await create_player(server.url, "Ada")
    await server.says("Backed up to")
    (file,) = (tmp_path / "backups").glob("*.backup")
    first = file.read_bytes()

    await server.stop()
    shutil.rmtree(tmp_path / "redis", ignore_errors=True)
    for path in tmp_path.glob("in-process*"):
        path.unlink()
    await create_player((await server.start()).url, "Ben")
    await server.restart()
    async with httpx.AsyncClient(base_url=server.url, headers={"authorization": f"Bearer {KEY}"}) as http:
        while not (await http.get("/api/admin/overview")).json()["backups"]["taken_at"]:
            await asyncio.sleep(0.1)
    assert file.read_bytes() == first
    with archive.read(file) as backup:
        assert any(ada.id in record.key for record in backup.records)


async def test_memory_alone_has_no_backups_and_a_bad_folder_does_not_stop_play(launch, tmp_path):
    with pytest.raises(ValueError, match="keeps nothing"):
        Settings("memory://", backups=tmp_path)
    server = await launch("--backups", "/dev/null/backups", redis=None)
    await create_player(server.url, "Ada")
    await server.says("The daily backup failed")
    await run(*LUCIE, "backup", tmp_path / "by-hand.backup", "--data", server.data, check=True)
    assert "Traceback" not in server.output
