"""Looking into a server whose store is in its process, by copies of its file."""

import asyncio

from lucie.store import Store, keys
from lucie.store.folder import Folder, FolderStore
from lucie.web.features import Features
from tests.faults.audit import CONCLUDED_WITHIN


class Copies:
    """Stands in for the `Features` of a club that looks up its seeds."""

    def __init__(self, data):
        self._folder, self.race_store = Folder(data), self

    async def take(self):
        store = Store(FolderStore(self._folder, copy=True))
        await store.open()
        return Features(store)

    async def load(self, code):
        features = await self.take()
        try:
            return await features.race_store.load(code)
        finally:
            await features.close()

    async def settled(self):
        """A copy in which the server owes no result, or has had long enough."""
        until = asyncio.get_running_loop().time() + CONCLUDED_WITHIN
        while True:
            features = await self.take()
            owes = await features.store.database.call("EXISTS", keys.DEADLINES)
            if not owes or asyncio.get_running_loop().time() > until:
                return features
            await features.close()
            await asyncio.sleep(0.2)
