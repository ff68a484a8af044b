"""The connections of one room, and telling them what has changed."""

import asyncio
import math
import time

import msgspec

from lucie.http.rates import Bucket, Rate
from lucie.races.model import seating, views
from lucie.races.model.race import Race, Seat
from lucie.store import Clock, StoreError
from lucie_protocol import Codec, RefusedError
from lucie_protocol.messages import ClubOffer, Progress, Reaction, State
from lucie_protocol.shapes import Player

from .pace import SHORTEST, Pace, next_beat
from .peer import Member, refuse

REACTIONS = Rate("reactions in a race", 5, 15)

ENTRIES_A_SECOND = 100_000
"""A `state` has an entry for each seat. So 1,000 spectators of 100 players get at most one a second."""


class Audience:
    """Changes are gathered for the pace's window. A node at rest tells of a lone move at once."""

    def __init__(self, clock: Clock, pace: Pace) -> None:
        self._clock, self._pace = clock, pace
        self.members: dict[str, Member] = {}
        self._race: Race | None = None
        self._reactions = Bucket(REACTIONS)
        self._changed: set[str] = set()
        self._flushed_at, self._due = 0.0, math.inf
        self._spectators_due = 0.0
        """When spectators may next be sent the `state` that they are owed."""
        self._views: dict[tuple[Codec, int, int], msgspec.Raw] = {}
        self._bases: dict[str, Player] = {}
        """Each player's first entry from this copy of the race, without a board. Later ones start from it."""

    def spectators(self) -> int:
        return sum(not member.epoch for member in self.members.values())

    def admit(self, member: Member) -> None:
        self.members[member.connection_id], member.present = member, True
        self.review(member)
        if member.present:
            self.tell_state(member)
            self._tell_offer(member)

    def review(self, member: Member) -> None:
        """Send a member away if the race has no place for it any more."""
        assert self._race
        if refusal := _reason_to_evict(self._race, member):
            self.evict(member, refusal)

    def owe_state(self, member: Member) -> None:
        member.stale = True
        self._flush_within(SHORTEST)

    def note_move(self, player: str) -> None:
        is_due = bool(self._changed)
        self._changed.add(player)
        if is_due:
            return
        if (wait := self._pace.window) == SHORTEST:
            wait += self._flushed_at - time.monotonic()
        if wait <= 0:
            self._flush()
        else:
            self._flush_within(wait)

    def note_open_boards(self) -> None:
        """Owe a `state` to those who may now see other boards than before."""
        assert self._race
        for member in self.members.values():
            if member.visible_layout != views.visible_layout(self._race, member.player):
                self.owe_state(member)

    def note_race(self, race: Race) -> None:
        """Work out from a fresh copy of the race who must be told what."""
        old, self._race = self._race, race
        self._views.clear()
        self._bases.clear()
        if old is None:
            return
        reshaped = not _has_same_shape(old, race)
        for member in list(self.members.values()):
            self.review(member)
            if reshaped:
                self.owe_state(member)
            if old.offer != race.offer:
                self._tell_offer(member)
        if not reshaped:
            self.note_open_boards()
            for player, seat in race.seats.items():
                if _entry(old, old.seats[player]) != _entry(race, seat):
                    self._changed.add(player)
                    self._flush_within(self._pace.window)
        if old.phase != race.phase:
            self._spectators_due = 0.0
            self._flush()

    def tell_state(self, member: Member) -> None:
        """Send the whole truth."""
        race = self._race
        assert race
        member.stale, member.visible_layout = False, views.visible_layout(race, member.player)
        view = self._view(race, member.peer.codec, member.visible_layout)
        board = views.own_board(race, member.player)
        now = max(race.now, self._clock.now())
        member.send(State(member.player, now, view, board, f"{member.peer.site}/r/{race.code}"))  # type: ignore[arg-type]

    def tell_reaction(self, player: str, emoji: str) -> None:
        """A crowd's reactions beyond the rate are dropped: nobody could see them all."""
        if not self._reactions.take(time.monotonic()):
            for member in self.members.values():
                member.send(Reaction(player, emoji))

    def _tell_offer(self, member: Member) -> None:
        """The offer holds the club's key, so it goes only to those who played."""
        assert self._race
        if (offer := self._race.offer) and member.present and member.player in (offer.to or self._race.seats):
            member.send(ClubOffer(offer.player, offer.club, offer.name))

    def dismiss(self, connection_id: str) -> None:
        if member := self.members.pop(connection_id, None):
            member.present = False

    def evict(self, member: Member, refusal: RefusedError) -> None:
        if member.present:
            self.dismiss(member.connection_id)
            refuse(member.peer, refusal)

    def evict_all(self, refusal: RefusedError) -> None:
        for member in list(self.members.values()):
            self.evict(member, refusal)

    def _view(self, race: Race, codec: Codec, visible_layout: int) -> msgspec.Raw:
        """Within one turn of the loop, members who see the same race share its encoding."""
        key = codec, visible_layout, sum([standing.moves for standing in race.standings.values()])
        if not self._views:
            asyncio.get_running_loop().call_soon(self._views.clear)
        if key not in self._views:
            self._views[key] = msgspec.Raw(codec.encode(views.whole(race, visible_layout)))
        return self._views[key]

    def _flush_within(self, delay: float) -> None:
        if (due := next_beat(time.monotonic() + delay)) < self._due:
            self._due = due
            self._pace.call_at(due, self._flush_if_due)

    def _flush_if_due(self, beat: float) -> None:
        """A call for a beat is never cancelled, so an earlier flush may have made it needless."""
        if beat == self._due:
            self._flush()

    def _flush(self) -> None:
        """Entries are built now, from the latest race, so none can be older than one already sent."""
        race = self._race
        assert race
        changed = race.seats.keys() & self._changed
        self._changed.clear()
        self._due, self._flushed_at = math.inf, time.monotonic()
        spectators: list[Member] = []
        frames: dict[tuple[Codec, int], bytes] = {}
        for member in self.members.values():
            if member.stale:
                if member.epoch:
                    self.tell_state(member)
                else:
                    spectators.append(member)
            elif changed:
                codec, visible_layout = key = member.peer.codec, member.visible_layout
                if key not in frames:
                    frames[key] = codec.encode(Progress(self._entries(race, changed, visible_layout)))
                member.peer.send(frames[key])
        if spectators:
            self._tell_spectators(spectators, len(race.seats))

    def _entries(self, race: Race, players: set[str], visible_layout: int) -> list[Player]:
        if visible_layout or race.phase != "running":
            return views.players(race, players, visible_layout)
        entries = []
        for player in players:
            if base := self._bases.get(player):
                entries.append(views.after_moves(base, race.standings.get(player) or race.at_start))
            else:
                entries += views.players(race, [player], 0)
                self._bases[player] = entries[-1]
        return entries

    def _tell_spectators(self, spectators: list[Member], seats: int) -> None:
        now = time.monotonic()
        if now < self._spectators_due:
            self._flush_within(self._spectators_due - now)
            return
        self._spectators_due = now + len(spectators) * seats / ENTRIES_A_SECOND
        for member in spectators:
            self.tell_state(member)


def _has_same_shape(old: Race, new: Race) -> bool:
    """Whether `progress` can tell all that has changed. Otherwise everyone needs a `state`."""
    if list(old.seats) != list(new.seats) or old.assists != new.assists or old.phase != new.phase:
        return False  # these are quicker to compare than a heading
    return views.heading(old) == views.heading(new)


def _entry(race: Race, seat: Seat) -> object:
    """What can change in a player's entry while the race keeps its shape."""
    return (
        seat.name,
        seat.number,
        seat.ready,
        seat.learning,
        not seat.connection_id,
        seat.left_at,
        seat.resigned_at,
        seat.hints,
        race.standing(seat).moves,
    )


def _reason_to_evict(race: Race, member: Member) -> RefusedError | None:
    if member.player and member.player in race.removed:
        return seating.removed(race, member.player)
    seat = race.seats.get(member.player or "")
    if not member.epoch or (seat and seat.connection_id == member.connection_id):
        return None
    if seat is None or seat.epoch > member.epoch:
        return RefusedError("replaced", "You opened this race somewhere else, and play on there.")
    return StoreError("This server was out of touch with the store. Connect again.")
