"""One node's access to the store: what every feature shares. Nothing connects until it is used."""

import asyncio
import secrets

from . import keys
from .capacity import Capacity
from .checks import require_safety
from .database import Clock, Database
from .events import Events
from .feed import Feed
from .folder import FolderStore
from .leases import Leases
from .settings import StoreSettings
from .tallies import Tallies
from .topology import MEMORY
from .updates import Updates


class Store:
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
        self.settings = settings or StoreSettings()
        self.leases, self.feed = Leases(self.database), Feed(self.database)
        self.events, self.tallies = Events(self.database), Tallies(self.database)
        self.capacity, self.updates = Capacity(self.tallies), Updates(self.feed)

    async def open(self) -> None:
        """Load the folder's data, or check that the Redis keeps its own. Cheap once it has worked."""
        if not self._opening or (self._opening.done() and self._opening.exception()):
            self._opening = asyncio.create_task(self._open())
        await asyncio.shield(self._opening)

    async def adopt_settings(self) -> None:
        """For a command: do as the store's server would."""
        self.settings = await StoreSettings.read(self.database)

    async def secret(self) -> str:
        secret: str = await self.database.run("store/claim", [keys.SECRET], secrets.token_hex(32), 0)
        return secret

    async def close(self) -> None:
        if self._opening:
            await asyncio.gather(self._opening, return_exceptions=True)
        await self.feed.close()
        await self.database.close()
        if self._folder:
            await self._folder.close()

    async def _open(self) -> None:
        if self._folder:
            await self._folder.open(self.database)
        elif self.database.address != MEMORY and not self._allow_data_loss:
            await require_safety(self.database, allow_data_loss=False)
