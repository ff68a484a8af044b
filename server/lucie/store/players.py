"""Players and their tokens. A token is `id.secret`, and only its digest is stored."""

import asyncio
import base64
import hmac
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from lucie.race.inputs import require_storable
from lucie.race.model import DAY
from lucie.rounds.model import Entry
from lucie_protocol import RefusedError
from lucie_protocol.admin import Found
from lucie_protocol.shapes import Identity

from . import keys
from .database import Database
from .tallies import Tallies

KEEP_IDLE = 400 * DAY
ANONYMOUS = "Anonymous"
AT_ONCE = 200

TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{32}", re.ASCII)


class Profile(NamedTuple):
    history: dict[str, tuple[int, int]]
    """The cards home and the time of each entry, by the id of its round."""
    clubs: set[str]
    removed: list[str]
    """The codes of attempts whose entries an operator has removed."""
    suspect: set[str]
    """The ids of the rounds whose entries are suspect."""


def no_such_player() -> RefusedError:
    return RefusedError("not_found", "No player has that id.", "unknown_player")


def _barred() -> RefusedError:
    return RefusedError("bad_token", "The operator of this server has barred this player.", "barred")


class Players:
    def __init__(self, database: Database, tallies: Tallies) -> None:
        self._database, self._tallies = database, tallies

    async def create(self, name: str) -> Identity:
        require_storable(name)
        player = secrets.token_hex(8)
        token = f"{player}.{secrets.token_urlsafe(24)}"
        await self._database.run("enrol", [keys.player(player)], name, _digest(token), KEEP_IDLE)
        await self._tallies.add(self._database.clock.now(), "players")
        return Identity(player, name, token)

    async def sign_in(
        self,
        site: str,
        sub: str,
        name: str,
        secrets_: tuple[str, str],
        before_new: Callable[[], Awaitable[None]],
    ) -> Identity:
        """The same id and token on every device. The id outlasts a deletion, and the token does not.

        The secrets are the store's, since ids are public, and the site's, so that no backup gives a token.
        """
        require_storable(name)
        of_store, of_site = (secret.encode() for secret in secrets_)
        player = hmac.digest(of_store, f"lucie/player/{site}/{sub}".encode(), "sha256").hex()[:16]
        known, is_barred = await self._database.call("HMGET", keys.player(player), "salt", "barred")
        if is_barred:
            raise _barred()
        if not known:
            await before_new()
        salt = offered = known or secrets.token_hex(16)
        while True:
            proof = hmac.digest(of_site, f"lucie/token/{player}/{salt}".encode(), "sha256")
            token = f"{player}.{base64.urlsafe_b64encode(proof[:24]).decode()}"
            values = site, sub, name, _digest(name), salt, _digest(token), KEEP_IDLE
            salt, stored_name = await self._database.run("sign_in", [keys.player(player)], *values)
            if stored_name:
                break
        if not known and salt == offered:
            await self._tallies.add(self._database.clock.now(), "players")
        return Identity(player, stored_name, token)

    async def users(self, site: str, players: Sequence[str]) -> dict[str, str]:
        """The `sub` of each of these players whom the site has signed in."""
        found = await self._database.call_many(
            [("HMGET", keys.player(one), "site", "sub") for one in players]
        )
        return {one: sub for one, (signer, sub) in zip(players, found, strict=True) if signer == site}

    async def site_of(self, player: str) -> str | None:
        site: str | None = await self._database.call("HGET", keys.player(player), "site")
        return site

    async def identify(self, token: str) -> Identity:
        """The player whom a token belongs to, or `bad_token`.

        Only `deleted` in the refusal's values is final. Any other token may work again after a restore.
        """
        if match := TOKEN.fullmatch(token):
            name = await self._database.run("identify", _own_keys(match[1]), _digest(token), KEEP_IDLE)
            if name == 0:
                raise _barred()
            if name is not None:
                return Identity(match[1], name, token)
            if await self._database.call("EXISTS", keys.deleted(_digest(token))):
                raise RefusedError("bad_token", "This player has been deleted.", "unknown_player", deleted=1)
        message = "This token belongs to no player here. Make a new player."
        raise RefusedError("bad_token", message, "unknown_player")

    async def bar(self, player: str, barred: bool) -> None:
        """A barred player is kept for ever, so that a site's `sub` stays barred."""
        if barred:
            await self._amend(player, "barred", "1", for_ever=True)
        else:
            # Without `given`, a site's name for the player shows again when they next sign in.
            await self._database.call("HDEL", keys.player(player), "barred", "given")

    async def is_barred(self, player: str) -> bool:
        return bool(await self._database.call("HEXISTS", keys.player(player), "barred"))

    async def describe(self, players: Sequence[str]) -> list[Found]:
        """Those of these who exist."""
        reads = [("HMGET", keys.player(one), "name", "site", "barred", "played") for one in players]
        return [
            Found(one, name, site, bool(barred), int(played or 0))
            for one, (name, site, barred, played) in zip(
                players, await self._database.call_many(reads), strict=True
            )
            if name
        ]

    async def everyone(self) -> AsyncIterator[Found]:
        """This goes through every key in the store, a few at a time."""
        players = [key.rpartition(":")[2] for key in await self._database.scan(keys.player("*"))]
        for first in range(0, len(players), AT_ONCE):
            for found in await self.describe(players[first : first + AT_ONCE]):
                yield found
            await asyncio.sleep(0)  # the store in the process answers without ever yielding

    async def profile(self, player: str) -> Profile | None:
        fields: dict[str, str] = await self._database.call("HGETALL", keys.player(player))
        return _profile(fields.items()) if fields else None

    async def clubs(self, player: str) -> set[str] | None:
        """None if the player has been deleted."""
        profile = await self.profile(player)
        return profile.clubs if profile else None

    async def names(self, players: Sequence[str]) -> dict[str, str | None]:
        names = await self._database.call_many([("HGET", keys.player(player), "name") for player in players])
        return dict(zip(players, names, strict=True))

    async def rename(self, player: str, name: str) -> None:
        if name != await self._database.call("HGET", keys.player(player), "name"):
            require_storable(name)
            await self._amend(player, "name", name)

    async def has_made_up_name(self, player: str) -> bool:
        return bool(await self._database.call("HGET", keys.player(player), "made_up") == "1")

    async def note_made_up_name(self, player: str) -> None:
        """Only once, so that a name that was chosen or erased stays in past results."""
        if not await self._database.call("HEXISTS", keys.player(player), "made_up"):
            await self._amend(player, "made_up", "1")

    async def forget_made_up_name(self, player: str) -> None:
        await self._amend(player, "made_up", "0")

    async def note_result(self, player: str, round_id: str, entry: Entry) -> None:
        """Entries are kept for ever, and so from now on is the name beside them."""
        score = f"{entry.home} {entry.time_ms}" + " suspect" * entry.suspect
        await self._amend(player, _field("d", round_id), score, for_ever=True)

    async def note_removal(self, player: str, round_id: str, entry: Entry) -> None:
        await self._amend(player, _field("r", round_id), entry.race)

    async def forget_result(self, player: str, round_id: str) -> None:
        await self._database.call("HDEL", keys.player(player), _field("d", round_id))

    async def delete(self, player: str) -> Profile:
        """Returns the profile as it last stood. The player's other devices can find out what happened."""
        if digest := await self._database.call("HGET", keys.player(player), "secret"):
            await self._database.call("SET", keys.deleted(digest), 1, "PX", KEEP_IDLE)
        fields = await self._database.run(
            "unenrol", [*_own_keys(player), keys.ghosts(player), keys.open_games(player)]
        )
        return _profile(zip(fields[::2], fields[1::2], strict=True))

    async def _amend(self, player: str, field: str, value: str, *, for_ever: bool = False) -> None:
        await self._database.run("amend", _own_keys(player), field, value, int(for_ever))


def _field(kind: str, round_id: str) -> str:
    return f"{kind}:{round_id.removeprefix('day:')}"


def _profile(fields: Iterable[tuple[str, str]]) -> Profile:
    profile = Profile({}, set(), [], set())
    for field, value in fields:
        kind, _, name = field.partition(":")
        if kind == "d":
            home, time_ms, *suspect = value.split()
            round_id = name if ":" in name else f"day:{name}"
            profile.history[round_id] = int(home), int(time_ms)
            if suspect:
                profile.suspect.add(round_id)
        elif kind == "m":
            profile.clubs.add(name)
        elif kind == "r":
            profile.removed.append(value)
    return profile


def _own_keys(player: str) -> list[str]:
    """The keys that last as long as the player does."""
    return [keys.player(player), keys.history(player)]


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
