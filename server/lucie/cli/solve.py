"""`lucie solve`: best play for a seed, or for one layout from a file."""

import json
import re
import shutil
import textwrap
from typing import BinaryIO

import click

from lucie import engine, solver
from lucie.cli.display import in_colour, show_board
from lucie.cli.parameters import SEED, game_option, json_option, rules_option
from lucie.engine.text import MAX_BOARD_BYTES


@click.command()
@click.argument("seed", type=SEED, required=False)
@click.option("--board", type=click.File("rb"), metavar="FILE", help="Solve one layout. - is standard input.")
@rules_option
@game_option
@json_option
def solve(
    seed: str | None, board: BinaryIO | None, rules: engine.Rules, game: engine.GameName, as_json: bool
) -> None:
    """Show best play for a seed, and whether it is fair.

    With --board, show the most that can go home from one layout, without redeal or merci.
    """
    if board and seed is None:
        _solve_board(board, as_json)
    elif seed and board is None:
        _solve_seed(seed, rules, game, as_json)
    else:
        raise click.UsageError("Give either a SEED or --board FILE.")


def _solve_seed(seed: str, rules: engine.Rules, game: engine.GameName, as_json: bool) -> None:
    try:
        judgement, line = solver.judge(seed, rules, game), solver.best_play(seed, rules, game=game)
    except solver.TooHardError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        judged = {"fair": judgement.fair, "difficulty": judgement.grade}
        click.echo(json.dumps(judged | {"home": line.home, "moves": line.moves}))
        return
    layouts = " ".join(move + "," for move in line.moves).split("redeal,")
    for board, moves in zip([engine.first_layout(seed, game), *line.redeals], layouts, strict=True):
        click.secho(f"Layout {board.layout}", bold=True)
        _show_play(board, moves.strip(" ,"))
    verdict = f"fair and {judgement.grade}" if judgement.fair else "not fair"
    click.echo(f"Best play brings {line.home} of 52 cards home. Under {rules} rules the deal is {verdict}.")


def _solve_board(file: BinaryIO, as_json: bool) -> None:
    try:
        board = engine.parse_board(file.read(MAX_BOARD_BYTES + 1))
    except engine.MalformedError as error:
        raise click.ClickException(str(error)) from None
    solution = solver.solve(board)
    if as_json:
        click.echo(json.dumps(solution._asdict()))
    else:
        _show_play(board, ", ".join(solution.moves))
        click.echo(f"{solution.home} of 52 cards go home.")
    if not solution.exact:
        click.echo("The search stopped at its bound, so better play may exist.", err=True)


def _show_play(board: engine.Board, moves: str) -> None:
    show_board(board)
    whole_moves = re.sub("(?<!,) ", "_", moves or "No card can move.")
    lines = textwrap.fill(whole_moves, min(100, shutil.get_terminal_size().columns)).replace("_", " ")
    click.echo(f"\n{in_colour(lines)}\n")
