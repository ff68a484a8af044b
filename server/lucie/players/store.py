"""Players and their tokens. A token is `id.secret`, and only its digest is stored.

A player is a hash. Other features add fields of their own, which then last exactly as long.

    name
    made_up    1 while the player has not chosen that name, and 0 once it is replaced or erased
    own_name   the name before the player took that of an earlier one
    erased_at  when the name was last erased
    secret     the token's digest. It goes first when the player is deleted
    language   the tag of the one that the player has picked
    barred     1 if the operator has barred the player
    site
    sub        who a site says that the player is
    given      the digest of the name that the site gave last
    salt       part of what a signed player's token is made from

Some things a player can have several of. Each is a field `KIND:NAME`, whose value begins with its last use:

    token:DIGEST   a further token, which a passkey has issued
    passkey:ID     see `passkeys.py`
"""

import asyncio
import base64
import hmac
import re
import secrets
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from hashlib import sha256

from lucie.dates import DAY
from lucie.store import Store, StoreError, keys
from lucie_protocol import RefusedError
from lucie_protocol.admin import Found
from lucie_protocol.shapes import Identity

from .names import ANONYMOUS, require_storable

KEEP_IDLE = 400 * DAY
AT_ONCE = 200
FURTHER_TOKENS = 10

TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{32}", re.ASCII)


def key_beside(player: str, name: str) -> str:
    """A key that one script can use together with the player's."""
    return f"{keys.PREFIX}{name}:{{{keys.player(player)}}}"


def lasting_keys(player: str) -> list[str]:
    """The player's, and two for their record that last exactly as long."""
    return [keys.player(player), key_beside(player, "record"), key_beside(player, "runs")]


def no_such_player() -> RefusedError:
    return RefusedError("not_found", "No player has that id.", "unknown_player")


def barred() -> RefusedError:
    return RefusedError("bad_token", "The operator of this server has barred this player.", "barred")


