"""One site, as the operator has set it up."""

from dataclasses import dataclass, field

from lucie.rounds.schedule import Schedule


@dataclass(frozen=True)
class Site:
    key: str
    origins: tuple[str, ...]
    schedule: Schedule
    page_url: str | None = None
    login_url: str | None = None
    signed_only: bool = False
    secret: str | None = field(default=None, repr=False)
    webhook: str | None = field(default=None, repr=False)
    """An address, which may itself hold a secret."""
    webhook_secret: str | None = field(default=None, repr=False)
