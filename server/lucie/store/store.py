"""Redis holds the only truth. This package knows its keys and scripts, and no rule of the game."""

import asyncio

from lucie.clubs.game_store import ClubGames
from lucie.clubs.store import Clubs
from lucie.deals.store import Stock
from lucie.players.store import Players
from lucie.races.model.race import DAY
from lucie.races.store.moves import MoveWriter
from lucie.races.store.races import Races
from lucie.races.store.records import Histories
from lucie.races.store.results import Results
from lucie.rounds.days import Days
from lucie.rounds.store import Rounds
from lucie.sites.store import Webhooks
from lucie.web.pages.builds import Builds

from . import keys
from .checks import require_safety
from .database import Clock, Database
from .feed import Feed
from .folder import FolderStore
from .jobs import Deadlines
from .leases import Leases
from .settings import StoreSettings
from .tallies import Tallies
from .topology import MEMORY


class Store:
    """One node's access to the store. Nothing connects until it is used."""

    def __init__(
        self,
        source: str | FolderStore,
        clock: Clock | None = None,
        settings: StoreSettings | None = None,
        *,
        allow_data_loss: bool = False,
    ) -> None:
        """`source` is a URL, or the store in the process with its folder."""
        self.clock = clock or Clock()
        self._folder = source if isinstance(source, FolderStore) else None
        self._allow_data_loss = allow_data_loss
        self._opening: asyncio.Task[None] | None = None
        url = source if isinstance(source, str) else MEMORY
        self.database = Database(url, self.clock, self._folder.client if self._folder else None)
        self.leases = Leases(self.database)
        self.tallies = Tallies(self.database)
        self.players = Players(self.database, self.tallies)
        self.deadlines = Deadlines(self.database, keys.DEADLINES)
        self.round_deadlines = Deadlines(self.database, keys.ROUND_DEADLINES)
        self.races = Races(self.database, self.deadlines)
        self.moves = MoveWriter(self.database)
        self.days = Days(self.database)
        self.clubs = Clubs(self.database)
        self.club_games = ClubGames(self.database)
        self.webhooks = Webhooks(self.database)
        self.stock = Stock(self.database)
        self.builds = Builds(self.database)
        self.feed = Feed(self.database)
        self._use(settings or StoreSettings())

    async def open(self) -> None:
        """Load the folder's data, or check that the Redis keeps its own. Cheap once it has worked."""
        if not self._opening or (self._opening.done() and self._opening.exception()):
            self._opening = asyncio.create_task(self._open())
        await asyncio.shield(self._opening)

    async def adopt_settings(self) -> None:
        """For a command: do as the store's server would."""
        self._use(await StoreSettings.read(self.database))

    async def close(self) -> None:
        if self._opening:
            await asyncio.gather(self._opening, return_exceptions=True)
        await self.moves.close()
        await self.feed.close()
        await self.database.close()
        if self._folder:
            await self._folder.close()

    async def _open(self) -> None:
        if self._folder:
            await self._folder.open(self.database)
        elif self.database.address != MEMORY and not self._allow_data_loss:
            await require_safety(self.database, allow_data_loss=False)

    def _use(self, settings: StoreSettings) -> None:
        self.settings, keep = settings, settings.keep_days * DAY
        self.results = Results(self.database, self.races, self.tallies, keep)
        self.histories = Histories(self.database, keep)
        self.rounds = Rounds(self.database, keep)
