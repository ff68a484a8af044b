"""The sites of this server, and the players whom they vouch for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import jwt

from lucie.race import inputs
from lucie.service.rounds.daily import Daily
from lucie.sites.model import Site
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

if TYPE_CHECKING:
    from lucie.service.service import Service

MAX_SUB = 255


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
            raise _refused("The site has no secret on this server.")
        sub, name = _read(identity, site.key, site.secret)
        if self._service.words.found_in(name):
            raise _refused("Its name holds a word that this server does not allow.", "name_blocked")
        secrets = await self._store.days.secret(), site.secret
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


def _read(identity: str, audience: str, secret: str) -> tuple[str, str]:
    """The `sub` and the name. `iat` is not checked, since a site's clock may be a little ahead."""
    try:
        claims = jwt.decode(
            identity.strip(),
            secret,
            ["HS256"],
            {"require": ["sub", "name", "exp", "aud"], "verify_iat": False},
            audience=audience,
        )
    except jwt.ExpiredSignatureError:
        raise _refused("It has expired.", "identity_expired") from None
    except (jwt.PyJWTError, RecursionError, OverflowError, TypeError, ValueError) as problem:
        raise _refused(f"{str(problem)[:100].rstrip('.')}.") from None
    sub, name = claims["sub"], claims["name"]
    if not (0 < len(sub) <= MAX_SUB and sub.isprintable() and isinstance(name, str)):
        raise _refused(f"sub must be 1 to {MAX_SUB} printable characters, and name must be text.")
    try:
        return sub, inputs.shortened_name(name)
    except RefusedError as refusal:
        raise _refused(f"Its {refusal.message}") from None


def _refused(why: str, reason: str = "bad_identity") -> RefusedError:
    return RefusedError("bad_token", f"This identity is refused. {why}", reason)
