"""Backups of each format of the store."""

import re
import time

import pytest

from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.store import MEMORY, keys
from lucie.store.backup import archive, backups
from lucie.store.backup.archive import Backup
from lucie.store.backup.records import String
from lucie_protocol import Client
from tests.backups import sample
from tests.backups.sample import made_today
from tests.racing import MERCI_WIN, QUICK_WIN
from tests.web import games
from tests.web.almanac import Almanac


async def played(almanac, player):
    return (await almanac.get("/api/me/games", player))["games"]


@pytest.mark.parametrize("kind", ["redis", "in-process"])
async def test_a_backup_in_format_1_opens_whole(kind, own_url):
    backup, almanac = sample.load(sample.FILE), Almanac(own_url if kind == "redis" else MEMORY)
    almanac.clock.skew = backup.made_at - int(time.time() * 1000)
    assert list(await backups.restore(almanac.features.store.database, backup)) == backup.records
    async with almanac:
        ada = await almanac.features.players.identify(sample.ADAS_TOKEN)
        finished = await almanac.get(f"/api/races/{sample.FINISHED}")
        rows = [(row["name"], row["status"], row["home"], row["bot"]) for row in finished["players"]]
        assert rows == [("Ada", "won", 52, None), ("Anatole", "stuck", 39, "medium")]
        assert QUICK_WIN[-1] in str(await almanac.get(f"/api/races/{sample.FINISHED}/replay"))

        for path in ("/api/daily", f"/api/daily?club={sample.CLUB}"):
            assert [(row["name"], row["home"]) for row in (await almanac.get(path))["leaderboard"]] == [
                ("Ada", 5)
            ]
        assert await almanac.features.club_store.name(club_id(sample.CLUB)) == "Família"
        assert (await almanac.attempt(ada)).race.code == sample.ATTEMPT

        async with Client(almanac.url, sample.RUNNING, ada.token) as client:
            assert {row.name: row.moves for row in client.race.players} == {"Ada": 20, "Zoë 🃏": 3}
            await client.until(lambda: [row.name for row in client.race.players if row.online] == ["Ada"])
            await client.play(*MERCI_WIN[20:])
            await client.until(lambda: any(row.status == "won" for row in client.race.players))


@pytest.mark.parametrize("kind", ["redis", "in-process"])
async def test_a_backup_in_format_2_opens_whole(kind, own_url):
    """The file is never made again: later releases must go on reading it."""
    club, attempt, finished, running = "mw8cwy-5u2y7j-tffubb", "K7EJVNA3A3", "P98RVBQJ6T", "TB2TRA65PP"
    series, round_ = ["GXFJG27X8V", "3PHCXV65G6"], "8A7B9VEUWQ"
    backup = sample.load(sample.FILE.with_name("format-2.backup"))
    almanac = Almanac(own_url if kind == "redis" else MEMORY)
    almanac.clock.skew, features = backup.made_at - int(time.time() * 1000), almanac.features
    assert list(await backups.restore(features.store.database, backup)) == backup.records
    async with almanac:
        ada = await features.players.identify("0bb248ac7b29826f.jctnVzrIS7ZOAHKYPXXMt1W2NgokVGd9")
        zoe = await features.players.identify("72785331dbf8d481.RDQPOKZE24FXvVot073J_JnlEX2DbvKF")
        players = (await almanac.get(f"/api/races/{finished}"))["players"]
        rows = [(row["name"], row["status"], row["home"]) for row in players]
        assert rows == [("Ada", "won", 52), ("Zoë 🃏", "resigned", 3)]
        log = await features.races.results.log(await features.races.read(finished), ada.id)
        assert [str(entry.move) for entry in log] == MERCI_WIN
        assert [row["race"] for row in await played(almanac, ada)] == [finished, series[0], attempt]

        for path in ("/api/daily", f"/api/daily?club={club}"):
            board = (await almanac.get(path))["leaderboard"]
            assert [(row["name"], row["home"]) for row in board] == [("Ada", 5)]
        assert (await features.club_store.name(club_id(club)), await almanac.members(club)) == (
            "Família",
            [ada.id, zoe.id],
        )
        assert (await almanac.attempt(ada)).race.code == attempt
        assert await almanac.life_of(keys.result(attempt)) == -1

        async with Client(almanac.url, running, ada.token) as client:
            assert {row.name: row.moves for row in client.race.players} == {"Ada": 20, "Zoë 🃏": 3}
            await client.play(*MERCI_WIN[20:])
        almanac.wait(900)
        await almanac.settled()
        latest = (await played(almanac, ada))[0]
        assert (latest["race"], latest["status"]) == (running, "won")

        page = await almanac.get(f"/api/club?club={club}")
        assert (page["owner"], page["race"], page["games"][0]["title"]) == (ada.id, series[1], "Fridays")
        assert await games.table(almanac, club) == [("Ada", 1, 1, 2), ("Zoë 🃏", 1, 0, 1)]
        client, _ = await games.race(almanac, series[1], (ada, 52), (zoe, 20))
        assert (client.race.number, [row.points for row in client.race.players]) == (2, [5, 2])
        client = await games.play_round(almanac, round_, ada, 15)
        assert [(row.name, row.home) for row in client.race.players if row.ghost] == [("Zoë 🃏", 20)]
        assert (await games.post(almanac, f"/api/rounds/{round_}/close", ada))["seed"]
        assert await games.table(almanac, club) == [("Ada", 3, 2, 6), ("Zoë 🃏", 3, 1, 4)]


