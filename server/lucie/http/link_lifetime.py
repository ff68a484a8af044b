"""Whether a link will still work next week, and from somewhere else."""

from ipaddress import ip_address
from urllib.parse import urlsplit

_TEMPORARY = (
    *(".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal"),
    *(".trycloudflare.com", ".loca.lt", ".lhr.life", ".serveo.net", ".serveousercontent.com"),
    *(".free.pinggy.link", ".tunnelmole.net"),
)
"""Names on one network, and tunnels that give a new name at each start."""


def is_temporary(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_TEMPORARY)
