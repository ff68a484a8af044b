"""Stand-ins on loopback for a push service and a chat. They share no code with the server."""

import base64
import contextlib
import json
import secrets
from collections import defaultdict
from typing import NamedTuple

import jwt
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from starlette.requests import Request
from starlette.responses import Response

from tests.serving import serving


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Post(NamedTuple):
    headers: dict
    body: bytes


class Services(contextlib.AsyncExitStack):
    """Each path answers with its `answers` in turn, and then with 201. An answer may be an async function."""

    async def __aenter__(self):
        self.posts, self.answers = defaultdict(list), defaultdict(list)
        config = await self.enter_async_context(serving(self._serve, lifespan="off", interface="asgi3"))
        self.origin = f"http://127.0.0.1:{config.port}"
        return self

    async def _serve(self, scope, receive, send):
        request, path = Request(scope, receive), scope["path"]
        self.posts[path].append(Post(dict(request.headers), await request.body()))
        answer = self.answers[path].pop(0) if self.answers[path] else 201
        answer = await answer() if callable(answer) else answer
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        await Response(status_code=status, headers=headers)(scope, receive, send)


class Receiver:
    def __init__(self, services):
        self.origin, path = services.origin, f"/secret-{secrets.token_hex(8)}"
        self.url, self.posts, self.answers = self.origin + path, services.posts[path], services.answers[path]

    def news(self):
        """What has come since this was last asked."""
        found, self.posts[:] = [self.read(post) for post in self.posts], []
        return found


class Chat(Receiver):
    def read(self, post):
        assert post.headers["content-type"] == "application/json"
        ((field, text),) = json.loads(post.body).items()
        assert field == "text"
        return text


class Phone(Receiver):
    """A browser's subscription. It checks the sender as in RFC 8292, and decrypts as in RFC 8291."""

    def __init__(self, services, server_key, lang="en", timezone="Europe/Paris"):
        super().__init__(services)
        self._server_key, self._auth = server_key, secrets.token_bytes(16)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": self.url, "keys": keys, "lang": lang, "timezone": timezone}

    def bodies(self):
        return [message["body"].replace("\u00a0", " ") for message in self.news()]

    def read(self, post):
        token, key = post.headers["authorization"].removeprefix("vapid t=").split(", k=")
        claims = jwt.decode(
            token, point(base64.urlsafe_b64decode(f"{key}=")), ["ES256"], audience=self.origin
        )
        assert (key, claims["sub"][:8]) == (self._server_key, "https://")
        assert (post.headers["content-encoding"], int(post.headers["ttl"]) >= 0) == ("aes128gcm", True)
        assert len(post.body) <= 4096
        salt, sender, sealed = post.body[:16], post.body[21:86], post.body[86:]
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(hashes.SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(
            shared
        )
        key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        message = json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))
        assert list(message) == ["title", "body", "url", "stop"]
        return message
