"""Real processes for tests: a Redis, and `lucie serve`. Each is ready when it says so."""

import asyncio
import atexit
import contextlib
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LUCIE = (sys.executable, "-m", "lucie")
PATIENCE = 60
PORTS = range(12_000, 32_000)
"""Above the ports that browsers refuse, and below those that systems give to outgoing connections."""
BLOCK = 100


def free_port():
    """A port that no other test gets, even while nothing listens on it, as during a restart."""
    return next(_unused_ports)


def _claim_ports():
    """A process claims a block of TCP ports by holding the UDP port with the block's first number.

    Parallel workers and other checkouts see the claim, and it ends when the process does.
    """
    for first in random.SystemRandom().sample(PORTS[::BLOCK], len(PORTS) // BLOCK):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        atexit.register(claim.close)
        if _binds(claim, first):
            for port in range(first, first + BLOCK):
                with socket.socket() as probe:
                    unused = _binds(probe, port)
                if unused:
                    yield port
    raise AssertionError(f"every port in {PORTS} is taken")


def _binds(sock, port):
    try:
        sock.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True


_unused_ports = _claim_ports()


ONLY_FOR_RELEASE = {
    "valkey-server",
    "nginx",
    "caddy",
    "pebble",
    "systemd-analyze",
    "firefox",
    "geckodriver",
    "docker-compose",
    "python-oldest",
    "python-newest",
}
in_release_test = True
"""False during a test of plain `scripts/test`, which must not rely on what only a release fetches."""


def program(*names):
    """The first of these programs on PATH. A missing one fails the test; it never skips it."""
    assert in_release_test or names[0] not in ONLY_FOR_RELEASE, (
        f"mark a test that needs {names[0]} as release"
    )
    for name in names:
        if found := shutil.which(name):
            return found
    raise AssertionError(f"{names[0]} is not on PATH; scripts/test fetches it")


def environment(extra=None):
    """This environment without the developer's own LUCIE_… settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LUCIE_")}
    return inherited | {name: str(value) for name, value in (extra or {}).items()}


async def run(*command, env=None, cwd=None, check=False, patience=PATIENCE * 2):
    """Run a command to its end, without holding up the event loop that reads other processes."""
    done = await asyncio.to_thread(
        subprocess.run,
        [str(word) for word in command],
        env=environment(env),
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=patience,
    )
    assert not (check and done.returncode), f"{command} failed:\n{done.stdout}{done.stderr}"
    return done


async def eventually(condition):
    """Wait for a fact that nothing announces, such as a file's removal."""
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


class Process:
    """A child that can be started, stopped, killed and started again.

    `output` is what it has written to stdout and stderr since its last start.
    """

    def __init__(self, command, *, ready, env=None, cwd=None):
        self.command = list(command)
        self.ready = ready
        self.env = dict(env or {})
        self.cwd = cwd
        self.output = ""
        self._child = None
        self._reader = None
        self._wrote = asyncio.Event()

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.returncode is None

    async def start(self):
        assert not self.running, "already running"
        self.output = ""
        self._child = await asyncio.create_subprocess_exec(
            *map(str, self.command),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env=environment(self.env),
            cwd=self.cwd,
        )
        self._reader = asyncio.create_task(self._read())
        try:
            await self.says(self.ready)
        except BaseException:
            await self.kill()
            raise
        return self

    async def says(self, text, times=1):
        """Wait until the output holds this text."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while self.output.count(text) < times and not self._reader.done():
                    self._wrote.clear()
                    await self._wrote.wait()
        assert self.output.count(text) >= times, f"{self.command} never said {text!r}:\n{self.output}"

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        return await self.end(signal.SIGTERM)

    async def kill(self):
        """SIGKILL, as `kill -9`."""
        return await self.end(signal.SIGKILL)

    async def restart(self):
        await self.kill()
        return await self.start()

    async def end(self, number):
        if self._child is None:
            return None
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.shield(self._reader)
                return await self._child.wait()
        except TimeoutError:
            if self.running:
                self._child.kill()
            raise AssertionError(f"{self.command} outlived signal {number}:\n{self.output}") from None

    async def _read(self):
        try:
            async for line in self._child.stdout:
                self.output += line.decode(errors="replace")
                self._wrote.set()
        finally:
            self._wrote.set()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()


class Redis(Process):
    """A Redis on a free loopback port. It logs every write, so a restart finds all of them."""

    def __init__(self, folder, *flags):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", self.port]
        # Without fsync the log still survives the death of the process, which is all that tests inflict.
        files = ["--dir", folder, "--save", "", "--appendonly", "yes", "--appendfsync", "no"]
        super().__init__([*command, *files, *flags], ready="Ready to accept connections")


class Server(Process):
    """`lucie serve` on a port that it keeps across restarts.

    With `redis=None` it finds its own store, as it does for someone who gives no `--redis`.
    `lucie` replaces the command `lucie`, and `serve` replaces the whole of `lucie serve`.
    """

    def __init__(self, *flags, data, redis=None, env=None, port=None, lucie=LUCIE, serve=None, cwd=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = Path(data)
        store = ["--redis", redis] if redis else []
        command = [*(serve or [*lucie, "serve"]), "--port", self.port, "--data", data, *store, *flags]
        super().__init__(command, ready="Press Ctrl+C to stop", env=env, cwd=cwd)

    @property
    def redis_pid(self):
        """The private Redis of this server's data folder, if one is running."""
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError):
            return int((self.data / "redis" / "redis.pid").read_text())
        return None

    async def close(self):
        """Stop, and end the private Redis that `kill` may have left behind."""
        await self.stop()
        if pid := self.redis_pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
