import os
import shlex
import signal
import stat
import sys

import pytest
import redis

from lucie.hosting import children
from lucie.hosting.managed_redis import find_redis, private_redis
from lucie.store import StoreError
from tests.processes import Process, eventually

REDIS = find_redis()
OWNER = """
import pathlib, signal, sys
from lucie.hosting.managed_redis import find_redis, private_redis
with private_redis(find_redis(), pathlib.Path(sys.argv[1])) as url:
    print(url, "ready", flush=True)
    signal.pause()
"""


def ask(url, *command):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*command)


def answers(url):
    try:
        return ask(url, "PING")
    except redis.ConnectionError:
        return False


def pid_of(url):
    return ask(url, "INFO")["process_id"]


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
async def orphan(tmp_path):
    """The process id of a Redis that holds one key, and whose owner was killed."""
    owner = await Process([sys.executable, "-c", OWNER, tmp_path], ready="ready").start()
    url = owner.output.split()[0]
    ask(url, "SET", "move", "home AS")
    pid = pid_of(url)
    await owner.kill()
    yield pid
    if answers(url):
        os.kill(pid_of(url), signal.SIGTERM)


def test_it_syncs_every_write_and_is_open_only_to_its_owner(tmp_path):
    with private_redis(REDIS, tmp_path) as url, redis.Redis.from_url(url, decode_responses=True) as client:
        config = client.config_get()
        assert (config["appendonly"], config["appendfsync"], config["port"]) == ("yes", "always", "0")
        assert stat.S_IMODE((tmp_path / "redis").stat().st_mode) == 0o700


def test_it_ends_with_its_owner(tmp_path):
    with private_redis(REDIS, tmp_path) as url:
        pid = pid_of(url)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize("name", ["data", "a 'b' \"c\" ♥ 100%20 #1?", "deep/" * 40])
def test_the_next_start_finds_the_data_whatever_the_folder_is_called(tmp_path, name):
    with private_redis(REDIS, tmp_path / name) as url:
        ask(url, "SET", "move", "home AS")
    with private_redis(REDIS, tmp_path / name) as url:
        assert ask(url, "GET", "move") == "home AS"


def test_a_folder_in_use_is_refused_and_its_redis_left_alone(tmp_path):
    with private_redis(REDIS, tmp_path) as url:
        pid = pid_of(url)
        with pytest.raises(StoreError, match="Another Lucie is using"), private_redis(REDIS, tmp_path):
            pass
        assert pid_of(url) == pid


async def test_a_redis_that_dies_comes_back_with_its_data(tmp_path):
    with private_redis(REDIS, tmp_path) as url:
        for deaths in (1, 2):
            assert ask(url, "INCR", "deaths") == deaths
            pid = pid_of(url)
            os.kill(pid, signal.SIGKILL)
            await eventually(lambda pid=pid: answers(url) and pid_of(url) != pid)


def test_a_redis_left_by_a_killed_owner_is_replaced_and_nothing_is_lost(tmp_path, orphan):
    with private_redis(REDIS, tmp_path) as url:
        assert pid_of(url) != orphan
        assert ask(url, "GET", "move") == "home AS"
    assert "ready to exit" in (tmp_path / "redis" / "previous.log").read_text()


def test_no_second_redis_starts_beside_one_that_is_frozen(tmp_path, orphan, monkeypatch):
    monkeypatch.setattr(children, "PATIENCE", 0.1)
    (tmp_path / "redis" / "redis.sock").unlink()
    os.kill(orphan, signal.SIGSTOP)
    try:
        with pytest.raises(StoreError, match="earlier Redis still holds"), private_redis(REDIS, tmp_path):
            pass
    finally:
        os.kill(orphan, signal.SIGKILL)


async def test_a_compacted_log_is_plain_commands_that_any_version_can_read(tmp_path):
    with private_redis(REDIS, tmp_path) as url:
        ask(url, "SET", "move", "home AS")
        ask(url, "BGREWRITEAOF")
        await eventually(lambda: not ask(url, "INFO")["aof_rewrite_in_progress"])
    (base,) = (tmp_path / "redis" / "appendonlydir").glob("*.base.*")
    assert b"SET\r\n$4\r\nmove\r\n" in base.read_bytes()


def test_a_redis_too_old_for_the_files_is_refused_rather_than_started_empty(tmp_path):
    with private_redis(REDIS, tmp_path):
        pass
    pretence = '[ "$1" = --version ] && echo "Redis server v=6.0.16 sha=0" && exit'
    old = script(tmp_path / "old", f'{pretence}\nexec {shlex.quote(REDIS)} "$@"')
    with pytest.raises(StoreError, match=r"6\.0\.16, too old"), private_redis(old, tmp_path):
        pass


def test_damaged_files_are_reported_in_one_line_and_kept(tmp_path):
    with private_redis(REDIS, tmp_path):
        pass
    (log,) = (tmp_path / "redis" / "appendonlydir").glob("*.incr.aof")
    log.write_text("not a command\r\n")
    with pytest.raises(StoreError, match=r"\A.*did not start.*format.*\Z"), private_redis(REDIS, tmp_path):
        pass
    assert log.read_text() == "not a command\n"


def test_a_write_cut_short_by_a_crash_does_not_stop_the_next_start(tmp_path):
    with private_redis(REDIS, tmp_path) as url:
        ask(url, "SET", "move", "home AS")
    (log,) = (tmp_path / "redis" / "appendonlydir").glob("*.incr.aof")
    log.write_bytes(log.read_bytes() + b"*3\r\n$3\r\nSET\r\n$4\r\nmo")
    with private_redis(REDIS, tmp_path) as url:
        assert ask(url, "GET", "move") == "home AS"


def test_valkey_serves_where_there_is_no_redis(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_redis() is None
    valkey = script(tmp_path / "valkey-server", "")
    assert find_redis() == valkey
