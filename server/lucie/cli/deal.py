"""`lucie deal`: the first layout of a seed."""

import json

import click

from lucie import engine
from lucie.cli.display import show_board
from lucie.cli.parameters import SEED, game_option, json_option


@click.command()
@click.argument("seed", type=SEED)
@game_option
@json_option
def deal(seed: str, game: engine.GameName, as_json: bool) -> None:
    """Show the first layout of a seed.

    One fan to a line, bottom card first. SEED is any text of 1 to 64 characters.
    """
    board = engine.first_layout(seed, game)
    if as_json:
        click.echo(json.dumps({"seed": seed, "fans": board.fans}))
    else:
        show_board(board)
