"""Two ways to stay right while other nodes write too."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from .database import StoreError

T = TypeVar("T")

ATTEMPTS = 40


async def until_saved(attempt: Callable[[], Awaitable[T | None]]) -> T:
    """Try a compare-and-set again, after a growing pause, for as long as it gives None."""
    for number in range(ATTEMPTS):
        if (outcome := await attempt()) is not None:
            return outcome
        await asyncio.sleep(random.uniform(0, 0.002 * number))
    raise StoreError("The server is too busy. Try again in a moment.")


async def keep_in_step(read: Callable[[], Awaitable[T]], write: Callable[[T], Awaitable[object]]) -> T:
    """Write what follows from other keys, and again if they changed meanwhile.

    On a cluster no script can check one key and write another. Of two calls that cross, the later one sees
    both changes.
    """
    wanted = await read()
    while True:
        await write(wanted)
        written, wanted = wanted, await read()
        if written == wanted:
            return wanted
