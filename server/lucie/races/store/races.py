"""Reading a race, and changing it by compare-and-set.

Once a race has its result, only what differs from that is saved: who is looking, and the rematch.
"""

import contextlib
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Self

from msgspec import convert, json, to_builtins
from msgspec.structs import replace

from lucie.races.model import recordings, results, seating, transitions
from lucie.races.model.race import Race, Standing
from lucie.store import Database, StoreError, keys, until_saved
from lucie.store.database import binary
from lucie.store.jobs import Deadlines
from lucie.store.patches import Document, difference, patched
from lucie_protocol import RefusedError

REACTION = "!"
QUEUE = keys.SHARED + "queue"
"""A hash: the `code` of the quick race that is filling, `until` when, and the places `taken`.

Each `t:TICKET` is a place that was given lately, as its race's code and `until`.
"""

_race = json.Decoder(Race)
read_standing = json.Decoder(Standing).decode


class Snapshot(NamedTuple):
    race: Race
    version: int
    rev: int
    is_result: bool = False
    lobby_json: bytes = b""
    """The race as stored, if it is a lobby. No move can change that, so its next change needs no read."""


class NoSuchRaceError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            "no_such_race", "There is no race with this code. It may be mistyped, or have expired."
        )


class Stored:
    """A race as it was read, with what is needed to save it without losing a later version's fields."""

    def __init__(self, now: int, fields: dict[str, Any], summary: str | None = None) -> None:
        self._text = fields.get("document", "{}")
        self.remembered = b""
        """The stored race, if this copy was not read but remembered."""
        self._result = results.unpack_summary(binary(summary)) if summary else None
        if self._result:
            self.race = race = convert(self._whole(), Race)
            race.now = max(now, race.ends_at or 0)
        elif "document" in fields:
            self.race = race = _race.decode(self._text)
            race.now = max(now, int(fields.get("clock", 0)))
            race.standings = {
                player: read_standing(text)
                for player in (*race.seats, *race.set_aside)
                if (text := fields.get(f"s:{player}"))
            }
        else:
            raise NoSuchRaceError()
        race.standings.update(recordings.standings_at(race, race.now))
        self.version, self.rev = int(fields.get("version", 0)), int(fields.get("rev", 1))
        self.is_result = self._result is not None

    @classmethod
    def last_seen(cls, snapshot: Snapshot, now: int) -> Self:
        """A lobby as it still stands, unless somebody else has saved it."""
        fields = {"document": snapshot.lobby_json.decode(), "version": snapshot.version, "rev": snapshot.rev}
        stored = cls(max(now, snapshot.race.now), fields)
        stored.remembered = snapshot.lobby_json
        return stored

    @classmethod
    def of_answer(cls, now: int, pairs: list[Any], summary: str | None = None) -> Self:
        return cls(now, dict(zip(pairs[::2], pairs[1::2], strict=True)), summary)

    def snapshot(self) -> Snapshot:
        lobby_json = b"" if self.race.ends_at else self._text.encode()
        return Snapshot(self.race, self.version, self.rev, self.is_result, lobby_json)

    def saved(self, now: int, document: bytes) -> Snapshot:
        """The race after its own save, when nothing else has happened to it."""
        race = self.race
        race.now = max(now, race.now)
        race.standings = {player: one for player, one in race.standings.items() if player in race.seats}
        race.standings.update(recordings.standings_at(race, race.now))
        lobby_json = b"" if race.ends_at else document
        return Snapshot(race, self.version + 1, self.rev + 1, self.is_result, lobby_json)

    def revised(self, before: bytes, after: bytes, rewrite: bool) -> tuple[bytes, bytes]:
        """What to save for a change to the race, and a new summary for its result or nothing."""
        if not self._result and before == self._text.encode():
            return after, b""
        change = difference(json.decode(before), json.decode(after))
        whole = patched(self._whole(), change)
        if not self._result:
            return json.encode(whole), b""
        result = patched(self._result, change) if rewrite else self._result
        return json.encode(difference(result, whole)), results.pack_summary(result) if rewrite else b""

    def split(self) -> tuple[Document, bytes]:
        """A finished race as what its result holds, and what stays beside that."""
        race = self.race
        deserted = replace(race, seats={player: replace(seat) for player, seat in race.seats.items()})
        seating.forget_visitors(deserted)
        people = {seat.id: race.standings[seat.id] for seat in race.people if seat.id in race.standings}
        whole = self._whole() | {"standings": to_builtins(people)}
        result = patched(whole, difference(json.decode(_document(race)), json.decode(_document(deserted))))
        return result, json.encode(difference(result, whole) if race.nodes else {})

    def _whole(self) -> Document:
        return patched(self._result or {}, json.decode(self._text))


