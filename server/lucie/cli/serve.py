"""`lucie serve` and its options."""

from pathlib import Path
from typing import Any

import click

from lucie.cli.parameters import store_options


class _Number(click.IntRange):
    name = "whole number"  # as click calls it in an error


@click.command(context_settings={"auto_envvar_prefix": "LUCIE", "show_default": True})
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets your network join.")
@click.option("--port", default=8000, type=_Number(0, 65535), metavar="N", help="0 takes a free one.")
@click.option("--domain", metavar="NAME[:PORT]", help="Serve https at this name, through Caddy.")
@click.option("--acme-directory", metavar="URL", help="A certificate authority other than Let's Encrypt.")
@store_options
@click.option(
    "--backups",
    metavar="DIR",
    help="Where daily backups go, or 'none'.  [default: backups in the data folder; none with --redis]",
)
@click.option("--workers", default=1, type=_Number(1, 256), metavar="N", help="Server processes.")
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="A site that may embed races, such as https://example.org, or * for any. Repeatable.",
)
@click.option(
    "--notify-origin",
    multiple=True,
    metavar="ORIGIN",
    help="Another chat or push service that clubs' news may be posted to. Repeatable.",
)
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy or tunnel.")
@click.option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="A proxy or network whose X-Forwarded headers count, or 'none'. Repeatable.  [default: loopback]",
)
@click.option(
    "--lan-address",
    metavar="ADDRESS",
    help="This computer's address on your network, for links, or 'none'.  [default: found by itself]",
)
@click.option("--timezone", default="UTC", metavar="ZONE", help="Where the daily turns at midnight.")
@click.option(
    "--daily-secret", metavar="TEXT", help="What daily seeds are made from.  [default: made and stored]"
)
@click.option("--keep-days", default=90, type=_Number(1, 36_500), metavar="N", help="How long results stay.")
@click.option(
    "--sites", type=click.Path(path_type=Path), metavar="FILE", help="Sites with their own readers and daily."
)
@click.option("--admin-key", metavar="TEXT", help="Opens /admin to whoever knows it.")
@click.option(
    "--blocked-words",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Words that no name may hold, one a line.",
)
@click.option(
    "--max-memory",
    type=_Number(8),
    metavar="MB",
    help="The most that the private Redis may take.  [default: half of the memory]",
)
@click.option("--allow-data-loss", is_flag=True, help="Use a Redis that evicts keys or keeps no log.")
@click.option("--no-limits", is_flag=True, help="Lift the rate limits, for benchmarks.")
@click.option("--moved-to", metavar="URL", help="Only send visitors on to this address, with their player.")
def serve(**options: Any) -> None:
    """Run the server.

    Every option is also an environment variable: --public-url is LUCIE_PUBLIC_URL, and so on.
    """
    from lucie.hosting import serving
    from lucie.hosting.options import Options

    serving.serve(Options(**options))
