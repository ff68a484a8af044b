"""A round in the store: its attempts, entries and leaderboards. All its keys share one hash tag."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from lucie.races.model.race import DAY
from lucie.sites.store import keep_for
from lucie.store import keys
from lucie.store.database import CHANGED, Database

from .model import Entry, Round

KEEP_ATTEMPTS = 2 * DAY
"""For how long after its day a player's attempt at a daily can be found by its day."""

AT_ONCE = 200
"""Commands to a round trip, so that a player with years of entries holds up nobody."""

_read_entry = json.Decoder(Entry).decode


class Row(NamedTuple):
    player: str
    place: int | None
    """None for a suspect on a checked board."""
    entry: Entry


class Page(NamedTuple):
    players: int
    field: list[int]
    """How many entries have 0 to 52 cards home."""
    rows: list[Row]
    own: Row | None


class Winners(NamedTuple):
    """The codes of the attempts that lead a round, or have led it."""

    current: set[str]
    """The best, and the best that is not suspect."""
    is_new: bool
    former: list[str]


class Settled(NamedTuple):
    """A player's round as it stands."""

    round: Round
    now: int
    running: int
    overdue: list[str]
    """Some players whose attempts must be over by now, but have no entry yet."""

    @property
    def closed(self) -> bool:
        return self.now >= self.round.closes_at or self.round.opened_at is not None


