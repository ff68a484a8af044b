"""Boards on a terminal. Where output goes to a file, it is plain text."""

import re

import click

from lucie import engine


def in_colour(text: str) -> str:
    """Paint the red cards. click drops the colour where it cannot be shown."""
    return re.sub(r"\b[2-9ATJQK][DH]\b", lambda card: click.style(card[0], fg="red"), text)


def show_board(board: engine.Board) -> None:
    click.echo(in_colour(engine.format_board(board)))