class Players:
    def __init__(self, store: Store, signed_only: Collection[str] = ()) -> None:
        """`signed_only` are the sites whose games are only for their own readers."""
        self._store, self._database, self.signed_only = store, store.database, signed_only
        self._keep = max(KEEP_IDLE, store.settings.keep() + 62 * DAY)  # a round's board points to its players

    async def create(self, name: str, *, made_up: bool = False) -> Identity:
        require_storable(name)
        token = _new_token(player := secrets.token_hex(8))
        await self._database.run(
            "players/enrol", [keys.player(player)], name, _digest(token), self._keep, int(made_up)
        )
        await self._store.tallies.add(self._database.clock.now(), "players")
        return Identity(player, name, token)

    async def issue_token(self, player: str) -> Identity:
        """For one more device. The first token always stays."""
        await self.keep(player, "token", _digest(token := _new_token(player)), "", FURTHER_TOKENS)
        return await self.identify(token)

    async def sign_in(self, site: str, sub: str, name: str, site_secret: str) -> Identity:
        """The same id and token on every device. The id outlasts a deletion, and the token does not.

        The id is made with the store's secret, since ids are public, and the token with the site's, so that
        no backup gives it away.
        """
        require_storable(name)
        of_store = (await self._store.secret()).encode()
        player = hmac.digest(of_store, f"lucie/player/{site}/{sub}".encode(), "sha256").hex()[:16]
        known, is_barred = await self._database.call("HMGET", keys.player(player), "salt", "barred")
        if is_barred:
            raise barred()
        if not known:
            await self._store.capacity.require_room()
        salt = offered = known or secrets.token_hex(16)
        stored_name = ""
        while not stored_name:
            proof = hmac.digest(site_secret.encode(), f"lucie/token/{player}/{salt}".encode(), "sha256")
            token = f"{player}.{base64.urlsafe_b64encode(proof[:24]).decode()}"
            values = site, sub, name, _digest(name), salt, _digest(token), self._keep
            if not (found := await self._database.run("players/sign_in", [keys.player(player)], *values)):
                raise StoreError("This player is being deleted. Try again in a moment.")
            salt, stored_name = found
        if not known and salt == offered:
            await self._store.tallies.add(self._database.clock.now(), "players")
        return Identity(player, stored_name, token)

    async def identify(self, token: str) -> Identity:
        """The player whom a token belongs to, or `bad_token`.

        Only `deleted` in the refusal's values is final. Any other token may work again after a restore.
        """
        if match := TOKEN.fullmatch(token):
            name = await self._database.run(
                "players/identify", lasting_keys(match[1]), _digest(token), self._keep
            )
            if name == 0:
                raise barred()
            if name is not None:
                return Identity(match[1], name, token)
            if await self._database.call("EXISTS", _deleted(_digest(token))):
                raise RefusedError("bad_token", "This player has been deleted.", "unknown_player", deleted=1)
        message = "This token belongs to no player here. Make a new player."
        raise RefusedError("bad_token", message, "unknown_player")

    async def active(self, players: Iterable[str]) -> set[str]:
        """Those of these who are neither deleted, expired nor barred."""
        found = await self._fields(players, "secret", "barred")
        return {player for player, (secret, is_barred) in found.items() if secret and not is_barred}

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        return {
            player: name or ANONYMOUS for player, (name,) in (await self._fields(players, "name")).items()
        }

    async def users(self, site: str, players: Iterable[str]) -> dict[str, str]:
        """The `sub` of each of these players whom the site has signed in."""
        found = await self._fields(players, "site", "sub")
        return {player: sub for player, (signer, sub) in found.items() if signer == site}

    async def welcomes(self, site: str | None, player: str) -> bool:
        """Whether a player may play in the games of a site, or of none."""
        return site not in self.signed_only or bool(site and await self.users(site, [player]))

    async def require_welcome(self, site: str | None, player: str, code: str = "not_allowed") -> None:
        if not await self.welcomes(site, player):
            message = "This game is only for players whom its site has signed in."
            raise RefusedError(code, message, "signed_only", site=site or "")

    async def describe(self, players: Iterable[str]) -> list[Found]:
        """Those of these who exist."""
        found = await self._fields(players, "name", "site", "barred", "played")
        return [
            Found(player, name, site, bool(is_barred), int(played or 0))
            for player, (name, site, is_barred, played) in found.items()
            if name
        ]

    async def require(self, player: str) -> Found:
        for found in await self.describe([player]):
            return found
        raise no_such_player()

    async def everyone(self) -> AsyncIterator[Found]:
        """This goes through every key in the store, a few at a time."""
        players = [key.rpartition(":")[2] for key in await self._database.scan(keys.player("*"))]
        for first in range(0, len(players), AT_ONCE):
            for found in await self.describe(players[first : first + AT_ONCE]):
                yield found
            await asyncio.sleep(0)  # the store in the process answers without ever yielding

    async def has_made_up_name(self, player: str) -> bool:
        return await self.field(player, "made_up") == "1"

    async def note_made_up_name(self, player: str) -> None:
        """Only once, so that a name that was chosen or erased stays in past results."""
        if not await self._database.call("HEXISTS", keys.player(player), "made_up"):
            await self.amend(player, made_up="1")

    async def field(self, player: str, name: str) -> str | None:
        value: str | None = await self._database.call("HGET", keys.player(player), name)
        return value

    async def amend(self, player: str, *, for_ever: bool = False, **fields: str) -> bool:
        """Set fields, or delete those that are empty. False if the player does not exist."""
        words = (word for pair in fields.items() for word in pair)
        return bool(await self._database.run("players/amend", lasting_keys(player), int(for_ever), *words))

    async def keep(self, player: str, kind: str, name: str, value: str, most: int) -> None:
        if not await self._database.run("players/keep", [keys.player(player)], kind, name, value, most):
            raise no_such_player()

    async def kept(self, kind: str, players: Sequence[str]) -> dict[str, dict[str, str]]:
        """Each player's things of a kind, by their names."""
        found = await self._database.call_many(("HGETALL", keys.player(one)) for one in players)
        return {
            player: {
                field.removeprefix(f"{kind}:"): value.partition(" ")[2]
                for field, value in fields.items()
                if field.startswith(f"{kind}:")
            }
            for player, fields in zip(players, found, strict=True)
        }

    async def revoke_tokens(self, player: str) -> None:
        """The player's other devices can find out that this was a deletion."""
        digests = [await self.field(player, "secret"), *(await self.kept("token", [player]))[player]]
        for digest in filter(None, digests):
            await self._database.call("SET", _deleted(digest), 1, "PX", KEEP_IDLE)
        await self.amend(player, secret="")

    async def drop(self, player: str) -> None:
        await self._database.call("DEL", *lasting_keys(player))

    async def _fields(self, players: Iterable[str], *fields: str) -> dict[str, Sequence[str]]:
        players = list(players)
        found = await self._database.call_many(("HMGET", keys.player(one), *fields) for one in players)
        return dict(zip(players, found, strict=True))


def _deleted(token_digest: str) -> str:
    """A string, for as long as an idle player is kept: the player of this token has been deleted."""
    return f"{keys.PREFIX}deleted:{token_digest}"


def _new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
