"""Searching in another process, where it holds neither the event loop nor the interpreter's lock."""

import asyncio
import contextlib
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from lucie.http.fair_queue import FairQueue
from lucie.solver import TooHardError
from lucie_protocol import RefusedError

logger = logging.getLogger("lucie")

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

QUEUE = 200
TIME_LIMIT = 30.0
"""Seconds. A search takes a few at most, but the process gives way to all others on a busy machine."""

_WORKER = Path(__file__).with_name("worker.py")


def solver_queue() -> FairQueue:
    return FairQueue("questions for the solver", QUEUE, reason="solver_busy")


class Searcher:
    """One child process, started on first use and replaced if it dies or does not answer.

    It is not a `multiprocessing` pool, whose children import the main module of whatever
    program has mounted Lucie, and outlive a parent that was killed.
    """

    def __init__(self, keep: int = 0) -> None:
        """The last `keep` answers are kept, and given again for the same question."""
        self._thread = ThreadPoolExecutor(1, "lucie-search")
        self._child: subprocess.Popen[bytes] | None = None
        self._turns = solver_queue()
        self._search: asyncio.Future[Any] | None = None
        self._keep, self._closed = keep, False
        self._kept: dict[bytes, asyncio.Future[Any]] = {}

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Cancelling this takes the question out of the queue. A search that has begun runs to its end."""
        call = pickle.dumps((function, arguments))
        if (search := self._kept.get(call)) is None:
            async with self._turns.take():
                if self._search:  # it may still run, for someone who has gone
                    await asyncio.wait([self._search])
                search = self._kept.get(call) or self._begin(call)
                await asyncio.wait([search])
        result: T = await asyncio.shield(search)
        if isinstance(result, TooHardError):
            raise RefusedError("not_allowed", str(result), "solver_too_hard")
        if isinstance(result, Exception):
            raise result
        return result

    async def close(self) -> None:
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        if child := self._child:
            child.kill()
        await asyncio.to_thread(self._thread.shutdown)
        self._bury()

    def _begin(self, call: bytes) -> asyncio.Future[Any]:
        loop = asyncio.get_running_loop()
        self._search = self._kept[call] = search = loop.run_in_executor(self._thread, self._exchange, call)
        if len(self._kept) > self._keep:
            del self._kept[next(iter(self._kept))]
        timer = loop.call_later(TIME_LIMIT, self._give_up)

        def end(_: object) -> None:
            timer.cancel()
            if search.cancelled() or search.exception():
                self._kept.pop(call, None)

        search.add_done_callback(end)
        return search

    def _give_up(self) -> None:
        if child := self._child:
            logger.error("The solver's process %d gave no answer in %g s.", child.pid, TIME_LIMIT)
            child.kill()

    def _exchange(self, call: bytes) -> Any:
        child = self._living_child()
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(call)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._bury()
            if not self._closed:
                logger.warning("The solver's process %d ended during a search, and is replaced.", child.pid)
            raise _stopped("The solver stopped in the middle of a search.") from None

    def _living_child(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            self._bury()
            command = [sys.executable, "-P", str(_WORKER), *sys.path]
            try:
                self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            except OSError as error:
                logger.error("The solver's process could not start: %s", error)
                raise _stopped("The solver could not start.") from None
        return self._child

    def _bury(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError), child:
                child.kill()


def _stopped(message: str) -> RefusedError:
    return RefusedError("unavailable", f"{message} Try again.", "solver_stopped")
