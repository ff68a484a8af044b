"""Clubs: their names, their state, and who is in them.

A player's own record says which clubs they are in, and the limit is checked there. A club's member list is
a copy, since on a cluster no script can write both.
"""

from collections.abc import Callable, Sequence

from msgspec import json

from lucie.players.store import KEEP_IDLE, no_such_player
from lucie.races.model.inputs import require_storable
from lucie.races.store.races import until_saved
from lucie.store import keys
from lucie.store.database import CHANGED, Database
from lucie.store.patches import difference, patched
from lucie_protocol import RefusedError

from .model import Club

MAX_CLUBS = 20
AT_ONCE = 1000


class Clubs:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, club: str, name: str) -> None:
        require_storable(name)
        await self._database.call("SET", keys.club(club), name, "PX", KEEP_IDLE)

    async def rename(self, club: str, name: str) -> None:
        require_storable(name)
        await self._database.call("SET", keys.club(club), name, "KEEPTTL")
        await self.announce(club)

    async def announce(self, club: str) -> None:
        """Tell the pages that show the club to read again."""
        await self._database.announce(keys.club(club), CHANGED)

    async def state(self, club: str) -> Club:
        return json.decode(await self._database.call("GET", keys.club_state(club)) or "{}", type=Club)

    async def change(self, club: str, transition: Callable[[Club], None]) -> Club:
        """Apply a transition to the latest state, again if another node was quicker."""

        async def attempt() -> Club | None:
            text = await self._database.call("GET", keys.club_state(club)) or ""
            state = json.decode(text or "{}", type=Club)
            before = json.decode(json.encode(state))
            transition(state)
            if not (change := difference(before, json.decode(json.encode(state)))):
                return state
            whole = json.encode(patched(json.decode(text or "{}"), change))
            return (
                state if await self._database.run("club_save", _keys(club), text, whole, KEEP_IDLE) else None
            )

        return await until_saved(attempt)

    async def members(self, club: str, most: int) -> tuple[list[str], int]:
        """Those who joined first, and how many there are."""
        key = keys.members(club)
        first, count = await self._database.call_many([("ZRANGE", key, 0, most - 1), ("ZCARD", key)])
        return first, count

    async def among(self, club: str, players: Sequence[str]) -> set[str]:
        """Those of these players who are on the member list."""
        found: set[str] = set()
        for first in range(0, len(players), AT_ONCE):
            some = players[first : first + AT_ONCE]
            joined = await self._database.call("ZMSCORE", keys.members(club), *some)
            found.update(player for player, at in zip(some, joined, strict=True) if at is not None)
        return found

    async def name(self, club: str) -> str | None:
        """None for a club that nobody made, such as an embedding site's."""
        name: str | None = await self._database.run("club_name", [keys.club(club)], KEEP_IDLE)
        return name

    async def names(self, clubs: Sequence[str]) -> list[str | None]:
        return await self._database.call_many([("GET", keys.club(club)) for club in clubs])

    async def join(self, player: str, club: str) -> None:
        """Change the player's record. `list_member` must follow."""
        outcome = await self._database.run("join", [keys.player(player)], club, MAX_CLUBS)
        if outcome == "gone":
            raise no_such_player()
        if outcome == "full":
            message = f"A player can be in {MAX_CLUBS} clubs. Leave one first."
            raise RefusedError("not_allowed", message, "too_many_clubs", limit=MAX_CLUBS)

    async def leave(self, player: str, club: str) -> None:
        """Change the player's record. `list_member` must follow."""
        await self._database.call("HDEL", keys.player(player), f"m:{club}")

    async def joined_at(self, player: str, club: str) -> int | None:
        stored = await self._database.call("HGET", keys.player(player), f"m:{club}")
        return int(stored) if stored else None

    async def list_member(self, player: str, club: str, joined_at: int | None, most: int = 0) -> bool:
        """Put a player on the club's member list, or with None take them off. False if it is full."""
        return bool(await self._database.run("member", _keys(club), player, joined_at or "", KEEP_IDLE, most))


def _keys(club: str) -> list[str]:
    return [keys.club(club), keys.members(club), keys.club_state(club)]


async def upgrade_player(database: Database, player_id: str) -> None:
    """Move a player's clubs from format 1, where each `c:KEY` field has a copy of the club's name.

    The old field goes last, so this can be cut off and run again. They count as having joined now.
    """
    player, now = keys.player(player_id), database.clock.now()
    for field, name in (await database.call("HGETALL", player)).items():
        kind, _, club = field.partition(":")
        if kind != "c":
            continue
        if name != club:  # the club's own copy of its name may have expired
            await database.call("SET", keys.club(club), name, "NX")
        await Clubs(database).list_member(player_id, club, now)
        await database.run("amend", [player, keys.history(player_id)], f"m:{club}", now, 0)
        await database.call("HDEL", player, field)
