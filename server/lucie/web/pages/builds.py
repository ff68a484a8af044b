"""The client's scripts and styles, by build. Any node can serve a tab that another version opened."""

from collections.abc import Mapping

from lucie.dates import DAY
from lucie.store import keys
from lucie.store.database import Database

KEEP = 7 * DAY
"""How long a build outlasts the last node that served it."""


class Builds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def share(self, digest: str, files: Mapping[str, str]) -> None:
        if not await self._database.call("PEXPIRE", _key(digest), KEEP):
            pairs = (word for pair in files.items() for word in pair)
            await self._database.run("web/build", [_key(digest)], KEEP, *pairs)

    async def file(self, digest: str, name: str) -> str | None:
        text: str | None = await self._database.call("HGET", _key(digest), name)
        return text


def _key(digest: str) -> str:
    """A hash: the text of each script and style sheet in a build."""
    return f"{keys.PREFIX}build:{digest}"
