"""Which store an operator's command is for: the one that it names, or else that of this machine's service."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from lucie.hosting import service, systemd


class Target(NamedTuple):
    redis: str | None
    data: Path | None
    backups: str | None
    is_service: bool = False

    @classmethod
    def of(cls, redis: str | None, data: Path | None) -> "Target":
        installed = systemd.installed_variables()
        its_data = Path(installed.get("LUCIE_DATA", systemd.DATA))
        if (
            not systemd.is_installed()
            or redis
            or (data and (data.resolve() != its_data.resolve() or os.geteuid()))
        ):
            return cls(redis, data, os.environ.get("LUCIE_BACKUPS"))
        if os.geteuid():
            raise click.ClickException(
                "This machine's data is the service's: use sudo, or give --data or --redis."
            )
        service.use_its_programs()
        return cls(installed.get("LUCIE_REDIS"), its_data, installed.get("LUCIE_BACKUPS"), is_service=True)

    @contextlib.contextmanager
    def opened(self, *, alone: bool = False) -> Iterator[None]:
        """With `alone`, the service is stopped meanwhile."""
        with contextlib.ExitStack() as stack:
            if self.is_service and alone:
                stack.enter_context(service.stopped())
            if self.is_service:
                stack.enter_context(service.as_its_user())
            yield
