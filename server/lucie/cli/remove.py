"""`lucie remove`: what `/admin` does about a player or a run, from the command line."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from lucie.cli.parameters import store_options

if TYPE_CHECKING:
    from lucie.store.store import Store

T = TypeVar("T")


@click.group()
def remove() -> None:
    """Take an entry, a name or a player off the leaderboards.

    PLAYER is an id, as `lucie remove find` gives it. A server with a Redis may be running.
    """


def _do(redis: str | None, data: Path | None, job: Callable[["Store"], Awaitable[T]]) -> T:
    from lucie.hosting import stores

    try:
        return stores.work_on(redis, data, job)
    except click.ClickException as error:
        if error.message.startswith("No player has"):
            raise click.ClickException(f"{error.message} `lucie remove find NAME` gives ids.") from None
        raise


@remove.command()
@click.argument("text")
@store_options
def find(text: str, redis: str | None, data: Path | None) -> None:
    """List the players whose name holds TEXT. This removes nothing."""
    from lucie.moderation import moderation

    found = _do(redis, data, lambda store: moderation.find(store, text))
    for one in found.players:
        click.echo(f"{one.id}  {one.played:>5} played  {'barred' * one.barred:6}  {one.name}")
    if found.more or not found.players:
        click.echo("There are more. Give more of the name." if found.more else "No name holds that.")


@remove.command()
@click.argument("date")
@click.argument("player")
@click.option("--site", metavar="KEY", help="The site whose daily it is.")
@store_options
def entry(date: str, player: str, site: str | None, redis: str | None, data: Path | None) -> None:
    """Remove a player's result on DATE (YYYY-MM-DD) for good."""
    from lucie.moderation import moderation
    from lucie.races.model.inputs import clean_date, clean_id

    key = site and site.strip().lower()
    _do(redis, data, lambda store: moderation.remove_entry(store, clean_date(date), clean_id(player), key))
    click.echo("The entry is removed.")


@remove.command()
@click.argument("player")
@store_options
def name(player: str, redis: str | None, data: Path | None) -> None:
    """Rename a player to Anonymous, in every leaderboard, result, series and club."""
    from lucie.moderation import moderation
    from lucie.races.model.inputs import clean_id

    _do(redis, data, lambda store: moderation.erase_name(store, clean_id(player)))
    click.echo("The name is removed.")


@remove.command()
@click.argument("player")
@click.option("--undo", is_flag=True, help="Lift the bar. The name and the entries stay removed.")
@store_options
def player(player: str, undo: bool, redis: str | None, data: Path | None) -> None:
    """Bar a player: remove their name and their entries, and refuse their token."""
    from lucie.moderation import moderation
    from lucie.races.model.inputs import clean_id

    _do(redis, data, lambda store: (moderation.unbar if undo else moderation.bar)(store, clean_id(player)))
    click.echo("The bar is lifted." if undo else "The player is barred.")


@remove.command()
@click.argument("race")
@click.argument("player")
@click.option("--undo", is_flag=True, help="Clear the run, also of a mark for its speed.")
@store_options
def run(race: str, player: str, undo: bool, redis: str | None, data: Path | None) -> None:
    """Mark a player's run in RACE (its code) as suspect."""
    from lucie.moderation import moderation
    from lucie.races.model.inputs import clean_id

    _do(redis, data, lambda store: moderation.mark_run(store, race, clean_id(player), not undo))
    click.echo("The run is cleared." if undo else "The run is marked.")
