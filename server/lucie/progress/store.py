"""Keeping a player's ladders and puzzle level for their other devices."""

from msgspec import json

from lucie.players import Players
from lucie.store import Store, keys, until_saved
from lucie_protocol.progress import Progress

from .model import merge


class ProgressStore:
    def __init__(self, store: Store, players: Players) -> None:
        self._database, self._players = store.database, players

    async def add(self, player: str, sent: Progress) -> Progress:
        """Returns all that is now known. It writes only if that has changed."""

        async def attempt() -> Progress | None:
            text = await self._players.field(player, "progress") or ""
            stored = json.decode(text, type=Progress) if text else Progress()
            if (merged := merge(stored, sent)) == stored:
                return stored
            new = json.encode(merged).decode()
            return (
                merged
                if await self._database.run("progress/save", [keys.player(player)], text, new)
                else None
            )

        return await until_saved(attempt)
