"""Taking a backup from a store, and restoring it into one."""

import inspect
import random

import pytest
from msgspec import json

from lucie.clubs import club_id
from lucie.clubs import store as clubs
from lucie.deals.store import shelf
from lucie.delivery import outbox
from lucie.notifications.store import PUSH_KEY
from lucie.players.store import key_beside
from lucie.races.store.races import QUEUE
from lucie.rounds import store as rounds
from lucie.store import MEMORY, Store, StoreError, keys
from lucie.store.backup import archive, backups
from lucie.store.backup.archive import Backup
from lucie.store.backup.records import Hash, String
from lucie.store.database import binary
from lucie.web.features import Features
from lucie_protocol.messages import Resign
from tests.backups import sample
from tests.backups.conftest import opened
from tests.backups.sample import contents, made_today, untouched
from tests.racing import MERCI_WIN, Table
from tests.store.test_topologies import cluster  # noqa: F401 (a fixture)
from tests.web.almanac import Almanac

OTHER = Backup(0, [Hash(keys.player("other"), 0, {"name": "Cy"}), String(keys.SECRET, 0, "another")])


async def test_every_key_is_backed_up_unless_it_is_named_here(database):
    left_out = {
        "BACKUPS",
        "FORMAT",
        "NODES",
        "QUEUE",
        "SIZES",
        "STAGING",
        "build",
        "online",
        "stock",
        "stamp",
    }
    examples = {"QUEUE": QUEUE, "stock": shelf("x", "x"), "build": keys.PREFIX + "build:x"}
    examples |= {"round": rounds.key("x"), "club": clubs.key("x"), "stamp": clubs.key("x", "club_stamp")}
    examples |= {"webhooks": outbox.queue_key("x"), "webhook": outbox.owed_key("x"), "push": PUSH_KEY}
    examples |= {part: clubs.key("x", part) for part in ("members", "club_state", "club_sheets")}
    examples |= {part: key_beside("x", part) for part in ("record", "runs", "open", "ghosts")}
    for name, value in vars(keys).items():
        is_maker = inspect.isfunction(value) and value.__module__ == keys.__name__
        key = value(*["x"] * len(inspect.signature(value).parameters)) if is_maker else value
        if (
            isinstance(key, str)
            and key.startswith(keys.PREFIX)
            and not name.startswith(("_", "PREFIX", "SHARED"))
        ):
            examples[name] = key
    await backups.take(database)  # this makes the marker, which must keep its value
    await database.call("ZADD", keys.NODES, 2**50, "node")
    for key in examples.values():
        await database.call("SETNX", key, keys.FORMAT_VERSION)
    taken = contents(await backups.take(database))
    assert {name for name, key in examples.items() if key not in taken} == left_out
    assert {"result", "EVENTS", "DEADLINES", "FORMAT_REACHED"} < examples.keys()


@pytest.mark.parametrize("kind", ["redis", "in-process"])
async def test_any_bytes_in_any_type_of_key_come_back_the_same(kind, own_url):
    chance = random.Random(2)
    odd = [b"", b"\0\r\n", b"\xed\xb2\x80", b"\xc3", "é\u2028🃏".encode(), bytes(range(256)), b"QUJD"]
    words = odd + [chance.randbytes(chance.randrange(1, 9)) for _ in range(1100)]
    scores = ["inf", "-inf", "0.1", "1e300", str(2**53)]
    async with opened(own_url if kind == "redis" else MEMORY) as database:
        reads = []
        for number, some in enumerate([*([word] for word in odd), words]):
            key = f"lucie:new:{number}:"
            scored = (part for word in some for part in (chance.choice(scores), word))
            await database.call("SET", key + "string", some[0])
            await database.call("RPUSH", key + "list", *some)
            await database.call("SADD", key + "set", *some)
            await database.call("HSET", key + "hash", *(part for word in some for part in (word, word[::-1])))
            await database.call("ZADD", key + "zset", *scored)
            reads += [("GET", key + "string"), ("LRANGE", key + "list", 0, -1), ("SMEMBERS", key + "set")]
            reads += [("HGETALL", key + "hash"), ("ZRANGE", key + "zset", 0, -1, "WITHSCORES")]
        before = await database.call_many(reads)
        file = b"".join(archive.encode(await backups.take(database)))
        await backups.restore(database, sample.load(file), replace=True)
        after = await database.call_many(reads)
    assert (after, list(map(binary, after[-4]))) == (before, words)


async def test_a_type_that_a_backup_cannot_hold_is_named(database):
    await database.call("XADD", "lucie:new", "*", "a", "b")
    with pytest.raises(StoreError, match="lucie:new is a stream"):
        await backups.take(database)


