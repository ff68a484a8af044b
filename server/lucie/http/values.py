"""Web addresses, time zones and files, as an operator gives them. A bad one raises `ValueError`."""

import re
from functools import cache
from ipaddress import IPv6Address
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import available_timezones

import idna
import webencodings

MAX_FILE_BYTES = 1_000_000
DEFAULT_PORTS = {"http": 80, "https": 443}

_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes.")
        return str(webencodings.decode(data, "utf-8", "strict")[0])
    except OSError as problem:
        raise ValueError(f"{path} cannot be read: {problem.strerror}.") from None
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def clean_zone(text: str) -> str:
    if name := _zones().get("_".join(text.lower().split())):
        return name
    raise ValueError(f"{text[:60]!r} is not a time zone such as Europe/Paris or UTC.")


def clean_origin(text: str) -> str:
    """An origin as browsers send it, from any address on that site."""
    if text.strip() in ("*", "null"):
        return text.strip()
    try:
        parts = urlsplit(text.strip())
        if parts.scheme in DEFAULT_PORTS and parts.port != 0:
            port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{_clean_host(parts)}{port}"
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a web address such as https://cards.example.")


def clean_address(text: str) -> str:
    """A server's address: an origin, and any path without its last slash."""
    if (origin := clean_origin(text)) in ("*", "null"):
        raise ValueError(f"{text!r} is not a web address such as https://cards.example.")
    return origin + urlsplit(text.strip()).path.rstrip("/")


def _clean_host(parts: SplitResult) -> str:
    if ":" in (parts.hostname or ""):
        return f"[{IPv6Address(parts.hostname).compressed}]"
    # `hostname` is in Python's lower case, which differs from a browser's for a Greek final sigma.
    typed = unquote(parts.netloc.rpartition("@")[2].partition(":")[0])
    # Python's own codec turns ß into ss, and `idna.encode` refuses the _ and the emoji that browsers accept.
    labels = idna.uts46_remap(typed, std3_rules=False).split(".")
    host = ".".join(
        label if label.isascii() else f"xn--{label.encode('punycode').decode()}" for label in labels
    )
    if not _HOST.fullmatch(host):
        raise ValueError(host)
    return host
