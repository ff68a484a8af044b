"""The sites of this server, and the players whom they vouch for."""

from collections.abc import Iterable

from lucie.players import BlockedWords, Players
from lucie.store import Store
from lucie_protocol.shapes import Identity

from . import identities
from .model import Site


class Sites(dict[str, Site]):
    def __init__(self, sites: Iterable[Site], store: Store, players: Players, words: BlockedWords) -> None:
        super().__init__((site.key, site) for site in sites)
        self._store, self._players, self._words = store, players, words

    async def sign_in(self, site: Site, identity: str) -> Identity:
        if not site.secret:
            raise identities.refused("The site has no secret on this server.")
        sub, name = identities.read(identity, site.key, site.secret)
        if name and self._words.found_in(name):
            raise identities.refused("Its name holds a word that this server does not allow.", "name_blocked")
        name = name or identities.made_up_name(site.key, sub, await self._store.secret())
        return await self._players.sign_in(site.key, sub, name, site.secret)
