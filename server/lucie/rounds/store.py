"""A round in the store. Its keys share one hash tag, its id.

deal            a string: the `Round` as JSON. It also names the round's channel
state           a hash: `closes_at` and `revealed_at`, which can change
running         a sorted set: who has started and has no entry yet, by when they must be done
attempt:PLAYER  a string: the code of a player's attempt
board           a sorted set: the players with an entry, best first. Their runs are in their records
suspects        the part of the board whose runs are suspect
club:ID
suspects:ID     the same for one club's members
winners         a sorted set: the attempts whose results may be kept for ever. At rest, the leading ones
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from lucie.dates import DAY
from lucie.races import RunSummary
from lucie.store import Store, keys
from lucie.store.updates import CHANGED

from .model import Round, board_score

KEEP_ATTEMPTS = 2 * DAY
"""For how long after its day a player's attempt at a daily can be found by its day."""


def key(round_id: str, part: str = "deal") -> str:
    return f"{keys.PREFIX}{{{round_id}}}:{part}"


def boards(round_id: str, club_id: str | None = None) -> list[str]:
    """A board, and its suspects."""
    parts = (f"club:{club_id}", f"suspects:{club_id}") if club_id else ("board", "suspects")
    return [key(round_id, part) for part in parts]


class Page(NamedTuple):
    players: int
    field: list[int]
    """How many entries have 0 to 52 cards home."""
    places: dict[str, int | None]
    """By player, best first."""
    own: dict[str, int | None]
    """The viewer's, if they have an entry. None for a suspect on a checked board."""


class Settled(NamedTuple):
    """A round as it stands."""

    round: Round
    now: int
    running: int
    overdue: list[str]
    """Some players whose attempts must be over by now, but have no entry yet."""
    just_revealed: bool

    @property
    def closed(self) -> bool:
        return self.now >= self.round.closes_at or self.revealed

    @property
    def revealed(self) -> bool:
        return self.round.is_revealed(self.now)


