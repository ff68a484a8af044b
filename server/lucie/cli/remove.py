"""`lucie remove`: what `/admin` does about a player, a run or a name, from the command line."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from lucie.cli.parameters import store_options
from lucie.dates import clean_date

if TYPE_CHECKING:
    from lucie.moderation import Moderation
    from lucie.store import Store

T = TypeVar("T")


@click.group()
def remove() -> None:
    """Take an entry, a name or a player off the leaderboards.

    PLAYER is an id, as `lucie remove find` gives it. A server with a Redis may be running.
    """


def _do(
    redis: str | None, data: Path | None, job: Callable[["Moderation", str], Awaitable[T]], player: str = ""
) -> T:
    """The job is given the player's id in its clean form."""
    from lucie.cli.target import Target
    from lucie.hosting import stores
    from lucie.players import clean_id
    from lucie.web.features import Features
    from lucie_protocol import RefusedError

    async def work(store: "Store") -> T:
        try:
            return await job(Features(store).moderation, clean_id(player))
        except RefusedError as refusal:
            if refusal.reason != "unknown_player":
                raise
            raise click.ClickException(f"{refusal.message} `lucie remove find NAME` gives ids.") from None

    target = Target.of(redis, data)
    with target.opened():
        return stores.work_on(target.redis, target.data, work, backups_option=target.backups)


@remove.command()
@click.argument("text", default="")
@click.option("--barred", is_flag=True, help="Only barred players. TEXT can then be left out.")
@click.option("--titles", is_flag=True, help="Clubs, races and rounds instead. TEXT may be a code or a link.")
@store_options
def find(text: str, barred: bool, titles: bool, redis: str | None, data: Path | None) -> None:
    """List the players whose name holds TEXT. This removes nothing."""
    if titles:
        named = _do(redis, data, lambda tools, _: tools.find_titles(text))
        lines, more = [f"{one.kind:5}  {one.id}  {one.name or ''}" for one in named.found], named.more
    else:
        found = _do(redis, data, lambda tools, _: tools.find(text, only_barred=barred))
        lines = [
            f"{one.id}  {one.played:>5} played  {'barred' * one.barred:6}  {one.name}"
            for one in found.players
        ]
        more = found.more
    click.echo("\n".join(lines) or ("Nobody is barred." if barred and not text else "No name holds that."))
    if more:
        click.echo("There are more. Give more of the name.")


@remove.command()
@click.argument("date")
@click.argument("player")
@click.option("--site", metavar="KEY", help="The site whose daily it is.")
@store_options
def entry(date: str, player: str, site: str | None, redis: str | None, data: Path | None) -> None:
    """Remove a player's result on DATE (YYYY-MM-DD) for good."""
    key = site and site.strip().lower()
    _do(redis, data, lambda tools, who: tools.judge_entry(clean_date(date), key, who, "removed"), player)
    click.echo("The entry is removed.")


@remove.command()
@click.argument("player")
@store_options
def name(player: str, redis: str | None, data: Path | None) -> None:
    """Rename a player to Anonymous, wherever their name shows."""
    _do(redis, data, lambda tools, who: tools.erase_name(who), player)
    click.echo("The name is removed.")


@remove.command()
@click.argument("kind", type=click.Choice(["club", "race", "round"], case_sensitive=False))
@click.argument("id_", metavar="ID")
@store_options
def title(kind: str, id_: str, redis: str | None, data: Path | None) -> None:
    """Erase a club's name, or a race's or a round's title. `lucie remove find --titles` gives the ID."""
    _do(redis, data, lambda tools, _: tools.erase_title(kind, id_))
    click.echo("The name is removed.")


@remove.command()
@click.argument("player")
@click.option("--undo", is_flag=True, help="Lift the bar. The name and the runs stay removed.")
@store_options
def player(player: str, undo: bool, redis: str | None, data: Path | None) -> None:
    """Bar a player: remove their name, their runs and their places, and refuse their token."""
    _do(redis, data, lambda tools, who: tools.bar(who, undo=undo), player)
    click.echo("The bar is lifted." if undo else "The player is barred.")


@remove.command()
@click.argument("race")
@click.argument("player")
@click.option("--undo", is_flag=True, help="Clear the run, also of a mark for its speed.")
@store_options
def run(race: str, player: str, undo: bool, redis: str | None, data: Path | None) -> None:
    """Mark a player's run in RACE (its code) as suspect."""
    _do(redis, data, lambda tools, who: tools.judge_run(race, who, "counts" if undo else "suspect"), player)
    click.echo("The run is cleared." if undo else "The run is marked.")
