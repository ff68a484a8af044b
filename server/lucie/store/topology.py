"""From a URL to a client: for one Redis, a Sentinel's master, a Cluster, or the store inside the process."""

import re
import sys
from importlib.util import find_spec
from typing import Any

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from lucie_protocol import RefusedError

MEMORY = "memory://"
"""The URL of a store inside this process."""

TIMEOUT = 5.0
DECODING: dict[str, Any] = {"decode_responses": True, "encoding_errors": "surrogateescape", "protocol": 2}

HOW_TO_INSTALL = {
    "darwin": "brew install redis",
    "win32": "Redis runs under WSL or Docker; name it with --redis",
}.get(sys.platform, "apt install redis-server, or dnf install valkey")

_SEVERAL = re.compile(r"(rediss?)\+(cluster|sentinel)://(.*@)?([^/?]+)/?([^/?]*)([^?]*)(\?.*)?")


def connect(url: str) -> Redis | RedisCluster:
    """Nothing is opened until it is used. A bad URL raises `ValueError`."""
    options = dict(DECODING)
    if url == MEMORY:
        require_lua()
        from fakeredis import FakeAsyncRedis, FakeServer

        return FakeAsyncRedis(server=FakeServer(), **options)
    options |= {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
    if not (several := _SEVERAL.fullmatch(url)):
        return Redis.from_pool(ConnectionPool.from_url(url, **options))

    scheme, kind, credentials, hosts, master, database, query = several.groups("")
    addresses = [parse_url(f"redis://{host.strip()}") for host in hosts.split(",")]
    options |= parse_url(f"{scheme}://{credentials}host{database}{query}")
    del options["host"]
    if options.pop("connection_class", None):
        options["ssl"] = True
    # A second try is what follows a slot or a master that has moved. A script may thus run twice.
    options["retry"] = Retry(NoBackoff(), 1)
    if kind == "cluster":
        nodes = [ClusterNode(address["host"], address.get("port", 6379)) for address in addresses]
        return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
    if not master:
        raise ValueError("a Sentinel URL ends with the master's name, as in /mymaster")
    own = {name: value for name, value in options.items() if name.startswith(("ssl", "socket_", "protocol"))}
    own["password"] = options.pop("sentinel_password", None)
    sentinels = [(address["host"], address.get("port", 26379)) for address in addresses]
    client: Redis = Sentinel(sentinels, sentinel_kwargs=own).master_for(master, **options)
    return client


def require_lua() -> None:
    """The store in the process runs its scripts with lupa, which is not installed where it has no wheel."""
    if find_spec("lupa") is None:
        raise RefusedError(
            "unavailable",
            "Without a Redis, Lucie needs the Python package lupa, which is not installed. "
            f"Install Redis ({HOW_TO_INSTALL}), or run `pip install lupa`, which may need a C compiler.",
        )


def without_secrets(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}" if separator else url.rpartition("@")[2]
