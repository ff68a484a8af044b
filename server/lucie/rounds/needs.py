"""What a round needs to know of clubs. `lucie.web` passes that in."""

from collections.abc import Mapping
from typing import Protocol

from lucie_protocol import daily
from lucie_protocol.shapes import Assists


class Club(Protocol):
    """A member is one person, who may have played as several players."""

    id: str
    owner: str | None
    rounds: list[str]
    assists: dict[str, Assists]

    def holder(self, player: str) -> str: ...

    def players_of(self, player: str) -> list[str]: ...

    def has_moved(self, player: str) -> bool: ...

    def is_open_to(self, player: str | None) -> bool: ...

    def require_room_for_round(self) -> None: ...


class Clubs(Protocol):
    def clean_key(self, typed: str) -> str: ...

    async def key_in_link(self, text: str, viewer: str | None) -> str: ...

    async def read(self, key: str, /, *players: str) -> Club: ...

    async def require_member(self, key: str, player: str) -> Club: ...

    async def all_have_played(self, key: str, round_id: str) -> bool: ...

    async def labels(self, club: str, names: Mapping[str, str]) -> dict[str, str]: ...

    async def describe(self, key: str) -> daily.Club: ...

    async def clubs_of(self, player: str) -> list[daily.Club]: ...
