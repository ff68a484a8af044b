"""The private Redis and Compose's, after a crash or a power cut in the middle of a write."""

import contextlib
import os
from pathlib import Path

import pytest
from redis import Redis

from lucie.hosting import log_repair
from lucie.hosting.managed_redis import private_redis
from lucie.store import StoreError
from tests.processes import ROOT, Process, free_port, program

PUSH = "for _, move in ipairs(ARGV) do redis.call('RPUSH', KEYS[1], move) end"
ENDINGS = {
    "in EXEC": (3, 0),
    "all of EXEC": (14, 0),
    "in a command": (18, 0),
    "zeros in a command": (18, 300),
    "zeros after a whole write": (0, 300),
}
"""The bytes that the log loses, and the zeros that follow."""


@contextlib.asynccontextmanager
async def started(kind, data, *, env=None):
    if kind != "compose":
        with private_redis(program(kind), data) as url, Redis.from_url(url) as redis:
            yield redis
        return
    # The image has redis-check-aof beside redis-server.
    with private_redis(program("redis-server"), data / "probe") as url, Redis.from_url(url) as redis:
        programs = Path(redis.info()["executable"]).parent
    (folder := data / "redis").mkdir(exist_ok=True)
    command = ["sh", ROOT / "docker/start-redis.sh", "--bind", "127.0.0.1", "--port", port := free_port()]
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"} | (env or {})
    async with Process(command, ready="Ready to accept", env=env, cwd=folder):
        with Redis(port=port) as redis:
            yield redis


async def start_and_push(kind, data, moves=""):
    async with started(kind, data) as redis:
        redis.eval(PUSH, 1, "log", *moves)
        return b"".join(redis.lrange("log", 0, -1))


async def log_of_two_writes(kind, data):
    await start_and_push(kind, data, "ab")
    await start_and_push(kind, data, "cde")
    (file,) = data.glob("redis/appendonlydir/*.incr.aof")
    return file, file.read_bytes()


@pytest.mark.parametrize(
    "kind", ["redis-server", pytest.param("valkey-server", marks=pytest.mark.release), "compose"]
)
@pytest.mark.parametrize("ending", ENDINGS)
async def test_a_half_written_script_is_never_applied_and_the_original_is_kept(tmp_path, kind, ending):
    (lost, zeros), (file, whole) = ENDINGS[ending], await log_of_two_writes(kind, tmp_path)
    file.write_bytes(damaged := whole[: len(whole) - lost] + bytes(zeros))
    assert await start_and_push(kind, tmp_path, "cde" if lost else "") == b"abcde"
    assert await start_and_push(kind, tmp_path) == b"abcde"
    assert (tmp_path / "redis" / log_repair.ORIGINAL).read_bytes() == damaged


@pytest.mark.parametrize("kind", ["redis-server", "compose"])
async def test_damage_before_an_acknowledged_write_is_not_cut_away(tmp_path, kind):
    file, whole = await log_of_two_writes(kind, tmp_path)
    file.write_bytes(damaged := whole[:50] + bytes(9) + whole[59:])
    with pytest.raises((StoreError, AssertionError), match="format"):
        await start_and_push(kind, tmp_path)
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("kind", ["redis-server", "compose"])
async def test_a_damaged_length_is_not_taken_for_a_cut_write(tmp_path, kind):
    file, whole = await log_of_two_writes(kind, tmp_path)
    file.write_bytes(damaged := whole.replace(b"$1\r\na", b"$9000\r\na"))
    with pytest.raises((StoreError, AssertionError), match="end of file"):
        await start_and_push(kind, tmp_path)
    assert file.read_bytes() == damaged


async def test_a_log_that_is_cut_at_any_byte_keeps_exactly_its_whole_writes(tmp_path):
    file, whole = await log_of_two_writes("redis-server", tmp_path)
    last = whole.rindex(b"*1\r\n$5\r\nMULTI")
    for length in range(last + 1, len(whole)):
        for zeros in (0, 7):
            file.write_bytes(whole[:length] + bytes(zeros))
            assert (log_repair.repair(tmp_path / "redis"), file.read_bytes()) == (True, whole[:last])


@pytest.mark.parametrize("given", ["", "64"])
async def test_the_redis_of_compose_syncs_every_write_and_has_a_limit(tmp_path, given):
    async with started("compose", tmp_path, env={"LUCIE_MAX_MEMORY": given}) as redis:
        limit, total = (redis.info()[name] for name in ("maxmemory", "total_system_memory"))
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}
    assert limit == 64_000_000 if given else 0 < limit <= total / 2
