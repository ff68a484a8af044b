"""What an operator can set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from lucie.http.context import is_this_computer
from lucie.http.values import clean_address, clean_origin, clean_zone, read_text
from lucie.players.words import read_words
from lucie.sites.file import read_sites
from lucie.sites.model import Site
from lucie.store.folder import Folder
from lucie.store.settings import KEEP_DAYS, MAX_KEEP_DAYS
from lucie.store.topology import MEMORY

SHORTEST_ADMIN_KEY = 16


@dataclass(frozen=True)
class Settings:
    """Values are put in their clean form. A bad one raises `ValueError`."""

    redis: str | None = None
    """A Redis URL. Without one, the store is in the process, saved in `data`. `memory://` keeps nothing."""
    data: Path | str | None = field(default=None, kw_only=True)
    """The data folder. By default, the user's."""
    allow_data_loss: bool = field(default=False, kw_only=True)
    """Use a Redis that evicts keys, or that has neither an append-only file nor a replica."""
    backups: Path | str | None = field(default=None, kw_only=True)
    """The folder for automatic backups, or `none`. By default they are in `data`, and off with `redis`."""
    allow_origins: tuple[str, ...] = ()
    """Other sites whose pages may use this server, or `*` for all."""
    notify_origins: tuple[str, ...] = field(default=(), kw_only=True)
    """Other chats and push services that the server may post to."""
    public_url: str | None = None
    """The address in links, where it is not the one that requests come to."""
    lan_url: str | None = None
    """The address in links when a request comes to a name that works only on this computer."""
    limits: bool = True
    timezone: str = "UTC"
    """Where the daily turns at midnight, as an IANA name."""
    daily_secret: str | None = field(default=None, repr=False)
    """What the daily seeds are made from. By default the server makes one and stores it."""
    keep_days: int = KEEP_DAYS
    """How long the results of races are kept."""
    sites: Path | str | Mapping[str, Any] | None = field(default=None, repr=False, hash=False)
    """The path of a sites file, or what `tomllib` would read from one."""
    admin_key: str | None = field(default=None, repr=False)
    """Opens `/admin` and its routes."""
    blocked_words: Path | str | Sequence[str] | None = field(default=None, repr=False)
    """The path of a list of words, or its lines."""

    def __post_init__(self) -> None:
        if self.redis == MEMORY and self.data:
            raise ValueError(f"redis={MEMORY!r} keeps nothing. To keep the data in a folder, leave it out.")
        if self.redis == MEMORY and self.backup_folder:
            raise ValueError(f"redis={MEMORY!r} keeps nothing, so it has no backups.")
        if not 1 <= self.keep_days <= MAX_KEEP_DAYS:
            raise ValueError(f"keep_days must be from 1 to {MAX_KEEP_DAYS}, not {self.keep_days}.")
        object.__setattr__(self, "allow_origins", tuple(map(clean_origin, self.allow_origins)))
        object.__setattr__(self, "notify_origins", tuple(map(_notify_origin, self.notify_origins)))
        for name in ("public_url", "lan_url"):
            if url := getattr(self, name):
                object.__setattr__(self, name, clean_address(url))
        object.__setattr__(self, "timezone", clean_zone(self.timezone))
        object.__setattr__(self, "sites", read_sites(self.sites, self.zone))
        if isinstance(self.blocked_words, str | Path):
            object.__setattr__(self, "blocked_words", tuple(read_text(Path(self.blocked_words)).splitlines()))
        read_words(self.all_blocked_words)  # A line that cannot be used is refused before anything starts.
        object.__setattr__(self, "admin_key", (self.admin_key or "").strip() or None)
        if self.admin_key and not (self.admin_key.isascii() and self.admin_key.isprintable()):
            raise ValueError("The admin key travels in a header, so it can have only ASCII characters.")
        if self.admin_key and len(self.admin_key) < SHORTEST_ADMIN_KEY:
            raise ValueError(
                f"The admin key needs at least {SHORTEST_ADMIN_KEY} characters. "
                "Make one with `openssl rand -base64 24`."
            )

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def backup_folder(self) -> Path | None:
        if not (given := str(self.backups or "").strip()):
            return None if self.redis else Folder(self.data).path / "backups"
        return None if given.lower() == "none" else Path(given).expanduser().absolute()

    @property
    def all_sites(self) -> list[Site]:
        assert isinstance(self.sites, dict)
        return list(self.sites.values())

    @property
    def all_blocked_words(self) -> Sequence[str]:
        assert not isinstance(self.blocked_words, Path)
        return self.blocked_words or ()

    @property
    def embedding_origins(self) -> tuple[str, ...]:
        return (*self.allow_origins, *(origin for site in self.all_sites for origin in site.origins))


def _notify_origin(text: str) -> str:
    parts = urlsplit(origin := clean_origin(text))
    if parts.scheme != "https" and not is_this_computer(parts.hostname or ""):
        raise ValueError(f"{text!r} cannot be notified: it must be https, or http on this computer.")
    return origin