class Rounds:
    def __init__(self, database: Database, keep: int) -> None:
        self._database, self._keep = database, keep

    async def create(self, round_: Round) -> bool:
        """For a player's round. False if its code is taken."""
        names = [keys.deal(round_.id), keys.round_state(round_.id)]
        arguments = json.encode(round_), round_.closes_at, self._life(round_)
        return bool(await self._database.run("round_create", names, *arguments))

    async def settle(
        self, round_id: str, *, close: bool = False, ended: str = "", if_overdue: bool = False
    ) -> Settled | None:
        """Read a player's round, after closing it or noting that one player's attempt has `ended`."""
        names = [
            keys.deal(round_id),
            keys.round_state(round_id),
            keys.running(round_id),
            *_boards(round_id, ()),
        ]
        keep = self._keep, keep_for(self._keep, of_site=True)
        found = await self._database.run("round_settle", names, int(close), ended, int(if_overdue), *keep)
        if found is None:
            return None
        now, stored, closes_at, opened_at, running, overdue = found
        round_ = replace(json.decode(stored, type=Round), closes_at=closes_at, opened_at=opened_at or None)
        return Settled(round_, now, running, overdue)

    async def begin(self, round_: Round, player: str) -> int | None:
        """Register an attempt that is about to start. Returns the time, or None if it is too late."""
        names = [keys.round_state(round_.id), keys.running(round_.id), keys.entries(round_.id)]
        now: int | None = await self._database.run("round_begin", names, player, round_.longest_attempt)
        return now

    async def existing(self, round_ids: Sequence[str]) -> set[str]:
        found = await self._each(("EXISTS", keys.deal(round_id)) for round_id in round_ids)
        return {round_id for round_id, exists in zip(round_ids, found, strict=True) if exists}

    async def announce(self, round_id: str, clubs: Iterable[str] = ()) -> None:
        """Tell the pages that show the round, or one of these clubs, to read again."""
        for channel in (keys.deal(round_id), *map(keys.club, clubs)):
            await self._database.announce(channel, CHANGED)

    async def attempt(self, round_id: str, player: str) -> str | None:
        code: str | None = await self._database.call("GET", keys.attempt(round_id, player))
        return code

    async def claim_attempt(self, round_: Round, player: str, code: str) -> str:
        """Make a race the player's attempt unless they have one, and return the one that stands."""
        left = max(0, round_.closes_at - self._database.clock.now())
        keep = self._life(round_) if round_.code else left + KEEP_ATTEMPTS
        claimed: str = await self._database.run("claim", [keys.attempt(round_.id, player)], code, keep)
        return claimed

    async def enter(self, round_id: str, player: str, entry: Entry | None, clubs: Iterable[str]) -> None:
        """Put a first entry on the round's boards, or with None the stored one, if there is one."""
        await self._database.run(
            "enter", _boards(round_id, clubs), player, json.encode(entry) if entry else ""
        )

    async def was_entered(self, round_id: str, player: str) -> bool:
        """Also true if the entry has been withdrawn since."""
        return bool(await self._database.call("HEXISTS", keys.entries(round_id), player))

    async def withdraw(self, round_id: str, player: str, clubs: Iterable[str]) -> None:
        """Take an entry, if there is one, off the round's boards for good."""
        await self._database.run("withdraw", _boards(round_id, clubs), player)

    async def leave_club(self, round_ids: Iterable[str], player: str, club: str) -> None:
        sets = keys.suspects, keys.board  # in this order, so that a suspect is always on the board too
        await self._each(("ZREM", key(round_id, club), player) for round_id in round_ids for key in sets)

    async def has_entries(self, club: str, round_ids: Iterable[str]) -> bool:
        return any(await self._each(("EXISTS", keys.board(round_id, club)) for round_id in round_ids))

    async def entries(self, round_ids: Iterable[str], player: str) -> list[Entry]:
        """Those that the player has in these rounds."""
        found = await self._each(("HGET", keys.entries(round_id), player) for round_id in round_ids)
        return [_read_entry(stored) for stored in found if stored]

    async def entry(self, round_id: str, player: str) -> Entry | None:
        return next(iter(await self.entries([round_id], player)), None)

    async def count(self, round_id: str, club: str | None = None) -> int:
        return int(await self._database.call("ZCARD", keys.board(round_id, club)))

    async def leaders(self, round_id: str, club: str | None, count: int | None = None) -> list[str]:
        """The players on a board, best first: so many, or all."""
        board = keys.board(round_id, club)
        return list(await self._database.call("ZRANGE", board, 0, count - 1 if count else -1))

    async def entries_of(self, round_id: str, players: Sequence[str]) -> dict[str, Entry]:
        """Those that these players have in one round."""
        found: dict[str, Entry] = {}
        for first in range(0, len(players), 5 * AT_ONCE):
            some = players[first : first + 5 * AT_ONCE]
            stored = await self._database.call("HMGET", keys.entries(round_id), *some)
            found |= {one: _read_entry(entry) for one, entry in zip(some, stored, strict=True) if entry}
        return found

    async def page(
        self,
        round_id: str,
        club: str | None,
        first: int,
        count: int,
        viewer: str | None,
        *,
        checked: bool = False,
    ) -> Page:
        """A `checked` board leaves out the entries that are suspect."""
        names = [keys.entries(round_id), keys.board(round_id, club), keys.suspects(round_id, club)]
        players, field, rows, own = await self._database.run(
            "page", names, first, first + count - 1, viewer or "", int(checked)
        )
        return Page(players, field, [_row(row) for row in rows if row], _row(own) if own else None)

    async def mark(self, round_id: str, player: str, entry: Entry, clubs: Iterable[str]) -> None:
        """Store an entry whose `suspect` has changed, unless it has been withdrawn."""
        await self._database.run(
            "suspect", _boards(round_id, clubs), player, json.encode(entry), int(entry.suspect)
        )

    async def note_winners(self, round_id: str, kept: Iterable[str] = ()) -> Winners:
        """Note whose attempts lead now. `kept` are those that the caller has just kept for ever."""
        best = await self.entries_of(round_id, await self.leaders(round_id, None, 1))
        current = {entry.race for entry in best.values()}
        if any(entry.suspect for entry in best.values()):
            current |= {
                row.entry.race for row in (await self.page(round_id, None, 0, 1, None, checked=True)).rows
            }
        lists = json.encode(current), json.encode(list(kept))
        new, former = await self._database.run("winner", [keys.winners(round_id)], *lists)
        return Winners(current, bool(new), former)

    async def forget_winner(self, round_id: str, code: str) -> None:
        await self._database.call("ZREM", keys.winners(round_id), code)

    def _life(self, round_: Round) -> int:
        return round_.opens_at + keep_for(self._keep, of_site=bool(round_.site)) - self._database.clock.now()

    async def _each(self, commands: Iterable[Sequence[str]]) -> list[str | None]:
        answers, left = [], iter(commands)
        while batch := list(islice(left, AT_ONCE)):
            answers += await self._database.call_many(batch)
        return answers


def _boards(round_id: str, clubs: Iterable[str]) -> list[str]:
    sets = (key(round_id, club) for club in (None, *clubs) for key in (keys.board, keys.suspects))
    return [keys.entries(round_id), *sets]


def _row(fields: Sequence[str]) -> Row:
    player, place, entry = fields
    return Row(player, int(place) or None, _read_entry(entry))
