"""The options of `lucie serve`, and the checks that need neither a port nor a store."""

import re
from dataclasses import dataclass
from pathlib import Path

from lucie.hosting import proxies
from lucie.hosting.domain import Domain
from lucie.http.values import clean_address, clean_origin
from lucie.store.topology import MEMORY
from lucie.web import Settings


@dataclass(frozen=True)
class Options:
    """As typed. Each method raises `ValueError` for what cannot be used."""

    host: str
    port: int
    domain: str | None
    acme_directory: str | None
    redis: str | None
    data: Path | None
    backups: str | None
    workers: int
    allow_origin: tuple[str, ...]
    notify_origin: tuple[str, ...]
    public_url: str | None
    trusted_proxy: tuple[str, ...]
    lan_address: str | None
    timezone: str
    daily_secret: str | None
    keep_days: int
    sites: Path | None
    admin_key: str | None
    blocked_words: Path | None
    max_memory: int | None
    allow_data_loss: bool
    no_limits: bool
    moved_to: str | None

    @property
    def redis_url(self) -> str | None:
        return self.redis and self.redis.strip()

    def https(self) -> Domain | None:
        if self.acme_directory and not self.domain:
            raise ValueError("--acme-directory needs a --domain to get a certificate for.")
        domain = Domain.parse(self.domain, self.acme_directory) if self.domain else None
        if domain and self.port in domain.ports:
            raise ValueError(
                f"--domain takes port {self.port}. Leave out --port, which is the server's behind it."
            )
        return domain

    def new_address(self) -> str | None:
        address = clean_address(self.moved_to) if self.moved_to else None
        if address and address == self._public_url():
            raise ValueError(f"--moved-to takes the new server's address, and {address} is this one's.")
        return address

    def trusted_proxies(self, own_address: str) -> list[str]:
        """Caddy comes from the address that it connects to."""
        return proxies.trusted(self.trusted_proxy) + (
            proxies.trusted(["loopback", own_address]) if self.domain else []
        )

    def settings(self, lan_url: str | None = None) -> Settings:
        return Settings(
            redis=None if self.redis_url == MEMORY else self.redis_url,
            data=self.data,
            backups=self.backups,
            allow_origins=_listed(self.allow_origin),
            notify_origins=_listed(self.notify_origin),
            public_url=self._public_url(),
            lan_url=lan_url,
            limits=not self.no_limits,
            timezone=self.timezone,
            keep_days=self.keep_days,
            sites=self.sites,
            admin_key=self.admin_key,
            blocked_words=self.blocked_words,
            daily_secret=self.daily_secret and self.daily_secret.strip(),
        )

    def _public_url(self) -> str | None:
        domain = self.https()
        if not self.public_url:
            return domain.url if domain else None
        if domain and clean_origin(self.public_url) != domain.url:
            raise ValueError(f"--domain serves {domain.url}, so --public-url can only add a path to that.")
        return clean_address(self.public_url)


def _listed(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(re.findall(r"[^,\s]+", " ".join(values)))
