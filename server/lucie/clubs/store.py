"""Clubs in the store, by their ids. A club's keys share one hash tag, which is the key of its name.

    club:ID     a string: its name. It also names the club's channel
    members     a sorted set: its players, by when they joined
    club_state  a string: the `Club` as JSON
    club_stamp  a string that changes whenever the club's page does

A player's own hash points back with `club:ID` for the clubs that they may be in, and `played_in:ID` for
those whose games have their runs. Only the club says who is a member.
"""

import secrets
from collections.abc import Iterable, Sequence

from msgspec import json
from msgspec.structs import replace

from lucie.players.names import require_storable
from lucie.players.store import KEEP_IDLE, no_such_player
from lucie.store import Database, keys
from lucie.store.patches import difference, patched
from lucie.store.updates import CHANGED
from lucie_protocol import RefusedError

from .model import Club

MAX_CLUBS = 20
AT_ONCE = 1000


def key(club: str, part: str = "") -> str:
    name = f"{keys.PREFIX}club:{club}"
    return f"{keys.PREFIX}{part}:{{{name}}}" if part else name


class ClubStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, club: str, players: Iterable[str] = ()) -> Club:
        """With the places of these players, of whoever holds or is claimed by them, and of the owner."""
        state = json.decode(await self._database.call("GET", key(club, "club_state")) or "{}", type=Club)
        state.id = club
        if players := set(players):
            claimed = {state.claims[player].member for player in players if player in state.claims}
            wanted = json.encode(
                [*players, *claimed, *map(state.holder, players), *filter(None, [state.owner])]
            )
            count, pairs = await self._database.run("clubs/members", [key(club, "members")], wanted)
            state.members = {player: int(at) for player, at in zip(pairs[::2], pairs[1::2], strict=True)}
            state.unread_members = count - len(state.members)
        return state

    async def save(self, before: Club, after: Club) -> bool:
        """The state and the members in one write, unless another has come first."""
        old, new = (
            json.decode(json.encode(replace(one, id="", members={}, unread_members=0)))
            for one in (before, after)
        )
        stored = json.decode(await self._database.call("GET", key(after.id, "club_state")) or "{}")
        whole = patched(stored, difference(old, new | {"version": before.version + 1}))
        members = dict.fromkeys(before.members, "") | {one: str(at) for one, at in after.members.items()}
        names = [key(after.id), *(key(after.id, part) for part in ("members", "club_state"))]
        arguments = before.version, json.encode(whole), json.encode(members), KEEP_IDLE
        is_saved = stored.get("version", 0) == before.version and await self._database.run(
            "clubs/save", names, *arguments
        )
        return bool(is_saved)

    async def members(self, club: str, most: int = 0) -> tuple[list[str], int]:
        """Those who joined first, or all; and how many there are."""
        name = key(club, "members")
        first, count = await self._database.call_many([("ZRANGE", name, 0, most - 1), ("ZCARD", name)])
        return first, count

    async def among(self, club: str, players: Sequence[str]) -> set[str]:
        """Those of these players who are members."""
        found: set[str] = set()
        for first in range(0, len(players), AT_ONCE):
            some = players[first : first + AT_ONCE]
            joined = await self._database.call("ZMSCORE", key(club, "members"), *some)
            found.update(player for player, at in zip(some, joined, strict=True) if at is not None)
        return found

    async def name(self, club: str) -> str | None:
        """None for a club that nobody made, such as an embedding site's."""
        name: str | None = await self._database.run("clubs/name", [key(club)], KEEP_IDLE)
        return name

    async def set_name(self, club: str, name: str) -> None:
        require_storable(name)
        has_members = await self._database.call("EXISTS", key(club, "members"))
        await self._database.call("SET", key(club), name, *[] if has_members else ["PX", str(KEEP_IDLE)])
        await self.announce(club)

    async def all_names(self) -> dict[str, str]:
        """This goes through every key in the store."""
        found = await self._database.scan(key("*"))
        names = await self._database.call_many(("GET", one) for one in found)
        return {one.rpartition(":")[2]: name for one, name in zip(found, names, strict=True) if name}

    async def announce(self, club: str, *, only_lobby: bool = False) -> None:
        """Tell the pages that show the club to read again."""
        if not only_lobby:
            await self._database.call("SET", key(club, "club_stamp"), secrets.token_hex(8), "PX", 3_600_000)
        await self._database.announce(key(club), CHANGED)

    async def stamp(self, club: str) -> str | None:
        stamp: str | None = await self._database.call("GET", key(club, "club_stamp"))
        return stamp

    async def clubs_of(self, player: str, *fields: str) -> set[str]:
        """The ids that a player's own hash points to with these fields."""
        names = (field.partition(":") for field in await self._database.call("HKEYS", keys.player(player)))
        return {club for field, _, club in names if field in fields}

    async def point_to(self, player: str, club: str) -> None:
        """Before a player joins. This is where the limit on their clubs holds."""
        outcome = await self._database.run("clubs/point", [keys.player(player)], club, MAX_CLUBS)
        if outcome == "gone":
            raise no_such_player()
        if outcome == "full":
            message = f"A player can be in {MAX_CLUBS} clubs. Leave one first."
            raise RefusedError("not_allowed", message, "too_many_clubs", limit=MAX_CLUBS)
