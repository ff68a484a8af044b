"""The engine and the solver judge the positions that the client teaches with."""

import json

import pytest

from lucie.engine import SUITS, Board, Game, IllegalMoveError, format_board, parse_board
from lucie.solver import best_outcomes
from tests.processes import ROOT

SOURCE = (ROOT / "client/src/screens/learn/lessons.js").read_text()
LESSONS = {one["name"]: one for one in json.loads(SOURCE.partition("LESSONS = ")[2].rstrip(";\n"))}


def lay(written, layout):
    fans = tuple(tuple(fan.split()) for fan in written)
    left = [card[1] for fan in fans for card in fan]
    return Board(fans, tuple(13 - left.count(suit) for suit in SUITS), layout)


def begin(name, *moves):
    lesson = LESSONS[name]
    return Game(lesson.get("seed", "any"), board=lay(lesson["fans"], lesson["layout"]), moves=moves)


def best(game):
    """The solver's best line in this layout."""
    board = game.board
    outcomes = best_outcomes(board, merci=board.layout == 3 and not board.merci_used)
    return outcomes[max(outcomes, key=sum)]


def play_best(game):
    for move in best(game):
        game.play(move)
    return game.board.home


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_each_card_once_and_can_be_completed(name):
    game, lesson = begin(name), LESSONS[name]
    assert parse_board(format_board(game.board)).fans == game.board.fans
    if "redeal" in lesson:
        assert play_best(game) < lesson["goal"]
        game.play("redeal")
        assert game.board == lay(lesson["redeal"], 2)
    assert play_best(game) == lesson["goal"]


def test_a_two_goes_nowhere_before_its_own_ace():
    game = begin("home", "home AH")
    for move in (LESSONS["home"]["tempting"], "home 2S"):
        with pytest.raises(IllegalMoveError):
            game.play(move)


def test_a_king_cannot_fill_an_emptied_fan():
    game = begin("redeal", "home JD")
    assert () in game.board.fans
    with pytest.raises(IllegalMoveError):
        game.play(LESSONS["redeal"]["tempting"])


@pytest.mark.parametrize("name", ["build", "merci"])
def test_the_tempting_move_is_legal_and_loses(name):
    assert play_best(begin(name, LESSONS[name]["tempting"])) < LESSONS[name]["goal"]


def test_only_one_merci_wins():
    moves = begin("merci").legal_moves()
    assert [move for move in moves if play_best(begin("merci", move)) == 52] == ["merci TS"]
