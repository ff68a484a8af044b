"""A fakeredis that answers nothing until every write before the answer is on disk.

fakeredis has no public way to hear which members a command changes, so this extends its socket. Without
that, each entry of a daily would write the whole leaderboard again.
"""

import asyncio
import contextlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fakeredis import FakeAsyncRedis, FakeAsyncRedisConnection, FakeServer
from fakeredis._core import CommandItem, Item
from fakeredis._socket import AsyncFakeSocket
from fakeredis.model import ExpiringMembersSet, Hash, ZSet
from msgspec import msgpack
from redis.exceptions import ResponseError

from lucie.store import keys
from lucie.store.topology import DECODING

from .file import File, Key

BY_MEMBER = {"hset", "hsetnx", "hincrby", "hdel", "zadd", "zrem", "sadd", "srem", "pexpire", "persist"}
"""Commands that change no member but those in their arguments. After any other, the key is written whole."""

_TYPES = {bytes: "string", list: "list", Hash: "hash", ZSet: "zset", ExpiringMembersSet: "set"}


class SavedServer(FakeServer):
    """It refuses every connection until it is opened."""

    def __init__(self) -> None:
        super().__init__()
        self.connected = False
        self.fault: Exception | None = None
        """Why the last write to the file failed, if it did."""
        self._file: File | None = None
        self._changed: dict[bytes, set[bytes] | None] = {}
        """The members that may have changed in each key, or None for all."""
        self._writing: asyncio.Task[None] | None = None

    def client(self) -> FakeAsyncRedis:
        return FakeAsyncRedis(server=self, connection_class=_Connection, **DECODING)

    def open(self, path: Path, *, read_only: bool = False) -> None:
        """Load the file. With `read_only` this is a copy of it, and later writes are not kept."""
        self.dbs[0].clear()
        self._changed.clear()
        with contextlib.ExitStack() as stack:
            if path.exists() or not read_only:
                file = stack.enter_context(contextlib.closing(File(path, read_only=read_only)))
                for key in file.read():
                    self.dbs[0][key.name] = _item(key)
            if not read_only:
                self._file = file
                stack.pop_all()
        self.connected = True

    async def close(self) -> None:
        self.connected = False
        if self._writing:
            await asyncio.wait([self._writing])
        if file := self._file:
            self._file = None
            file.close()

    def note(self, key: bytes, members: Sequence[bytes] | None) -> None:
        name = key.decode(errors="surrogateescape")
        if not self._file or not (keys.is_backed_up(name) or name == keys.FORMAT):
            return
        if members is None:
            self._changed[key] = None
        elif (noted := self._changed.setdefault(key, set())) is not None:
            noted.update(members)

    async def saved(self) -> None:
        """Wait until the writes so far are on disk. Those that wait together share one sync."""
        if self._writing:
            await asyncio.shield(self._writing)
        if self._changed and not self._writing:
            self._writing = asyncio.create_task(self._write())
        if self._writing:
            await asyncio.shield(self._writing)
        if self.fault:
            raise ResponseError(f"MISCONF The store's file cannot be written: {self.fault}")

    async def _write(self) -> None:
        changed, self._changed = self._changed, {}
        try:
            if not self._file:
                raise OSError("it is closed")
            now = self.dbs[0].time
            rows = [_key(name, self.dbs[0].get(name), members) for name, members in changed.items()]
            await asyncio.to_thread(self._file.write, rows, now)
            self.fault = None
        except (sqlite3.Error, OSError) as error:
            self.fault = error
            self._changed |= dict.fromkeys(changed)
        finally:
            self._writing = None


class _Socket(AsyncFakeSocket):
    _server: SavedServer
    _members: Sequence[bytes] | None = None

    def _run_command(self, func: Any, sig: Any, args: list[Any], from_script: bool) -> Any:
        """Commands of scripts come here too. A key that is new may have expired, and left members on disk."""
        self._members = args[1:] if sig.name in BY_MEMBER and args[0] in self._db else None
        return super()._run_command(func, sig, args, from_script)

    def _keyspace_notifications(self, command_items: list[CommandItem], event: bytes) -> None:
        for item in command_items:
            if item.is_modified:
                self._server.note(item.key, self._members)


class _Connection(FakeAsyncRedisConnection):
    _server: SavedServer

    async def _connect(self) -> None:
        await super()._connect()
        assert self._sock
        self._sock.__class__ = _Socket  # fakeredis takes no class for its sockets

    async def send_packed_command(self, *args: Any, **options: Any) -> None:
        """While the disk is full, nothing more is changed."""
        if self._server.fault:
            await self._server.saved()
        await super().send_packed_command(*args, **options)

    async def _read_response(self, **options: Any) -> Any:
        """Reads and news wait too, since they may tell of another connection's write."""
        response = await super()._read_response(**options)
        await self._server.saved()
        return response


def _key(name: bytes, item: Item | None, members: set[bytes] | None) -> Key:
    if item is None:
        return Key(name, "none", None, None, {})
    value, kind = item.value, _TYPES[type(item.value)]
    if kind in ("string", "list"):
        return Key(name, kind, item.expireat, msgpack.encode(value) if kind == "list" else value, {})
    read = (lambda member: b"" if member in value else None) if kind == "set" else value.get
    changed = {member: read(member) for member in (value if members is None else members)}
    return Key(name, kind, item.expireat, None, changed, is_whole=members is None)


def _item(key: Key) -> Item:
    value: Any
    if key.type in ("string", "list"):
        value = msgpack.decode(key.value or b"") if key.type == "list" else key.value
    elif key.type == "set":
        value = ExpiringMembersSet(dict.fromkeys(key.members))
    else:
        value = Hash() if key.type == "hash" else ZSet()
        for member, held in key.members.items():
            value[member] = held
    item: Any = Item(value)
    item.expireat = key.expires_at
    return item  # type: ignore[no-any-return]
