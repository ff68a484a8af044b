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
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import quote

from lucie.hosting import log_repair
from lucie.store import StoreError
from lucie.store.folder import Folder

if sys.platform != "win32":
    import fcntl

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 100  # bytes; Linux allows 107 and macOS 103
PATIENCE = 10.0  # seconds for a Redis to start listening or to end; loading its data may take longer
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
            child = _Child(str(Path(program).absolute()), folder, address, max_memory)
            stack.callback(child.stop)
            child.start()
        except OSError as error:
            raise StoreError(f"Cannot keep a Redis in the data folder {data}: {error}.") from None
        stack.enter_context(_supervised(child))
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


class _Child:
    """One Redis at a time on one folder."""

    def __init__(self, program: str, folder: Path, address: Path, max_memory: int) -> None:
        self.program = program
        self.settings = SETTINGS | {"maxmemory": f"{max_memory}m"}
        self.folder = folder
        self.address = address
        self.log = folder / "redis.log"
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self._refuse_newer_files()
        try:
            self._launch()
        except StoreError:
            if not self._repair():
                raise
            self._launch()

    def _repair(self) -> bool:
        with (self.folder / "redis.lock").open("wb") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False  # an earlier Redis may still write
            if repaired := log_repair.repair(self.folder):
                log.warning(
                    "The private Redis stopped in the middle of a write, which was never acknowledged. "
                    "Its log is repaired, and the original is %s.",
                    self.folder / log_repair.ORIGINAL,
                )
        return repaired

    def _launch(self) -> None:
        flags = [word for name, value in self.settings.items() for word in (f"--{name}", value)]
        with (self.folder / "redis.lock").open("wb") as lock:
            self._evict(lock)
            with contextlib.suppress(FileNotFoundError):
                self.log.replace(self.folder / "previous.log")
            with self.log.open("wb") as output:
                self.process = subprocess.Popen(
                    [self.program, *flags],
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    # Redis inherits the lock, so it is held for exactly as long as a Redis lives here.
                    pass_fds=[lock.fileno()],
                    # Ctrl+C must not reach it while the server is still storing moves.
                    start_new_session=True,
                )
        self._await_answer()

    def stop(self) -> None:
        if self.process is None:
            return
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()  # every write is on disk already
            self.process.wait()

    def _refuse_newer_files(self) -> None:
        """Redis 7 moved the log into a folder. An older one would overlook it and start empty."""
        if not (self.folder / "appendonlydir").exists():
            return
        said = subprocess.run([self.program, "--version"], capture_output=True, text=True, check=False)
        version = re.search(r"v=((\d+)[.\d]*)", said.stdout)
        if version and int(version[2]) < 7:
            raise StoreError(
                f"{self.program} is version {version[1]}, too old to read the races in {self.folder}: "
                "install Redis 7 or later, or give another --data."
            )

    def _evict(self, lock: IO[bytes]) -> None:
        """Take the lock, ending any Redis that a killed server left here. Two would corrupt the files."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            # Asked through its socket, since a recorded process id may be someone else's by now.
            self._ask(b"SHUTDOWN")
            time.sleep(0.02)
        raise StoreError(
            f"An earlier Redis still holds {self.folder} and does not answer: "
            "end the process named in redis.pid there."
        )

    def _await_answer(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.running and time.monotonic() < deadline:
            answer = self._ask(b"PING")
            if answer.startswith(b"+PONG"):
                return
            if answer.startswith(b"-LOADING"):
                deadline = time.monotonic() + PATIENCE
            time.sleep(0.01)
        self.stop()
        last_words = self.log.read_text(errors="replace").strip().splitlines() or ["it gave no reason"]
        raise StoreError(f"{self.program} did not start (see {self.log}): {last_words[-1]}")

    def _ask(self, command: bytes) -> bytes:
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.address))
            connection.sendall(command + b"\r\n")
            return connection.recv(256)
        return b""


@contextlib.contextmanager
def _supervised(child: _Child) -> Iterator[None]:
    """Start the child again whenever it dies, as Redis does on purpose when the disk is full."""
    done = threading.Event()

    def watch() -> None:
        pause = 0.1
        while not done.wait(pause):
            if child.running:
                pause = 0.1
                continue
            log.warning("The private Redis has stopped; starting it again. Its log is %s.", child.log)
            pause = min(pause * 2, 5)
            try:
                child.start()
            except (StoreError, OSError) as error:
                log.error("%s", error)
            else:
                log.warning("The private Redis is back.")

    watcher = threading.Thread(target=watch, name="private-redis", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
