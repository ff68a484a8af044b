"""Looking into a server whose store is in its process, by copies of its file."""

import asyncio

from lucie.store import Store, keys
from lucie.store.folder import Folder, FolderStore
from tests.faults.audit import CONCLUDED_WITHIN


class Copies:
    """Stands in for the `Store` of a club that looks up its seeds."""

    def __init__(self, data):
        self._folder, self.races = Folder(data), self

    async def take(self):
        store = Store(FolderStore(self._folder, copy=True))
        await store.open()
        return store

    async def load(self, code):
        store = await self.take()
        try:
            return await store.races.load(code)
        finally:
            await store.close()

    async def settled(self):
        """A copy in which the server owes no result, or has had long enough."""
        until = asyncio.get_running_loop().time() + CONCLUDED_WITHIN
        while True:
            store = await self.take()
            owes = await store.database.call("EXISTS", keys.DEADLINES, keys.ROUND_DEADLINES)
            if not owes or asyncio.get_running_loop().time() > until:
                return store
            await store.close()
            await asyncio.sleep(0.2)