@pytest.mark.parametrize("kind", ["redis", "in-process"])
async def test_a_backup_in_format_3_opens_whole(kind, own_url):
    """The file is never made again: later releases must go on reading it."""
    club, finished, running, round_ = "yjrkur-r9vckg-4e7p86", "BY7UBCA54Z", "UHHE8ENRHS", "FRG83BQAUW"
    backup = sample.load(sample.FILE.with_name("format-3.backup"))
    almanac = Almanac(own_url if kind == "redis" else MEMORY)
    almanac.clock.skew, features = backup.made_at - int(time.time() * 1000), almanac.features
    assert list(await backups.restore(features.store.database, backup)) == backup.records
    async with almanac:
        ada = await features.players.identify("44d4b2dbd4649163.WXJtEgjCYC47O3t9sSEIuirB6PSliQX1")
        zoe = await features.players.identify("2802ab27c3c10ae2.tGlnxQ100gMZwIoyrTW_v_xZsOw2qgzt")
        rows = (await almanac.get(f"/api/races/{finished}"))["players"]
        places = {row["name"]: (row["home"], row["place"]) for row in rows}
        assert places == {"Anonymous": (45, None), "Cy": (40, 1), "Ada": (30, 2), "Zoë 🃏": (20, 3)}
        assert sorted(await games.table(almanac, club)) == [("Ada", 2, 1, 3), ("Zoë 🃏", 2, 1, 3)]
        assert [(game["daily"], game["home"]) for game in await played(almanac, ada)] == [
            (True, 20),
            (False, 30),
        ]
        assert await games.roll(almanac, club) == ("Ada", ["Ada", "Cy", "Zoë 🃏"])
        board = (await almanac.get(f"/api/daily?club={club}"))["leaderboard"]
        assert [(row["id"], row["home"]) for row in board] == [(zoe.id, 25), (ada.id, 20)]

        async with Client(almanac.url, running, ada.token) as client:
            await client.play(*MERCI_WIN[20:])
            await client.until(lambda: client.me.status == "won")
        await games.play_round(almanac, round_, ada, 30)
        await features.moderation.judge_run(finished, "c3503bc1523fc865", "counts")
        almanac.wait(8 * games.DAY)
        await almanac.caught_up()
        assert len((await almanac.get(f"/api/club?club={club}"))["games"]) == 3
        assert await games.table(almanac, club) == [("Ada", 3, 1, 5), ("Zoë 🃏", 3, 1, 4), ("Cy", 1, 1, 3)]


async def test_a_store_in_format_1_is_backed_up_as_the_release_would(database):
    given = made_today()
    await sample.put_in(database, given)

    def lines(backup):
        timeless = (re.sub(rb'_at":\d+,"value', b"", line) for line in archive.encode(backup))
        header, *records, _ = timeless
        return header.partition(b"made_at")[0], sorted(records)

    header, records = lines(await backups.take(database))
    assert (header, records) == lines(given)
    assert sample.FILE.read_bytes().startswith(header)
    assert list(archive.encode(sample.load(sample.FILE))) == sample.FILE.read_bytes().splitlines(True)
    assert await database.call("GET", keys.FORMAT) == "1"


async def test_a_backup_from_the_middle_of_an_upgrade_is_upgraded_to_the_end(database):
    made_at, records, _ = made_today()
    await backups.restore(database, Backup(made_at, [*records, String(keys.FORMAT_REACHED, 0, "1")], 2))
    assert await database.call("ZRANGE", clubs.key(club_id(sample.CLUB), "members"), 0, -1) == [sample.ADA]
    assert await database.call("MGET", keys.FORMAT, keys.FORMAT_REACHED) == [str(keys.FORMAT_VERSION), None]
