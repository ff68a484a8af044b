"""The `lucie` command. Each subcommand imports what is heavy only when it runs."""

from typing import Any

import click

from lucie.cli.backups import backup, restore
from lucie.cli.deal import deal
from lucie.cli.install import install
from lucie.cli.remove import remove
from lucie.cli.serve import serve
from lucie.cli.solve import solve
from lucie.cli.stats import stats


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.BadParameter as error:
            # Without a context click leaves out the usage text, which would bury the one line that matters.
            raise click.UsageError(error.format_message()) from None


@click.group(
    cls=_Commands,
    commands=[backup, deal, install, remove, restore, serve, solve, stats],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lucie-race", prog_name="lucie", message="%(prog)s %(version)s")
def main() -> None:
    """La Belle Lucie patience as a race."""
