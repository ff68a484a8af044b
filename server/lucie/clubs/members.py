"""Making, joining and leaving clubs, and what their owners can do. Races and rounds ask this about clubs."""

import asyncio
import contextlib
import copy
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from async_lru import alru_cache

from lucie.dates import DAY, date_at, month_at
from lucie.deals import new_seed
from lucie.players import BlockedWords, NameChanged, Profiles, clean_name
from lucie.races.model import labels
from lucie.rounds import RoundStore
from lucie.rounds.schedule import last_days
from lucie.store import Event, Store, keep_in_step, until_saved
from lucie_protocol import daily
from lucie_protocol.shapes import Assists

from . import links, model
from .events import ClubRenamed, LobbyChanged, MemberChanged, MembersDue, PlaceMoved, ScheduleDue
from .game_store import GameStore
from .model import Club, club_id
from .standings import first_lines
from .store import ClubStore

OFFER = "club_offer"
"""A field of a player: the id of the club that they were last offered, and until when it waits."""
LOOK_FOR_EXPIRED = 30 * DAY
DAYS_FOR_LINKS = 14
"""A key is taken for a real club's if that has played one of so many dailies."""


class Members:
    clean_key = staticmethod(model.clean_key)

    def __init__(
        self,
        store: Store,
        stored: ClubStore,
        games: GameStore,
        rounds: RoundStore,
        profiles: Profiles,
        words: BlockedWords,
    ) -> None:
        self._store, self._events, self._stored = store, store.events, stored
        self._games, self._rounds = games, rounds
        self._profiles, self._players, self._words = profiles, profiles.players, words
        self._changing = WeakValueDictionary[str, asyncio.Lock]()
        self._names = alru_cache(256, ttl=60)(self._read_names)
        store.events.subscribe(MemberChanged, self._follow_member)
        store.events.subscribe(PlaceMoved, self._keep_name)
        store.events.subscribe(NameChanged, self._follow_player)
        store.events.subscribe(MembersDue, lambda event: self.drop_expired(event.club))

    # Questions

    def zone(self, club: Club) -> ZoneInfo:
        return ZoneInfo(club.timezone or self._store.settings.timezone)

    def this_month(self, club: Club) -> str:
        return month_at(self._store.clock.now(), self.zone(club))

    async def read(self, key: str, /, *players: str) -> Club:
        return await self._stored.read(club_id(key), players)

    async def is_member(self, key: str, player: str) -> bool:
        return bool(await self._stored.among(club_id(key), [player]))

    async def require_member(self, key: str, player: str) -> Club:
        model.require_member(club := await self.read(key, player), player)
        return club

    async def assists(self, key: str) -> Mapping[str, Assists]:
        return (await self.read(key)).assists

    async def describe(self, key: str) -> daily.Club:
        """A club that nobody made, such as an embedding site's, goes by its key."""
        return daily.Club(key, await self._stored.name(club_id(key)) or key)

    async def labels(self, club: str, names: Mapping[str, str]) -> dict[str, str]:
        """What the club calls these players. Equal names are numbered as they joined, and guests last."""
        members = await self._names(club, await self._stored.stamp(club))
        called = labels.in_order({**members, **names})
        return {player: called[player] for player in names}

    async def _read_names(self, club: str, _stamp: str | None) -> dict[str, str]:
        members, _ = await self._stored.members(club, model.MAX_MEMBERS)
        names = await self._players.names(members)
        return {player: names[player] for player in members}

    async def offer(self, typed: str, player: str) -> daily.Club:
        await self.require_member(key := model.clean_key(typed), player)
        return await self.describe(key)

    async def clubs_of(self, player: str) -> list[daily.Club]:
        clubs = [
            await self._stored.read(club, [player]) for club in await self._stored.clubs_of(player, "club")
        ]
        return [
            await self.describe(key) for key in sorted(club.key for club in clubs if player in club.members)
        ]

    async def all_have_played(self, key: str, round_id: str) -> bool:
        _, count = await self._stored.members(club := club_id(key), 1)
        if not 2 <= count <= await self._rounds.count(round_id):
            return False
        return len(first_lines(await self.read(key), await self._games.sheet(club, round_id))) >= count

    async def key_in_link(self, text: str, viewer: str | None) -> str:
        own = await self._stored.clubs_of(viewer, "club") if viewer else set()
        days = last_days(date_at(self._store.clock.now(), self._store.settings.zone), DAYS_FOR_LINKS)
        return await links.club_of_link(
            self._stored, text, own, lambda club: self._rounds.has_entries(club, days)
        )

    # Changes

    async def create(self, typed: str, owner: str | None, timezone: str | None = None) -> daily.Club:
        """Nobody knows the key yet, so a club that is cut off half made only expires."""
        self._words.check(typed)
        made = daily.Club(new_seed(), clean_name(typed))
        await self._stored.set_name(club_id(made.club), made.name)

        def begin(club: Club) -> None:
            club.key, club.owner, club.timezone = made.club, owner, timezone
            if owner:
                model.join(club, owner, self._store.clock.now(), self.this_month(club))

        if owner or timezone:
            await self.change(club_id(made.club), begin, *filter(None, [owner]))
        return made

    async def join(self, key: str, player: str) -> list[daily.Club]:
        """Returns the player's clubs, with a new one last."""
        was_member = await self.is_member(key, player)

        def join(club: Club) -> None:
            club.key = key
            model.require_open(club, player)
            model.join(club, player, self._store.clock.now(), self.this_month(club))

        await self.change(club_id(key), join, player)
        return sorted(await self.clubs_of(player), key=lambda club: club.club == key and not was_member)

    async def leave(self, club: str, player: str) -> None:
        """This also turns down an offer of the club."""
        if (await self._players.field(player, OFFER) or "").startswith(club):
            await self._players.amend(player, for_ever=False, **{OFFER: ""})
        scored_in = await self._scored_in(club, player)
        await self.change(club, partial(model.leave, player=player, scored_in=scored_in), player)

    async def remove(self, club: str, by: str, player: str) -> None:
        scored_in = await self._scored_in(club, player)
        await self.change(club, partial(model.remove, by=by, player=player, scored_in=scored_in), player)

    async def rename(self, club: str, by: str, typed: str) -> None:
        self._words.check(typed)
        model.require_owner(await self._stored.read(club), by)
        await self.set_name(club, clean_name(typed))

    async def set_name(self, club: str, name: str) -> None:
        async with self._events.around(ClubRenamed(club)):
            await self._stored.set_name(club, name)

    async def claim(self, club: str, player: str, member: str) -> None:
        await self.change(
            club, partial(model.claim, player=player, member=member, now=self._store.clock.now()), member
        )

    async def confirm(self, club: str, by: str, player: str) -> None:
        now = self._store.clock.now()
        await self.change(
            club, lambda it: model.confirm(it, by, player, now, self.this_month(it)), by, player
        )

    async def take_back(self, club: str, player: str) -> None:
        now = self._store.clock.now()
        await self.change(club, lambda it: model.take_back(it, player, now, self.this_month(it)), player)

    async def add_race(self, key: str, code: str) -> None:
        await self.change(club_id(key), partial(model.add_race, code=code))

    async def show_lobby(self, key: str) -> None:
        await self._stored.announce(club_id(key), only_lobby=True)
        await self._events.schedule(LobbyChanged(club_id(key)), self._store.clock.now())

    async def drop_expired(self, club: str) -> None:
        members, _ = await self._stored.members(club)
        active = await self._players.active(members)
        for player in set(members) - active:
            await self.leave(club, player)
        if active:
            await self._events.schedule(MembersDue(club), self._store.clock.now() + LOOK_FOR_EXPIRED)

    async def change(self, club: str, transition: Callable[[Club], None], *players: str) -> Club:
        """Apply a transition that is about these players. One write decides, and events do the rest."""
        lock = self._changing.setdefault(club, asyncio.Lock())

        async def attempt() -> Club | None:
            async with contextlib.AsyncExitStack() as afterwards:
                async with lock:  # a class that joins at once would otherwise try again and again
                    after = copy.deepcopy(before := await self._stored.read(club, players))
                    transition(after)
                    if after == before:
                        return after
                    await afterwards.enter_async_context(self._events.around(*_events_of(before, after)))
                    for player in after.members.keys() - before.members.keys():
                        await self._stored.point_to(player, club)
                    if not await self._stored.save(before, after):
                        return None
                await self._stored.announce(club)
                return after

        return await until_saved(attempt)

    async def _scored_in(self, club: str, player: str) -> str | None:
        """A run without points may still get some, when its mark is cleared."""
        has_moved = len((state := await self._stored.read(club)).players_of(player)) > 1
        has_played = any(one.played for one in await self._players.describe([player]))
        return self.this_month(state) if has_moved or has_played else None

    # Events

    async def _follow_member(self, event: MemberChanged) -> None:
        async def read() -> tuple[list[str], bool]:
            club = await self._stored.read(event.club, [event.player])
            return club.players_of(event.player), club.holder(event.player) in club.members

        async def point(found: tuple[list[str], bool]) -> None:
            players, is_member = found
            fields = {f"club:{event.club}": "1" * is_member}
            fields |= {f"played_in:{event.club}": "1"} if len(players) > 1 else {}
            for player in players:
                await self._players.amend(player, for_ever=False, **fields)

        (holder, *_), is_member = await keep_in_step(read, point)
        if is_member and not await self._players.active([holder]):  # deleted or barred meanwhile
            await self.leave(event.club, holder)
        elif is_member:
            due = self._store.clock.now() + LOOK_FOR_EXPIRED
            await self._events.schedule(MembersDue(event.club), due, unless_due=True)

    async def _keep_name(self, event: PlaceMoved) -> None:
        """The new player goes by the member's name for as long as they have the place."""
        club = await self._stored.read(event.club)
        if event.is_undone and club.holder(event.old) != club.holder(event.new):
            await self._profiles.return_name(event.new)
        elif not event.is_undone and club.holder(event.old) == event.new:
            await self._profiles.lend_name(event.old, event.new)

    async def _follow_player(self, event: NameChanged) -> None:
        is_gone = not await self._players.active([event.player])
        for club in await self._stored.clubs_of(event.player, "club", "played_in"):
            if is_gone:
                await self.leave(club, event.player)
            await self._stored.announce(club)


def _events_of(before: Club, after: Club) -> Iterable[Event]:
    if after.schedule != before.schedule:
        yield ScheduleDue(after.id)
    for player in sorted({*before.members, *after.members}):
        if len({(player in club.members, *club.players_of(player)) for club in (before, after)}) > 1:
            yield MemberChanged(after.id, player)
    for old in sorted(after.transfers.keys() ^ before.transfers.keys()):
        new = before.holder(old) if (is_undone := old in before.transfers) else after.transfers[old].new
        joined = (before.members.get(before.holder(one)) for one in (old, new))
        yield PlaceMoved(after.id, old, new, is_undone, min(filter(None, joined), default=None))
