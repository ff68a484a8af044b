"""A short run of the fault harness, and proof that it can fail."""

import asyncio
import random

import pytest

from lucie.clubs import club_id
from lucie.clubs.standings import Game, Total
from lucie.players.store import key_beside
from lucie.races.model import results
from lucie.store import Store, keys
from lucie.web.features import Features
from tests.faults.audit import audit
from tests.faults.harness import Harness
from tests.faults.league import League, month_of
from tests.faults.storm import Storm, tell
from tests.faults.witnesses import Record, race
from tests.processes import Redis


async def test_every_log_agrees_with_the_clients_after_every_kind_of_fault(tmp_path):
    report = await Harness(tmp_path, seed=1, moves=1000, faults=10, tables=2, clubs=1, limit=150).run()
    assert report.findings == []
    assert (len(report.faults), report.moves >= 1000, report.reconnections > 0) == (10, True, True)
    assert min(report.series, report.rounds, report.webhooks, report.messages, report.backups) >= 1


async def test_without_a_redis_kill_9_loses_no_move_player_or_club(tmp_path):
    harness = Harness(tmp_path, seed=1, moves=500, faults=10, tables=2, clubs=1, limit=150, in_process=True)
    report = await harness.run()
    assert report.findings == []
    assert min(report.faults["kill -9 of a node"] - 1, report.series, report.rounds, report.webhooks) >= 1


async def test_the_harness_catches_a_store_that_forgets(tmp_path):
    report = await Harness(tmp_path, seed=1, moves=0, faults=1, tables=4, limit=150, broken=True).run()
    assert any("an acknowledged move" in finding for finding in report.findings), report.findings


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda log: log[:-1], "is lost from the log"),
        (lambda log: [log[0], *log], "cannot be replayed"),
        (lambda log: [entry._replace(ms=entry.ms + 9) for entry in log], "the results shown were"),
    ],
    ids=["a move lost", "a move twice", "other times"],
)
async def test_the_audit_catches_a_damaged_log(server, redis_url, damage, finding):
    record = Record({"seed": "12", "undo": False, "countdown": 0})
    await race(server.url, record, random.Random(1))
    features, result = Features(Store(redis_url)), keys.result(record.code)
    try:
        assert await audit(features, record) == []
        finished, first = (await features.race_store.load(record.code)).race, record.clients[0].state.you
        logs = {player: log async for player, log in features.races.results.logs(finished, finished.seats)}
        logs[first] = damage(logs[first])
        entries = {player: [f"{ms} {move}" for ms, move in log] for player, log in logs.items()}
        packed = results.pack_logs({player: results.pack_log(log) for player, log in entries.items()})
        await features.store.database.call("LSET", result, 1, packed)
        assert finding in " ".join(await audit(features, record))
    finally:
        await features.close()


async def test_the_audit_catches_a_game_that_is_counted_twice(server, redis_url):
    record = Record({"seed": "12", "undo": False, "countdown": 0})
    await race(server.url, record, random.Random(1))
    features, history = Features(Store(redis_url)), key_beside(record.clients[0].state.you, "record")
    try:
        await features.store.database.call(
            "RPUSH", history, await features.store.database.call("LINDEX", history, 0)
        )
        assert "the history of" in " ".join(await audit(features, record))
    finally:
        await features.close()


async def test_the_audit_catches_points_that_no_result_gave(server, redis_url):
    features = Features(Store(redis_url))
    try:
        league = League(server.url, features, random.Random(1))
        await league.found()
        await asyncio.gather(league.play_series(), league.play_round())
        assert await league.audit(server.url) == []
        # The club may list no game at all, if every member's run was too fast for a person.
        month = month_of(league.series[0][-1].clients[0].race.ends_at)
        extra = Game("race:2222222222", month, 0, players=1)
        await features.games.count(club_id(league.key), extra, {league.members[0].id: Total(1, 0, (1,))})
        await features.club_store.announce(club_id(league.key))
        await features.race_store.change(league.series[0][-1].code, lambda race: race.points.update(nobody=1))
        findings = " ".join(await league.audit(server.url))
        for part in ("Series", "The club's standings", "The club lists"):
            assert part in findings
    finally:
        await features.close()


async def test_the_storm_repairs_a_write_that_its_kill_cut_short(tmp_path):
    async with Redis(tmp_path, "--aof-load-truncated", "no") as redis:
        await tell(redis, "EVAL", "redis.call('RPUSH', 'log', 'a') redis.call('RPUSH', 'log', 'b')", 0)
        (file,) = tmp_path.glob("appendonlydir/*.incr.aof")
        file.write_bytes(file.read_bytes()[:-18])
        storm = Storm(random.Random(1), redis, [], None)
        await storm.kill_redis(redis)
        assert (storm.repairs, await tell(redis, "EXISTS", "log")) == (1, 0)
