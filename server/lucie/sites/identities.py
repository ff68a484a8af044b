"""The JWT by which a site vouches for a reader."""

import hmac
import time
from typing import Any

import jwt

from lucie.players.names import shortened_name
from lucie_protocol import RefusedError

MAX_SUB = 255
LEEWAY = 60
"""By how many seconds a site's clock may be ahead."""
_LATEST_SECOND = 10**11
"""The year 5138 in seconds, and 1973 in milliseconds."""
_MOODS = ("Bold", "Brave", "Calm", "Clever", "Gentle", "Happy", "Lucky", "Merry", "Quick", "Sunny")
_ANIMALS = ("Falcon", "Fox", "Heron", "Koala", "Lynx", "Otter", "Owl", "Panda", "Robin", "Zebra")


def read(identity: str, site: str, secret: str) -> tuple[str, str | None]:
    """The `sub`, and the name unless it is empty."""
    # PyJWT checks the signature. Its own checks of the claims refuse too much, and name no cause.
    unchecked = dict.fromkeys((f"verify_{one}" for one in ("exp", "nbf", "iat", "aud", "sub", "jti")), False)
    options: Any = {"require": ["sub", "exp", "aud"], **unchecked}
    try:
        claims = jwt.decode(identity.strip(), secret, ["HS256"], options)
    except (jwt.PyJWTError, RecursionError, OverflowError, TypeError, ValueError) as problem:
        raise refused(f"{str(problem)[:100].rstrip('.')}.") from None
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    if site not in [str(one).strip().lower() for one in audiences]:
        raise refused(f"aud must be the site's key, {site}.")
    if _seconds(claims, "exp") <= time.time():
        raise refused("It has expired.", "identity_expired")
    if _seconds(claims, "nbf") > time.time() + LEEWAY:
        raise refused(f"nbf is over {LEEWAY} seconds ahead. Check the clocks of both servers.")
    return _sub(claims["sub"]), _name(claims)


def made_up_name(site: str, sub: str, secret: str) -> str:
    """The same at each sign-in. The secret keeps others from working out the `sub`."""
    mood, animal, number, *_ = hmac.digest(secret.encode(), f"lucie/name/{site}/{sub}".encode(), "sha256")
    return f"{_MOODS[mood % len(_MOODS)]} {_ANIMALS[animal % len(_ANIMALS)]} {100 + number}"


def refused(why: str, reason: str = "bad_identity") -> RefusedError:
    return RefusedError("bad_token", f"This identity is refused. {why}", reason)


def _seconds(claims: dict[str, Any], name: str) -> int:
    try:
        seconds = int(claims.get(name, 0))
    except (OverflowError, TypeError, ValueError):
        raise refused(f"{name} must be a number of seconds since 1970.") from None
    if seconds > _LATEST_SECOND:
        raise refused(f"{name} seems to be in milliseconds. It must be in seconds since 1970.")
    return seconds


def _sub(given: object) -> str:
    sub = str(given) if type(given) is int else given
    if not (isinstance(sub, str) and 0 < len(sub) <= MAX_SUB and sub.isprintable()):
        raise refused(f"sub must be a whole number, or 1 to {MAX_SUB} printable characters.")
    return sub


def _name(claims: dict[str, Any]) -> str | None:
    if "name" not in claims or not isinstance(claims["name"], str | None):
        raise refused("name must be text, which may be empty.")
    try:
        return shortened_name(claims["name"] or "")
    except RefusedError as refusal:
        if refusal.reason == "name_empty":
            return None
        raise refused(f"Its {refusal.message}") from None
