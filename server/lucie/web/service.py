"""One node's whole service, and the heartbeat that keeps it in step with the store."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from functools import partial

from lucie import metrics
from lucie.clubs import counting
from lucie.deals.dealer import Dealer, code_of_key, new_code
from lucie.deals.searcher import Searcher
from lucie.http.fair_queue import Turns
from lucie.players.words import BlockedWords
from lucie.races.finisher import Finisher
from lucie.races.live.room import Room
from lucie.races.model import inputs, seating, transitions
from lucie.races.model.kinds import KINDS
from lucie.races.model.race import Race
from lucie.races.reviews import Analyst
from lucie.races.store.races import NoSuchRaceError
from lucie.rounds.daily import Daily
from lucie.rounds.rounds import Rounds
from lucie.rounds.schedule import Schedule
from lucie.sites.model import Site
from lucie.sites.sites import Sites
from lucie.sites.webhooks import Webhooks
from lucie.store import StoreError, migrations
from lucie.store.capacity import Capacity
from lucie.store.leases import OlderFormatError
from lucie.store.node import Node, logger
from lucie.store.store import Store
from lucie.store.topology import TIMEOUT
from lucie.store.updates import Updates
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Assists, Identity, Options

HEARTBEAT = 1.0
WAIT_FOR_UPGRADE = 1.0
"""For how long a request waits for the store's upgrade, before it is refused."""
RETRY_UPGRADE_AFTER = 10.0


