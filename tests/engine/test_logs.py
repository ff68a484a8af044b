import doctest
import random

import pytest

from lucie.engine import Game, IllegalMoveError, logs


@pytest.mark.parametrize("seed", range(30))
def test_a_log_is_read_as_the_game_played_it(seed):
    game, chance = Game(seed, undo=True), random.Random(seed)
    moves, boards = [], [game.board]
    while len(moves) < 400 and (legal := game.legal_moves()):
        moves.append(chance.choices(legal, [0.4 if move == "undo" else 1 for move in legal])[0])
        game.play(moves[-1])
        boards.append(game.board)

    pairs = logs.taken_back(moves)
    assert list(pairs) == [seq for seq, move in enumerate(moves) if move == "undo"]
    assert all(boards[undo + 1] == boards[undone] for undo, undone in pairs.items())
    assert Game(seed, moves=[moves[seq] for seq in logs.kept(moves)]).board == game.board


@pytest.mark.parametrize("before", [[], ["home AC", "redeal"], ["home AC", "merci 2C"]])
def test_an_undo_with_nothing_to_take_back_is_refused(before):
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        logs.taken_back([*before, "undo"])


def test_the_examples_run():
    assert doctest.testmod(logs) == (0, 2)
