"""Arguments and options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from lucie import engine

Command = TypeVar("Command", bound=Callable[..., Any])


class _Seed(click.ParamType[str]):
    name = "seed"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return engine.normalise_seed(value)
        except engine.MalformedError as error:
            self.fail(str(error), param, ctx)


SEED = _Seed()

rules_option = click.option(
    "--rules",
    type=click.Choice(["merci", "classic"], case_sensitive=False),
    default="merci",
    show_default=True,
)
game_option = click.option(
    "--game", type=click.Choice(list(engine.GAMES), case_sensitive=False), default="lucie", show_default=True
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def store_options(command: Command) -> Command:
    """`--redis` and `--data`."""
    redis = click.option(
        "--redis", envvar="LUCIE_REDIS", metavar="URL", help="A Redis to use instead of a private one."
    )
    data = click.option(
        "--data",
        envvar="LUCIE_DATA",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Where Lucie keeps its data without --redis.  [default: your user data folder]",
    )
    return redis(data(command))
