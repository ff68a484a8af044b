"""Where the server may post. Anyone can give an address, so only known services are reached."""

import re
from collections.abc import Collection

import httpx

from lucie_protocol import RefusedError

_CHATS = {
    "discord": re.compile(r"(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/\d+/[\w-]+/?"),
    "slack": re.compile(r"hooks\.slack\.com/services/\w+/\w+/\w+/?"),
}
_PUSH_SERVICES = re.compile(
    r"(?:fcm|android)\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|(?:[a-z0-9-]+\.)+(?:push\.apple\.com|notify\.windows\.com)"
)


class Addresses:
    def __init__(self, more_origins: Collection[str] = ()) -> None:
        self._more_origins = more_origins

    def chat_service(self, address: str) -> str:
        """`discord`, `slack` or `other`."""
        if url := _parsed(address):
            for service, pattern in _CHATS.items():
                if _is_https(url) and pattern.fullmatch(url.host + url.path):
                    return service
            if origin(url) in self._more_origins:
                return "other"
        message = (
            "url must be an incoming webhook of Discord or Slack. "
            "For another chat, the operator can add --notify-origin."
        )
        raise RefusedError("bad_message", message, "url_chat")

    def require_push_service(self, address: str) -> None:
        url = _parsed(address)
        if not url or not (
            origin(url) in self._more_origins or (_is_https(url) and _PUSH_SERVICES.fullmatch(url.host))
        ):
            message = (
                "endpoint is no push service that this server knows. The operator can add --notify-origin."
            )
            raise RefusedError("bad_message", message, "push_service")


def origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _parsed(address: str) -> httpx.URL | None:
    """By the library that will post to it, so that the two cannot read it differently."""
    try:
        url = httpx.URL(address)
        return url if url.host and not url.userinfo else None
    except (httpx.InvalidURL, UnicodeError):
        return None


def _is_https(url: httpx.URL) -> bool:
    return url.scheme == "https" and url.port in (None, 443)
