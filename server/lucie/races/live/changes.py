"""Changes that wait for a room. They share one read and one save, and each gets its own refusal."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from msgspec import json
from msgspec.structs import asdict

from lucie.races.model import transitions
from lucie.races.model.race import Race

Transition: TypeAlias = Callable[[Race], None]

SPECTATORS_AT_ONCE = 100
"""Each is sent a `state` after the save, and players must not wait long for that."""


class Change:
    __slots__ = ("_error", "_transition", "done")

    def __init__(self, transition: Transition | None) -> None:
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._transition = transition
        self._error: Exception | None = None

    def apply(self, race: Race) -> None:
        """A transition may edit the race before it refuses, so a refusal puts the race back as it was."""
        self._error = None  # this runs again if another node saved first
        if self._transition is None or self.done.cancelled():
            return
        before = json.encode(race)
        try:
            self._transition(race)
            transitions.advance(race)
        except Exception as error:
            self._error = error
            for name, value in asdict(json.decode(before, type=Race)).items():
                setattr(race, name, value)

    def answer(self, failure: Exception | None = None) -> None:
        """`failure` says that the read or the save went wrong, for every change that shared it."""
        error, self._error = failure or self._error, None
        if self.done.cancelled():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class Changes:
    """A connection waits for its change before it asks for another, and that bounds the queue."""

    __slots__ = ("_players", "_spectators")

    def __init__(self) -> None:
        self._players: list[Change] = []
        self._spectators: list[Change] = []

    def __bool__(self) -> bool:
        return bool(self._players or self._spectators)

    def add(self, transition: Transition | None, *, spectator: bool) -> asyncio.Future[None]:
        (self._spectators if spectator else self._players).append(change := Change(transition))
        return change.done

    def take(self) -> list[Change]:
        """All the players' changes, and then some of the spectators'."""
        batch = self._players + self._spectators[:SPECTATORS_AT_ONCE]
        self._players, self._spectators = [], self._spectators[SPECTATORS_AT_ONCE:]
        return batch


def scratch_copy(race: Race) -> Race:
    """A copy that shares nothing with the race. `deepcopy` is far slower."""
    return json.decode(json.encode(race), type=Race)
