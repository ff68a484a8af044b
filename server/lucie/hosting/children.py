"""A program that the server runs beside itself: one at a time on its folder, and started again if it dies."""

import contextlib
import logging
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

if sys.platform != "win32":
    import fcntl

log = logging.getLogger(__name__)

PATIENCE = 10.0
"""Seconds for a child to start listening, or to end."""


class ChildError(Exception):
    """The child cannot run. The message gives the cause and the cure."""


class Child(ABC):
    name: str
    """As in "an earlier Redis". In lower case, it begins the names of the lock and the log."""
    title: str

    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = str(Path(program).absolute()), folder
        self.log, self.lock, self.pid_file = (
            folder / f"{self.name.lower()}.{ending}" for ending in ("log", "lock", "pid")
        )
        self._process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def start(self) -> None:
        """Return once it serves, or raise `ChildError`."""

    @abstractmethod
    def end_earlier(self) -> None:
        """Ask the one that a killed server has left in the folder to end."""

    def look(self) -> None:  # noqa: B027
        """Called several times a second while it runs."""

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def last_words(self) -> str:
        return self.log.read_text(errors="replace").strip().rpartition("\n")[2] or "it gave no reason"

    @contextlib.contextmanager
    def alone(self) -> Iterator[IO[bytes]]:
        """Take the folder's lock, ending any earlier child that holds it."""
        deadline = time.monotonic() + PATIENCE
        with self.lock.open("wb") as lock:
            while not try_lock(lock):
                if time.monotonic() > deadline:
                    raise ChildError(
                        f"An earlier {self.name} still holds {self.folder} and does not answer: "
                        f"end the process named in {self.pid_file.name} there."
                    )
                self.end_earlier()
                time.sleep(0.02)
            yield lock

    def launch(self, lock: IO[bytes], *arguments: str, env: Mapping[str, str] | None = None) -> None:
        with contextlib.suppress(FileNotFoundError):
            self.log.replace(self.folder / "previous.log")
        with self.log.open("wb") as output:
            self._process = subprocess.Popen(
                [self.program, *arguments],
                cwd=self.folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # The child inherits the lock, so it is held for exactly as long as one lives here.
                pass_fds=[lock.fileno()],
                # Ctrl+C must not reach it while the server is still storing moves.
                start_new_session=True,
            )

    def stop(self) -> None:
        if self._process is None:
            return
        self._process.terminate()
        try:
            self._process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self._process.kill()  # neither child has anything that is not on disk
            self._process.wait()


def try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextlib.contextmanager
def supervised(child: Child) -> Iterator[None]:
    """Start the child, and again whenever it dies, as Redis does on purpose when the disk is full."""
    done = threading.Event()

    def watch() -> None:
        pause = 0.1
        while not done.wait(pause):
            if child.running:
                child.look()
                pause = 0.1
                continue
            log.warning("%s has stopped; starting it again. Its log is %s.", child.title, child.log)
            pause = min(pause * 2, 5)
            try:
                child.start()
            except (ChildError, OSError) as error:
                log.error("%s", error)
            else:
                log.warning("%s is back.", child.title)

    with contextlib.ExitStack() as stack:
        stack.callback(child.stop)
        child.start()
        watcher = threading.Thread(target=watch, name=child.name, daemon=True)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(done.set)
        yield