class Service:
    def __init__(
        self,
        store: Store,
        daily_secret: str | None = None,
        sites: Iterable[Site] = (),
        blocked_words: Iterable[str] = (),
    ) -> None:
        self.words, self.capacity = BlockedWords(blocked_words), Capacity(store)
        zone = store.settings.zone
        self.store, self.zone = store, zone
        self.node = Node(store)
        self.searcher = Searcher()
        self.analyst = Analyst(store)
        self.dealer = Dealer(store.stock, self.searcher)
        self.daily = Daily(self, Schedule(zone), daily_secret)
        self.sites = Sites(self, sites, daily_secret)
        self.webhooks = Webhooks(self)
        self.rounds = Rounds(self)
        self.finisher = Finisher(
            store, self.rounds.enter, partial(counting.count_race, store, zone), self.webhooks.owe
        )
        self.updates = Updates(store.feed)
        self.quick_door = Turns("requests for a quick race", 1000)
        self.deletions = Turns("deletions of players", 1000, at_once=4)
        """Each goes through all of a player's results."""
        self._reads = Turns("requests", 3000, at_once=8, each=4)
        self.rooms: dict[str, Room] = {}
        self._beating = self._working = False
        self._reported = 0
        self._upgrading = asyncio.Lock()

    async def start(self) -> None:
        """Take a lease, or raise `StoreError`. Cheap once it has worked, so every request may call it."""
        if not self._beating:
            self._beating = True
            self.node.keep_running(self._beat)
            self.node.keep_running(self.node.pace.watch)
        if not self.node.alive:
            await self._renew()

    async def stop(self) -> None:
        await self.node.stop()
        await self.webhooks.close()
        await self.dealer.close()
        await self.searcher.close()
        await self.analyst.close()
        with contextlib.suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self.store.leases.release(self.node.id)
        await self.store.close()

    async def create_player(self, name: str) -> Identity:
        self.words.check(name := inputs.clean_name(name))
        return await self.store.players.create(name)

    async def rename(self, player: Identity, typed: str) -> str:
        self.words.check(name := inputs.clean_name(typed))
        if name != player.name and await self.store.players.site_of(player.id):
            raise RefusedError(
                "not_allowed", "Your name comes from the site. Change it there.", "name_signed"
            )
        if name != player.name:
            await self.capacity.require_room()
        await self.store.players.rename(player.id, name)
        return name

    async def create_race(
        self,
        given: Mapping[str, object],
        club: str | None = None,
        assists: Mapping[str, Assists] | None = None,
        site: str | None = None,
    ) -> Race:
        kind, given = inputs.kind_and_options(given)
        untimed, key = inputs.take_untimed(kind, given), inputs.take_key(kind, given)
        options = inputs.revise(Options(max_players=1) if KINDS[kind].solo else Options(), given)
        transitions.require_fitting(kind, options)
        self.words.check(options.title, "title")
        deal = await self.dealer.deal(options, inputs.chosen_seed(given))

        def make(code: str) -> Race:
            own = dict(assists or {})
            return Race(code, options, deal, kind, club=club, assists=own, site=site, untimed=untimed)

        return await self.add_race(make, key)

    async def add_race(self, make: Callable[[str], Race], key: str | None = None) -> Race:
        """Store a race under a code that is free. A key has one code, whose race may be there already."""
        await self.capacity.require_room()
        while not await self.store.races.create(race := make(code_of_key(key) if key else new_code())):
            if key:
                return race
        metrics.RACES.inc()
        return race

    async def read_race(self, code: str) -> Race:
        """The race as it stands. Only a change of phase is written, so that it cannot be taken back."""
        race = (await self.store.races.load(code := _known(code))).race
        phase = race.phase
        transitions.advance(race)
        if race.phase != phase:
            with contextlib.suppress(StoreError):  # a full store is still read
                race = (await self.store.races.change(code, transitions.advance)).race
        seating.drop_nodes(race, await self.node.find_dead(race))
        return race

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[None]:
        """A turn to read for a request, so that a burst of requests leaves time and connections for play."""
        async with contextlib.AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(TIMEOUT):
                    await stack.enter_async_context(self._reads.take())
            except TimeoutError:
                raise StoreError("The server's store is slow or away. Try again in a moment.") from None
            yield

    def room(self, code: str) -> Room:
        code = _known(code)
        if code not in self.rooms:
            self.rooms[code] = Room(
                code, self.node, on_empty=self._close_room, on_finish=self.finisher.finish
            )
            metrics.ROOMS.inc()
        return self.rooms[code]

    def _close_room(self, code: str) -> None:
        del self.rooms[code]
        metrics.ROOMS.dec()

    async def _renew(self) -> None:
        await self.store.open()
        was_away = not self.node.alive
        try:
            await self.node.renew()
        except OlderFormatError:
            self.node.alive = set()
            if not self._upgrading.locked():
                await self._upgrading.acquire()
                self.node.spawn(self._upgrade())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_UPGRADE), self._upgrading:
                    pass
            await self.node.renew()
        # These write to the store, so they wait for the first lease.
        if was_away:
            await self.store.settings.write(self.store.database)
        if not self._working:
            self._working = True
            self.node.keep_running(self.dealer.keep_stocked)
            self.node.keep_running(self.capacity.watch)
            self.node.keep_running(self.finisher.watcher.watch)
            self.node.keep_running(self.rounds.watcher.watch)
            for watcher in self.webhooks.watchers.values():
                self.node.keep_running(watcher.watch)

    async def _upgrade(self) -> None:
        try:
            await migrations.migrate(self.store.database)
        except StoreError as error:
            logger.error("%s", error.cause)
            await asyncio.sleep(RETRY_UPGRADE_AFTER)
        finally:
            self._upgrading.release()

    async def _beat(self) -> None:
        away = False
        while True:
            await asyncio.sleep(HEARTBEAT)
            try:
                await self._renew()
            except OlderFormatError:
                continue  # the upgrade says what it waits for
            except StoreError as error:
                self.node.alive = set()
                if not away:
                    logger.warning("The store is away: %s", error.cause)
                away = True
                continue
            if away:
                logger.info("The store is back.")
            away = False
            for room in list(self.rooms.values()):
                room.check()
            await self._report()

    @property
    def players_online(self) -> int:
        return sum(room.seats_held for room in self.rooms.values())

    async def _report(self) -> None:
        """Tell the other nodes and the metrics how things stand here."""
        before, self._reported = self._reported, self.players_online
        metrics.ONLINE.set(self._reported)
        if before or self._reported:
            await self.store.tallies.note_online(self.node.id, self._reported)


def _known(text: str) -> str:
    if code := inputs.clean_code(text):
        return code
    raise NoSuchRaceError
