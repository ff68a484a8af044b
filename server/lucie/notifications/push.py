"""Web Push: each player's devices, and sending to one. A device is a field `push:NAME` of its player."""

import base64
import secrets
import time
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from zoneinfo import ZoneInfo

import http_ece
import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct, json

from lucie.clubs import ClubStore, Members
from lucie.delivery import Failure
from lucie.http import zone_given
from lucie.players import PlayerBarred, Players
from lucie.store import Node
from lucie_protocol import RefusedError
from lucie_protocol.bodies import PushDevice

from .addresses import Addresses, origin
from .courier import Courier
from .messages import Messages, Reader
from .model import Letter, daytime
from .store import PUSH_KEY

MAX_DEVICES = 5
SIGN_EVERY = 6 * 3600
"""Seconds. Apple asks for a new signature no more than once an hour, and none may last over a day."""


class Device(Struct, frozen=True):
    endpoint: str
    p256dh: bytes
    auth: bytes
    lang: str
    timezone: str | None
    base_url: str

    def zone(self, clubs: ZoneInfo) -> ZoneInfo:
        return ZoneInfo(self.timezone) if self.timezone else clubs


class Push:
    def __init__(
        self,
        node: Node,
        addresses: Addresses,
        messages: Messages,
        clubs: ClubStore,
        members: Members,
        players: Players,
    ) -> None:
        self._database, self._addresses, self._messages = node.store.database, addresses, messages
        self._clubs, self._members, self._players = clubs, members, players
        self.courier = Courier(node, "push", self._send)
        node.store.events.subscribe(PlayerBarred, self._forget_devices)

    async def public_key(self) -> str:
        return _public_key(await self._secret())

    async def subscribe(self, player: str, given: PushDevice, base_url: str) -> None:
        self._addresses.require_push_service(given.endpoint)
        try:
            p256dh, auth = (
                base64.urlsafe_b64decode(f"{key}==") for key in (given.keys.p256dh, given.keys.auth)
            )
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), p256dh)
        except ValueError:
            p256dh = auth = b""
        if (len(p256dh), len(auth)) != (65, 16):
            raise RefusedError("bad_message", "keys must be a P-256 point and 16 bytes, in base64url.")
        device = Device(given.endpoint, p256dh, auth, given.lang, zone_given(given.timezone), base_url)
        await self._players.keep(
            player, "push", _name(given.endpoint), json.encode(device).decode(), MAX_DEVICES
        )

    async def unsubscribe(self, player: str, endpoint: str) -> None:
        await self._forget(player, _name(endpoint))

    async def devices(self, players: Sequence[str]) -> dict[tuple[str, str], Device]:
        """By player and name."""
        return {
            (player, name): json.decode(stored, type=Device)
            for player, own in (await self._players.kept("push", players)).items()
            for name, stored in own.items()
        }

    async def _send(self, letter: Letter) -> Failure | int | None:
        news, player, now = letter.news, letter.player, self._database.clock.now()
        device = (await self.devices([player])).get((player, letter.device))
        club = await self._clubs.read(news.club, [player])
        if not device or player not in club.members:
            return None
        zone = device.zone(self._members.zone(club))
        if (morning := daytime(now, zone)) > now:
            return morning
        if not (
            message := await self._messages.write(
                news, club, Reader(device.lang, zone, device.base_url, player)
            )
        ):
            return None
        try:
            self._addresses.require_push_service(device.endpoint)  # the operator may have withdrawn it
        except RefusedError:
            return None
        one_off = ec.generate_private_key(ec.SECP256R1())
        text = json.encode(message._asdict())
        body = http_ece.encrypt(text, private_key=one_off, dh=device.p256dh, auth_secret=device.auth)
        audience, contact = origin(httpx.URL(device.endpoint)), f"https://{httpx.URL(message.url).host}"
        headers = {
            "authorization": _signature(
                await self._secret(), audience, contact, int(time.time()) // SIGN_EVERY
            ),
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str((news.expires_at - now) // 1000),
            "urgency": "high" if news.kind in ("waiting", "last_call") else "normal",
        }
        failure = await self.courier.post(device.endpoint, body, headers)
        if failure and failure.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self._forget(player, letter.device)
        return failure

    async def _secret(self) -> str:
        secret: str = await self._database.run("store/claim", [PUSH_KEY], secrets.token_hex(31), 0)
        return secret

    async def _forget(self, player: str, name: str) -> None:
        await self._players.amend(player, for_ever=False, **{f"push:{name}": ""})

    async def _forget_devices(self, event: PlayerBarred) -> None:
        for player, name in await self.devices([event.player]):
            await self._forget(player, name)


def _name(endpoint: str) -> str:
    return sha256(endpoint.encode(errors="replace")).hexdigest()[:16]


def _private_key(secret: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(secret, 16), ec.SECP256R1())


def _public_key(secret: str) -> str:
    point = _private_key(secret).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


@lru_cache(256)
def _signature(secret: str, audience: str, contact: str, period: int) -> str:
    """The `Authorization` of RFC 8292."""
    claims = {"aud": audience, "sub": contact, "exp": (period + 2) * SIGN_EVERY}
    return f"vapid t={jwt.encode(claims, _private_key(secret), 'ES256')}, k={_public_key(secret)}"
