"""`lucie serve`: check the options, take the port, find a store, and run until told to stop."""

import contextlib
import dataclasses
import re
from pathlib import Path

import click

from lucie.cli.parameters import store_options


class _Number(click.IntRange):
    name = "whole number"  # as click calls it in an error


def _listed(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(re.findall(r"[^,\s]+", " ".join(values)))


@click.command(context_settings={"auto_envvar_prefix": "LUCIE", "show_default": True})
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets your network join.")
@click.option("--port", default=8000, type=_Number(0, 65535), metavar="N", help="0 takes a free one.")
@store_options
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
def serve(
    host: str,
    port: int,
    redis: str | None,
    data: Path | None,
    workers: int,
    allow_origin: tuple[str, ...],
    notify_origin: tuple[str, ...],
    public_url: str | None,
    trusted_proxy: tuple[str, ...],
    lan_address: str | None,
    timezone: str,
    daily_secret: str | None,
    keep_days: int,
    sites: Path | None,
    admin_key: str | None,
    blocked_words: Path | None,
    max_memory: int | None,
    allow_data_loss: bool,
    no_limits: bool,
) -> None:
    """Run the server.

    Every option is also an environment variable: --public-url is LUCIE_PUBLIC_URL, and so on.
    """
    from lucie.hosting import addresses, banner, proxies, running, stores
    from lucie.web import Settings

    running.prepare_process()
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(addresses.listen(host, port))
        try:
            trusted = proxies.trusted(trusted_proxy)
            settings = Settings(
                allow_origins=_listed(allow_origin),
                notify_origins=_listed(notify_origin),
                public_url=public_url,
                lan_url=addresses.lan_url(listener, lan_address),
                limits=not no_limits,
                timezone=timezone,
                keep_days=keep_days,
                sites=sites,
                admin_key=admin_key,
                blocked_words=blocked_words,
                daily_secret=daily_secret and daily_secret.strip(),
            )
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        url = redis and redis.strip()
        store = stack.enter_context(stores.choose(url, data, workers, max_memory, allow_data_loss))
        # The store is checked. A worker that is replaced must start even while a replica is away.
        settings = dataclasses.replace(settings, redis=store.url, data=data, allow_data_loss=True)
        running.run(
            settings, listener, workers, trusted, lambda: banner.show(settings, listener, store, workers)
        )
