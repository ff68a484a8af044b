"""A Redis of Lucie's own: a supervised child on a Unix socket, with its files in the data folder."""

import contextlib
import logging
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from lucie.hosting import children, log_repair
from lucie.hosting.children import Child, ChildError
from lucie.store import StoreError
from lucie.store.folder import Folder

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 100  # bytes; Linux allows 107 and macOS 103
SETTINGS = {
    "port": "0",
    # Relative to the folder, so that Redis never meets the limit on a socket's path.
    "unixsocket": SOCKET,
    "unixsocketperm": "600",
    "pidfile": "redis.pid",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "no",
    # Snapshots differ between versions, and between Redis and Valkey. Plain commands load in all of them.
    "aof-use-rdb-preamble": "no",
}


def find_redis() -> str | None:
    """The Redis or Valkey on PATH, where there are Unix sockets to reach it by."""
    if sys.platform == "win32":
        return None
    return shutil.which("redis-server") or shutil.which("valkey-server")


@contextlib.contextmanager
def private_redis(program: str, data: Path, max_memory: int = 0) -> Iterator[str]:
    """Run `program` on the files in `data`, and yield its URL. Raises StoreError if it cannot start."""
    folder = data.absolute() / "redis"
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(Folder(data).held())
            folder.mkdir(mode=0o700, exist_ok=True)
            address = stack.enter_context(_short_path(folder)) / SOCKET
            stack.enter_context(children.supervised(_Redis(program, folder, address, max_memory)))
        except OSError as error:
            raise StoreError(f"Cannot keep a Redis in the data folder {data}: {error}.") from None
        except ChildError as error:
            raise StoreError(str(error)) from None
        yield f"unix://{quote(str(address))}"


@contextlib.contextmanager
def running_redis(data: Path) -> Iterator[str | None]:
    """The URL of the private Redis that is running on the files in `data`, if one is."""
    folder = data.absolute() / "redis"
    if not (folder / SOCKET).exists():
        yield None
        return
    with _short_path(folder) as short, socket.socket(socket.AF_UNIX) as probe:
        answers = probe.connect_ex(str(short / SOCKET)) == 0
        yield f"unix://{quote(str(short / SOCKET))}" if answers else None


@contextlib.contextmanager
def _short_path(folder: Path) -> Iterator[Path]:
    """The folder, or a link to it where its own path is too long for a socket."""
    if len(os.fsencode(folder / SOCKET)) <= LONGEST_SOCKET_PATH:
        yield folder
        return
    roomy = len(os.fsencode(tempfile.gettempdir())) < LONGEST_SOCKET_PATH - 40
    with tempfile.TemporaryDirectory(prefix="lucie-", dir=None if roomy else "/tmp") as parent:
        link = Path(parent, "redis")
        link.symlink_to(folder)
        yield link


class _Redis(Child):
    name, title = "Redis", "The private Redis"

    def __init__(self, program: str, folder: Path, address: Path, max_memory: int) -> None:
        super().__init__(program, folder)
        self.settings = SETTINGS | {"maxmemory": f"{max_memory}m"}
        self.address = address

    def start(self) -> None:
        self._refuse_newer_files()
        try:
            self._start()
        except ChildError:
            if not self._repair():
                raise
            self._start()

    def end_earlier(self) -> None:
        self._ask(b"SHUTDOWN")

    def _start(self) -> None:
        with self.alone() as lock:
            self.launch(
                lock, *(word for name, value in self.settings.items() for word in (f"--{name}", value))
            )
        self._await_answer()

    def _repair(self) -> bool:
        with self.lock.open("wb") as lock:
            # While the lock is held, an earlier Redis may still write.
            if repaired := children.try_lock(lock) and log_repair.repair(self.folder):
                log.warning(
                    "The private Redis stopped in the middle of a write, which was never acknowledged. "
                    "Its log is repaired, and the original is %s.",
                    self.folder / log_repair.ORIGINAL,
                )
        return repaired

    def _refuse_newer_files(self) -> None:
        """Redis 7 moved the log into a folder. An older one would overlook it and start empty."""
        if not (self.folder / "appendonlydir").exists():
            return
        said = subprocess.run([self.program, "--version"], capture_output=True, text=True, check=False)
        version = re.search(r"v=((\d+)[.\d]*)", said.stdout)
        if version and int(version[2]) < 7:
            raise ChildError(
                f"{self.program} is version {version[1]}, too old to read the races in {self.folder}: "
                "install Redis 7 or later, or give another --data."
            )

    def _await_answer(self) -> None:
        """Loading the data may take any time."""
        deadline = time.monotonic() + children.PATIENCE
        while self.running and time.monotonic() < deadline:
            answer = self._ask(b"PING")
            if answer.startswith(b"+PONG"):
                return
            if answer.startswith(b"-LOADING"):
                deadline = time.monotonic() + children.PATIENCE
            time.sleep(0.01)
        self.stop()
        raise ChildError(f"{self.program} did not start (see {self.log}): {self.last_words}")

    def _ask(self, command: bytes) -> bytes:
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.address))
            connection.sendall(command + b"\r\n")
            return connection.recv(256)
        return b""
