"""Passkeys: a player saves one, and later gets a further token with it on any device.

A passkey's user handle is its player's id. The player's hash has its public key and its count of uses.
A challenge is signed instead of stored, so that asking for one costs the store nothing.
"""

import base64
import contextlib
import hmac
import secrets
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct, json

from lucie.store import Store, keys
from lucie_protocol import RefusedError
from lucie_protocol.shapes import Identity

from .store import Players

MAX_PASSKEYS = 10
ANSWER_WITHIN = 10 * 60_000


class _Saved(Struct, array_like=True):
    public_key: bytes
    uses: int
    host: str


class Passkeys:
    """`origin` is that of the server's own page which asks. The library is slow to load, so it loads late."""

    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players

    async def count(self, player: str, addresses: Iterable[str]) -> int:
        """Those that were saved before the server moved do not work at its new address."""
        hosts = set(map(_host, addresses))
        return sum(
            json.decode(one, type=_Saved).host in hosts for one in (await self._saved(player)).values()
        )

    async def options_to_save(self, player: Identity, origin: str) -> str:
        """As JSON, for `navigator.credentials.create`."""
        import webauthn
        from webauthn.helpers.structs import AuthenticatorSelectionCriteria, ResidentKeyRequirement

        if await self._players.field(player.id, "site"):
            message = "Your site signs you in, so you need no passkey."
            raise RefusedError("not_allowed", message, "signed_reader")
        options = webauthn.generate_registration_options(
            rp_id=_host(origin),
            rp_name="Lucie",
            user_id=player.id.encode(),
            user_name=player.name,
            challenge=await self._new_challenge(player.id),
            authenticator_selection=AuthenticatorSelectionCriteria(
                resident_key=ResidentKeyRequirement.REQUIRED
            ),
        )
        return webauthn.options_to_json(options)

    async def options_to_use(self, origin: str) -> str:
        """As JSON, for `navigator.credentials.get`."""
        import webauthn

        challenge = await self._new_challenge("")
        return webauthn.options_to_json(
            webauthn.generate_authentication_options(rp_id=_host(origin), challenge=challenge)
        )

    async def save(self, player: str, origin: str, given: dict[str, Any]) -> None:
        import webauthn

        challenge = await self._challenge_in(given, player)
        with _refusing():
            made = webauthn.verify_registration_response(
                credential=given,
                expected_challenge=challenge,
                expected_rp_id=_host(origin),
                expected_origin=origin,
            )
        await self._use_up(challenge)
        await self._keep(
            player, made.credential_id, _Saved(made.credential_public_key, made.sign_count, _host(origin))
        )

    async def use(self, origin: str, given: dict[str, Any]) -> Identity:
        import webauthn
        from webauthn.helpers import parse_authentication_credential_json

        challenge = await self._challenge_in(given, "")
        with _refusing():
            credential = parse_authentication_credential_json(given)
            player = (credential.response.user_handle or b"").decode("ascii")
        if not (stored := (await self._saved(player)).get(_name(credential.raw_id))):
            message = "This passkey belongs to no player here. Its player may have been deleted."
            raise RefusedError("not_found", message, "passkey_unknown")
        saved = json.decode(stored, type=_Saved)
        with _refusing():
            saved.uses = webauthn.verify_authentication_response(
                credential=credential,
                expected_challenge=challenge,
                expected_rp_id=_host(origin),
                expected_origin=origin,
                credential_public_key=saved.public_key,
                credential_current_sign_count=saved.uses,
            ).new_sign_count
        await self._use_up(challenge)
        await self._keep(player, credential.raw_id, saved)
        return await self._players.issue_token(player)

    async def _saved(self, player: str) -> dict[str, str]:
        return (await self._players.kept("passkey", [player]))[player]

    async def _keep(self, player: str, credential_id: bytes, saved: _Saved) -> None:
        await self._players.keep(
            player, "passkey", _name(credential_id), json.encode(saved).decode(), MAX_PASSKEYS
        )

    async def _new_challenge(self, player: str) -> bytes:
        return await self._signed(self._store.clock.now().to_bytes(8) + secrets.token_bytes(16), player)

    async def _signed(self, start: bytes, player: str) -> bytes:
        about = b"lucie/passkey/" + start + player.encode()
        return start + hmac.digest((await self._store.secret()).encode(), about, "sha256")

    async def _challenge_in(self, given: dict[str, Any], player: str) -> bytes:
        """It must be ours, recent, for this player, and answered outside another site's frame."""
        from webauthn.helpers import base64url_to_bytes, parse_client_data_json

        with _refusing():
            asked = parse_client_data_json(base64url_to_bytes(given["response"]["clientDataJSON"]))
        challenge = asked.challenge
        is_recent = self._store.clock.now() < int.from_bytes(challenge[:8]) + ANSWER_WITHIN
        is_ours = hmac.compare_digest(challenge, await self._signed(challenge[:24], player))
        if asked.cross_origin or not (is_recent and is_ours):
            raise _refusal()
        return challenge

    async def _use_up(self, challenge: bytes) -> None:
        name = f"{keys.PREFIX}challenge:{challenge[8:24].hex()}"
        if not await self._store.database.call("SET", name, 1, "NX", "PX", ANSWER_WITHIN):
            raise _refusal()


def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""


def _name(credential_id: bytes) -> str:
    return base64.urlsafe_b64encode(sha256(credential_id).digest()[:18]).decode()


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    """On damaged input the library's parsers raise many kinds of error."""
    try:
        yield
    except Exception:
        raise _refusal() from None


def _refusal() -> RefusedError:
    return RefusedError("bad_message", "The passkey's answer cannot be used. Try again.", "bad_passkey")
