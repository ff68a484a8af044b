"""The private Redis after a crash in the middle of a write."""

import pytest
from redis import Redis

from lucie.hosting.managed_redis import private_redis
from tests.processes import program

PUSH = "for _, move in ipairs(ARGV) do redis.call('RPUSH', KEYS[1], move) end"


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
@pytest.mark.parametrize("lost", [3, 14, 18], ids=["in EXEC", "all of EXEC", "in a command"])
def test_a_half_written_script_is_never_applied_by_a_later_start(tmp_path, name, lost):
    def start_and_push(*moves):
        with private_redis(program(name), tmp_path) as url, Redis.from_url(url) as redis:
            redis.eval(PUSH, 1, "log", *moves)
            return b"".join(redis.lrange("log", 0, -1))

    start_and_push(*"ab")
    start_and_push(*"cde")
    (file,) = tmp_path.glob("redis/appendonlydir/*.incr.aof")
    file.write_bytes(file.read_bytes()[:-lost])
    assert [start_and_push(*"cde"), start_and_push()] == [b"abcde"] * 2
