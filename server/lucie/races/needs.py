"""What a race needs to know of the features above it. `lucie.web` passes them in."""

from collections.abc import Mapping
from typing import Protocol

from lucie_protocol.daily import Club
from lucie_protocol.record import OpenGame
from lucie_protocol.shapes import Assists

from .model.race import Attempt


class Clubs(Protocol):
    """`key` is a club's."""

    async def is_member(self, key: str, player: str) -> bool: ...

    async def assists(self, key: str) -> Mapping[str, Assists]: ...

    async def offer(self, typed: str, player: str) -> Club:
        """Refuses anyone but a member."""

    async def add_race(self, key: str, code: str) -> None: ...

    async def show_lobby(self, key: str) -> None:
        """Tell its open pages that its race has changed."""


class Rounds(Protocol):
    async def allow_start(self, attempt: Attempt) -> int | None:
        """Refuses, or returns the latest time at which the attempt may start, if the round sets one."""

    async def waiting_for(self, player: str, noted: list[str], base_url: str) -> list[OpenGame]:
        """The rounds that a player has yet to play. `noted` are their open games."""