async def test_a_race_that_ends_at_any_point_of_a_backup_has_its_result_and_entry_after_the_restore(
    own_url, database, monkeypatch
):
    taken, left = [], 0
    almanac = Almanac(own_url, database.clock)
    almanac.set("2026-06-01T12:00:00+00:00")
    async with almanac:

        def or_finish(read):
            async def reading(*args):
                nonlocal left
                if (left := left - 1) == -1:
                    await client.send(Resign())
                    await almanac.settled()
                return await read(*args)

            return reading

        while left <= 0:
            player = await almanac.player("Ada")
            client, line = await almanac.begin(player)
            await client.play(*line[:3])
            left = len(taken)
            with monkeypatch.context() as patch:
                for name in ("scan", "run"):
                    patch.setattr(database, name, or_finish(getattr(database, name)))
                taken.append((player, client.race.code, await backups.take(database)))
            if left >= 0:
                await client.send(Resign())
                await almanac.settled()

    assert len(taken) > 6
    for player, code, backup in taken:
        features = Features(store := Store(MEMORY))
        store.clock.skew = almanac.clock.skew + 3600_000
        await backups.restore(store.database, backup)
        await features.finisher.watcher.catch_up()
        assert (await features.race_store.load(code)).is_result
        rows, _ = await features.races.records.page(player.id, 0, 10)
        assert [(game, run.race) for _, game, run in rows] == [("day:2026-06-01", code)]
        assert player.id in (await features.round_store.page("day:2026-06-01", None, 0, 1, [player.id])).own
        await features.close()


@pytest.mark.release
async def test_data_and_expiry_pass_through_every_kind_of_store(own_url, cluster):  # noqa: F811
    backup, taken = made_today(), []
    expiry = {record.key: pytest.approx(record.expires_at, abs=30_000) for record in backup.records}
    del expiry[clubs.key(club_id(sample.CLUB))]  # a club with members is kept for ever
    for key in [key for key in expiry if key.endswith(":entries")]:  # these move to the players' records
        del expiry[key]
    for url in (MEMORY, f"redis+cluster://127.0.0.1:{cluster[0].port}", own_url):
        async with opened(url) as database:
            await backups.restore(database, OTHER)
            await backups.restore(database, backup, replace=True)
            assert await database.scan(keys.STAGING + "*") == []
            backup = await backups.take(database)
        taken.append(contents(backup))
    assert taken == [taken[0]] * 3
    assert untouched(backup) == untouched(made_today())
    assert {record.key: record.expires_at for record in backup.records if record.key in expiry} == expiry


async def test_what_has_expired_is_not_restored(database):
    lapsed = Backup(0, [String(clubs.key("old"), 1, "Old"), *OTHER.records])
    assert list(await backups.restore(database, lapsed)) == OTHER.records
    assert contents(await backups.take(database)) == contents(OTHER)


async def test_leases_the_stock_the_queue_and_other_applications_are_left_alone(database):
    await database.call("SADD", shelf("merci", "easy"), "seed")
    await database.call("HSET", QUEUE, "code", "X")
    await database.call("ZADD", keys.NODES, 2**50, "node")
    await database.call("SET", "theirs", "kept")
    assert (await backups.take(database)).records == []
    await backups.restore(database, OTHER, replace=True)
    assert await database.call("GET", "theirs") == "kept"


async def test_a_store_with_data_is_replaced_only_when_asked_and_not_under_a_server(database):
    await backups.restore(database, OTHER)
    with pytest.raises(StoreError, match="--replace"):
        await backups.restore(database, made_today())
    await database.call("ZADD", keys.NODES, 2**50, "node")
    with pytest.raises(StoreError, match="stop it first"):
        await backups.restore(database, made_today(), replace=True)
    assert contents(await backups.take(database)) == contents(OTHER)


async def test_a_redis_that_fills_up_halfway_keeps_what_it_had(database):
    await backups.restore(database, OTHER)
    await database.call("CONFIG", "SET", "maxmemory", "5mb")
    large = Backup(0, [String(clubs.key(str(number)), 0, "x" * 2000) for number in range(4000)])
    with pytest.raises(StoreError, match=r"maxmemory.*Nothing was changed"):
        await backups.restore(database, large, replace=True)
    assert await database.scan(keys.STAGING + "*") == []
    assert contents(await backups.take(database)) == contents(OTHER)


async def test_a_staged_key_that_vanishes_stops_the_whole_switch(database, monkeypatch):
    await backups.restore(database, OTHER)
    call_many = database.call_many

    async def then_evict(commands):
        answers = await call_many(commands)
        if commands[-1][0] == "PEXPIRE":
            await database.call("DEL", commands[-1][1])
        return answers

    monkeypatch.setattr(database, "call_many", then_evict)
    with pytest.raises(StoreError, match="Nothing was changed"):
        await backups.restore(database, made_today(), replace=True)
    assert contents(await backups.take(database)) == contents(OTHER)


async def test_a_race_agrees_with_its_logs_though_moves_land_between_all_reads(
    own_url, database, monkeypatch
):
    async with Almanac(own_url) as almanac, Table(almanac.url) as table:
        (ada,), moves = await table.start("Ada"), iter(MERCI_WIN)

        def then_move(read):
            async def reading(*args):
                result = await read(*args)
                if args[0] != "store/renew":
                    await ada.play(next(moves))
                return result

            return reading

        monkeypatch.setattr(database, "scan", then_move(database.scan))
        monkeypatch.setattr(database, "run", then_move(database.run))
        taken = contents(await backups.take(database))
    log = taken[keys.log(table.code, ada.state.you)]
    _, _, counted, *_ = json.decode(taken[keys.race(table.code)][f"s:{ada.state.you}"])
    assert [entry.split(" ", 1)[1] for entry in log] == MERCI_WIN[:counted] != []