class RoundStore:
    def __init__(self, store: Store) -> None:
        self._database, self._settings = store.database, store.settings

    async def create(self, round_: Round) -> bool:
        """False if another round has its id."""
        arguments = json.encode(round_), round_.closes_at, round_.revealed_at or 0, self._life(round_)
        return bool(
            await self._database.run("rounds/create", [key(round_.id), key(round_.id, "state")], *arguments)
        )

    async def settle(
        self, round_id: str, *, close: bool = False, ended: str = "", if_overdue: bool = False
    ) -> Settled | None:
        """Read a round, after closing it or noting that one player's attempt has `ended`."""
        names = [*(key(round_id, part) for part in ("deal", "state", "running")), *boards(round_id)]
        keep = self._settings.keep(), self._settings.keep("a site")
        if not (
            found := await self._database.run(
                "rounds/settle", names, int(close), ended, int(if_overdue), *keep
            )
        ):
            return None
        now, stored, closes_at, revealed_at, running, overdue, just_revealed = found
        round_ = replace(
            json.decode(stored, type=Round), closes_at=closes_at, revealed_at=revealed_at or None
        )
        return Settled(round_, now, running, overdue, bool(just_revealed))

    async def is_revealed(self, round_id: str) -> bool:
        found = await self.settle(round_id)
        return bool(found and found.revealed)

    async def begin(self, round_: Round, player: str) -> int | None:
        """Register an attempt that is about to start. Returns the time, or None if it is too late."""
        names = [key(round_.id, part) for part in ("state", "running", "board")]
        now: int | None = await self._database.run("rounds/begin", names, player, round_.longest_attempt)
        return now

    async def erase_title(self, round_: Round) -> list[str]:
        """Returns the codes of the round's attempts. This goes through every key in the store."""
        untitled = replace(round_, options=replace(round_.options, title=None))
        await self._database.call("SET", key(round_.id), json.encode(untitled), "XX", "KEEPTTL")
        attempts = await self._database.scan(key(round_.id, "attempt:*"))
        return await self._database.call_many(("GET", attempt) for attempt in attempts)

    async def all_with_codes(self) -> list[Round]:
        """This goes through every key in the store."""
        found = await self._database.call_many(
            ("GET", name) for name in await self._database.scan(key("round:*"))
        )
        return [json.decode(stored, type=Round) for stored in found if stored]

    async def existing(self, round_ids: Sequence[str]) -> set[str]:
        found = await self._database.call_many(("EXISTS", key(round_id)) for round_id in round_ids)
        return {round_id for round_id, exists in zip(round_ids, found, strict=True) if exists}

    async def announce(self, round_id: str) -> None:
        """Tell the pages that show the round to read again."""
        await self._database.announce(key(round_id), CHANGED)

    async def attempt(self, round_id: str, player: str) -> str | None:
        code: str | None = await self._database.call("GET", key(round_id, f"attempt:{player}"))
        return code

    async def claim_attempt(self, round_: Round, player: str, code: str) -> str:
        """Make a race the player's attempt unless they have one, and return the one that stands."""
        keep = self._life(round_) or max(0, round_.closes_at - self._database.clock.now()) + KEEP_ATTEMPTS
        claimed: str = await self._database.run(
            "store/claim", [key(round_.id, f"attempt:{player}")], code, keep
        )
        return claimed

    async def place(
        self,
        round_id: str,
        club_id: str | None,
        players: Sequence[str],
        entry: Mapping[str, RunSummary],
        *,
        add: bool = True,
    ) -> None:
        """Of these players, a board has only the one with the entry. Without `add` it gains nobody."""
        rows = [(one, board_score(run), run.verdict == "suspect") for one, run in entry.items()]
        names = [key(round_id), *boards(round_id, club_id)]
        await self._database.run("rounds/place", names, json.encode(players), json.encode(rows), int(add))

    async def leave_boards(self, round_ids: Iterable[str], club_id: str, player: str) -> None:
        # The suspects go first, so that a suspect is always on the board too.
        await self._database.call_many(
            ("ZREM", name, player) for one in round_ids for name in boards(one, club_id)[::-1]
        )

    async def has_entries(self, club_id: str, round_ids: Iterable[str]) -> bool:
        return any(await self._database.call_many(("EXISTS", boards(one, club_id)[0]) for one in round_ids))

    async def count(self, round_id: str) -> int:
        return int(await self._database.call("ZCARD", key(round_id, "board")))

    async def leaders(self, round_id: str, count: int) -> list[str]:
        return list(await self._database.call("ZRANGE", key(round_id, "board"), 0, count - 1))

    async def page(
        self,
        round_id: str,
        club_id: str | None,
        first: int,
        count: int,
        viewer: Sequence[str] = (),
        *,
        checked: bool = False,
    ) -> Page:
        """A `checked` board leaves out the suspects. `viewer` is each player that the reader has been."""
        arguments = first, first + count - 1, json.encode(viewer), int(checked)
        players, field, *rows = await self._database.run("rounds/page", boards(round_id, club_id), *arguments)
        return Page(players, field, *({player: place or None for player, place in some} for some in rows))

    async def note_winners(
        self, round_id: str, codes: set[str], kept: Iterable[str] = ()
    ) -> tuple[bool, list[str]]:
        """Note whose attempts lead now. Returns whether one is new, and the others that are noted."""
        lists = json.encode(codes), json.encode(list(kept))
        new, former = await self._database.run("rounds/winner", [key(round_id, "winners")], *lists)
        return bool(new), former

    async def forget_winner(self, round_id: str, code: str) -> None:
        await self._database.call("ZREM", key(round_id, "winners"), code)

    def _life(self, round_: Round) -> int:
        """0 is for ever."""
        return (
            0
            if round_.for_ever
            else round_.revealed_by + self._settings.keep(round_.site) - self._database.clock.now()
        )
