"""The sites of this server, and the players whom they vouch for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lucie.rounds.daily import Daily
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

from . import identities
from .model import Site

if TYPE_CHECKING:
    from lucie.web.service import Service


class Sites:
    def __init__(self, service: "Service", sites: Iterable[Site], daily_secret: str | None) -> None:
        self._service, self._store = service, service.store
        self.by_key = {site.key: site for site in sites}
        self.dailies = {
            key: Daily(service, site.schedule, daily_secret, site.title) for key, site in self.by_key.items()
        }
        self.any_signed_only = any(site.signed_only for site in self.by_key.values())

    def find(self, typed: str) -> Site:
        if site := self.by_key.get(typed.strip().lower()):
            return site
        raise RefusedError("not_found", "This server has no site with that key.", "no_such_site")

    async def sign_in(self, site: Site, identity: str) -> Identity:
        if not site.secret:
            raise identities.refused("The site has no secret on this server.")
        sub, name = identities.read(identity, site.key, site.secret)
        if name and self._service.words.found_in(name):
            raise identities.refused("Its name holds a word that this server does not allow.", "name_blocked")
        secrets = await self._store.days.secret(), site.secret
        name = name or identities.made_up_name(site.key, sub, secrets[0])
        return await self._store.players.sign_in(
            site.key, sub, name, secrets, self._service.capacity.require_room
        )

    async def welcomes(self, key: str | None, player: str) -> bool:
        """Whether a player may play in the games of a site, or of none."""
        site = self.by_key.get(key or "")
        return not (site and site.signed_only) or await self._store.players.site_of(player) == key

    async def require_welcome(self, key: str | None, player: str, code: str = "not_allowed") -> None:
        if not await self.welcomes(key, player):
            message = "This game is only for players whom its site has signed in."
            raise RefusedError(code, message, "signed_only", site=key or "")