class RaceStore:
    def __init__(
        self,
        database: Database,
        is_revealed: Callable[[str], Awaitable[bool]],
        show_lobby: Callable[[str], Awaitable[None]],
    ) -> None:
        """`is_revealed` is asked about a round, and `show_lobby` tells a club that its race has changed."""
        self._database, self._is_revealed, self._show_lobby = database, is_revealed, show_lobby
        self.deadlines = Deadlines(database, keys.DEADLINES)

    async def create(self, race: Race) -> bool:
        """False if the code is taken."""
        race.created_at = self._database.clock.now()
        arguments = 0, 0, _document(race), race.expires_at, "{}", "", 1, "", 0
        return await self._database.run("races/save", keys.race_and_result(race.code), *arguments) is not None

    async def delete(self, code: str) -> None:
        await self._database.call("DEL", keys.race(code))

    async def read(self, code: str) -> Stored:
        return Stored.of_answer(*await self._database.run("races/load", keys.race_and_result(code)))

    async def load(self, code: str) -> Snapshot:
        return await self._with_round((await self.read(code)).snapshot())

    async def change(
        self,
        code: str,
        transition: Callable[[Race], None],
        *,
        rewrite: bool = False,
        node: str = "",
        last_seen: Snapshot | None = None,
    ) -> Snapshot:
        """Apply a transition to the latest race, again if another node was quicker.

        With `rewrite` the change goes into the race's result, if it has one, and not beside it.
        `node` follows the race and takes in the answer. If no other follows it, nothing is published.
        A lobby that was `last_seen` is read only if that copy turns out to be old, or needs no save.
        """
        if last_seen and last_seen.lobby_json:
            stored = Stored.last_seen(last_seen, self._database.clock.now())
            if saved := await self._try(stored, transition, rewrite, node):
                return saved

        async def attempt() -> Snapshot | None:
            return await self._try(await self.read(code), transition, rewrite, node)

        return await self._with_round(await until_saved(attempt))

    async def queue(self, offer: str, open_for: int, places: int) -> str | None:
        """Join the quick race that is filling, or else open the one offered."""
        ticket = secrets.token_hex(8)
        code: str | None = await self._database.run("races/queue", [QUEUE], offer, open_for, places, ticket)
        return code

    async def all_codes(self) -> list[str]:
        """This goes through every key in the store."""
        return [keys.tag_of(key) for key in await self._database.scan(keys.race("*"))]

    async def react(self, code: str, player: str, emoji: str) -> None:
        await self._database.announce(keys.race(code), f"{REACTION} {player} {emoji}")

    async def _with_round(self, snapshot: Snapshot) -> Snapshot:
        """A round that closes early opens its attempts early, and only the round records that."""
        race = snapshot.race
        if race.attempt and race.phase == "finished" and not race.is_open:
            race.round_revealed = await self._is_revealed(race.attempt.round)
        return snapshot

    async def _try(
        self, stored: Stored, transition: Callable[[Race], None], rewrite: bool, node: str
    ) -> Snapshot | None:
        race = stored.race
        before, old_fields, was_due = _document(race), _script_fields(race), transitions.due_at(race)
        shown, publish = _shown_to_club(race), not node or bool(race.nodes.keys() - {node})
        transition(race)
        if stored.is_result and not race.nodes:
            seating.forget_visitors(race)
        if (after := _document(race)) == before:
            return None if stored.remembered else stored.snapshot()  # only a save would check the copy

        document, summary = stored.revised(before, after, rewrite)
        if stored.is_result:
            return await self._save(stored, document, {}, summary, publish=publish)
        new_fields = dict.fromkeys(old_fields, "") | _script_fields(race)
        fields = {name: value for name, value in new_fields.items() if old_fields.get(name) != value}
        # The deadline comes first, so that the race gets its result even if this node dies next.
        if (due := transitions.due_at(race)) and due != was_due:
            await self.deadlines.watch(race.code, due)
        saved = await self._save(stored, document, fields | {"clock": str(race.now)}, publish=publish)
        if saved and due and not was_due and due <= saved.race.now:
            await self.deadlines.watch(race.code, due)  # another node may have found only a lobby there
        if saved and race.club and _shown_to_club(race) != shown:
            with contextlib.suppress(StoreError):  # the race is saved, and the club's page can be late
                await self._show_lobby(race.club)
        return saved

    async def _save(
        self, stored: Stored, document: bytes, fields: dict[str, str], summary: bytes = b"", *, publish: bool
    ) -> Snapshot | None:
        race, read = stored.race, (stored.version, stored.rev)
        arguments = *read, document, race.expires_at, json.encode(fields), summary, int(publish)
        names = keys.race_and_result(race.code)
        answer = await self._database.run("races/save", names, *arguments, stored.remembered, race.now)
        if isinstance(answer, int):
            return stored.saved(answer, document)
        return None if answer is None else Stored.of_answer(*answer).snapshot()


def _document(race: Race) -> bytes:
    return json.encode(replace(race, standings={}, now=0, round_revealed=False))


def _shown_to_club(race: Race) -> object:
    """What a club's page shows of its race."""
    if not race.club or race.attempt:
        return None
    return race.ends_at, race.options.title, [seat.id for seat in race.seats.values() if seat.connection_id]


def _script_fields(race: Race) -> dict[str, str]:
    """The little that the scripts need to know, so that they never parse a race."""
    seated = (seat for seat in race.seats.values() if not seat.resigned_at)
    fields = {f"g:{seat.id}": seat.connection_id for seat in seated if seat.connection_id}
    if race.ends_at:
        fields |= {"starts_at": str(race.starts_at), "ends_at": str(race.ends_at)}
    if len(race.nodes) > 1:
        fields["shared"] = "1"
    return fields
