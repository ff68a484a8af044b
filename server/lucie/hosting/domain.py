"""`--domain`: the name at which the server has https."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from lucie.http.context import is_this_computer
from lucie.http.values import clean_origin

HTTP, HTTPS = 80, 443


@dataclass(frozen=True)
class Domain:
    name: str
    port: int
    acme_directory: str | None
    """An authority other than Let's Encrypt."""

    @classmethod
    def parse(cls, text: str, acme_directory: str | None) -> "Domain":
        """A pasted address works too. Raises `ValueError`."""
        problem = f"--domain takes a name such as cards.example or cards.example:8443, not {text!r}."
        address = text.strip().rpartition("://")[2].removesuffix("/")
        try:
            parts = urlsplit(clean_origin(f"https://{address}"))
        except ValueError:
            raise ValueError(problem) from None
        name = (parts.hostname or "").removesuffix(".")
        if _is_address(name) or parts.port == 0 or any(mark in address for mark in "/?#@*"):
            raise ValueError(problem)
        if acme_directory and urlsplit(acme_directory := acme_directory.strip()).scheme != "https":
            raise ValueError(f"--acme-directory takes an https address, not {acme_directory!r}.")
        domain = cls(name, parts.port or HTTPS, acme_directory or None)
        if "." not in name and domain.is_public:
            raise ValueError(problem)
        return domain

    @property
    def url(self) -> str:
        return f"https://{self.name}" + (f":{self.port}" if self.port != HTTPS else "")

    @property
    def ports(self) -> tuple[int, ...]:
        return (HTTP, HTTPS) if self.port == HTTPS else (self.port,)

    @property
    def is_local(self) -> bool:
        return is_this_computer(self.name)

    @property
    def is_public(self) -> bool:
        """Whether its certificate comes from Let's Encrypt, which every browser trusts."""
        return not (self.is_local or self.acme_directory)

    def dns_problem(self) -> str | None:
        try:
            if not self.is_local:
                socket.getaddrinfo(self.name, None)
        except OSError:
            return f"{self.name} does not resolve: give it a DNS A record with this machine's public address."
        return None


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
