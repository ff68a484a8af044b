"""How a feature tells those above it what has happened. An event is stored until all have handled it.

So an event may come late, twice, or for a write that never took place. A subscriber therefore reads how
things stand, and makes its own data agree.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from msgspec import Struct, json

from . import keys
from .database import Database
from .jobs import CLAIM, Deadlines, Watcher


class Event(Struct, frozen=True):
    """Its class's name is stored with it, so a new name needs a migration."""


E = TypeVar("E", bound=Event)


class Events:
    def __init__(self, database: Database) -> None:
        self._stored = Deadlines(database, keys.EVENTS)
        self._subscribers: list[tuple[type[Event], Callable[[Any], Awaitable[object]], bool]] = []
        self.watcher = Watcher(self._stored, self._deliver_stored, at_once=4)  # they share syncs to disk

    def subscribe(
        self, kind: type[E], handle: Callable[[E], Awaitable[object]], *, last: bool = False
    ) -> None:
        """Also for the kind's subclasses. One that is `last` runs only when all the others have succeeded."""
        self._subscribers.append((kind, handle, last))
        self._subscribers.sort(key=lambda subscriber: subscriber[2])

    async def publish(self, event: Event) -> None:
        async with self.around(event):
            pass

    @contextlib.asynccontextmanager
    async def around(self, *events: Event) -> AsyncIterator[None]:
        """Store events before the write that they tell of, and deliver them after it."""
        claimed_until = self._stored.clock.now() + CLAIM
        for event in events:
            await self.schedule(event, claimed_until)
        yield
        for event in events:
            async with self._stored.holding(_text(event), claimed_until):
                await self.deliver(event)

    async def is_owed(self, kind: type[Event], about: str) -> bool:
        """Whether an event that holds this id has yet to be handled."""
        return await self._stored.has_any(f"{kind.__name__} *{about}*")

    async def schedule(self, event: Event, instant: int, *, unless_due: bool = False) -> None:
        await self._stored.watch(_text(event), instant, unless_due=unless_due)

    async def deliver(self, event: Event) -> None:
        """For an event whose cause is stored, and so comes again. One failure holds up no other."""
        failures: list[Exception] = []
        for kind, handle, last in self._subscribers:
            if isinstance(event, kind) and not (last and failures):
                try:
                    await handle(event)
                except Exception as failure:
                    failures.append(failure)
        if failures:
            raise failures[0]

    async def _deliver_stored(self, text: str) -> None:
        name, _, fields = text.partition(" ")
        kinds = [Event]
        for kind in kinds:
            kinds += kind.__subclasses__()
        await self.deliver(json.decode(fields, type={kind.__name__: kind for kind in kinds}[name]))


def _text(event: Event) -> str:
    return f"{type(event).__name__} {json.encode(event).decode()}"
