"""The tactics that /rules states as certain, held to a search that assumes none of them."""

from random import Random

import pytest

from bench.tactics import after, kinds, wander, wins_with_a_late_merci
from lucie.engine import Board, deal, parse_board
from lucie.solver.search import can_win
from tests.solver import naive

pytestmark = pytest.mark.release


def moves_of_kind(kind, cards, wanted=40):
    random, found = Random(kind), []
    while len(found) < wanted:
        board = naive.random_board(random, cards)._replace(layout=3)
        found += [(board, move) for move in board.card_moves() if kind in kinds(board, move)]
    return found


def is_free(board, move, merci):
    return naive.best(after(board, move), merci) == naive.best(board, merci)


@pytest.mark.parametrize("kind", ["home", "home, emptying a fan", "build on a bottom card"])
@pytest.mark.parametrize(("merci", "cards"), [(False, 14), (True, 8)])
def test_a_move_called_safe_keeps_every_best_outcome(kind, merci, cards):
    assert all(is_free(board, move, merci) for board, move in moves_of_kind(kind, cards))


def test_building_on_a_king_is_safe_without_the_merci():
    assert all(is_free(board, move, False) for board, move in moves_of_kind("build on a king", 14))


def test_other_builds_can_cost_cards():
    assert not all(is_free(board, move, False) for board, move in moves_of_kind("any other build", 14))


def test_building_a_lone_card_is_never_the_only_way_to_a_best_outcome():
    for board, move in moves_of_kind("build, emptying a fan", 14):
        others = [after(board, other) for other in board.card_moves() if other != move]
        ends = {board.foundations}.union(*(naive.reachable(other, False) for other in others))
        assert naive.best(board, False) <= ends


def test_a_covered_card_stays_covered_until_its_turn_to_go_home():
    for seed in range(50):
        once_free, covered = set(), set()
        for board in wander(deal(seed), Random(seed)):
            assert all(map(board.is_next_home, covered & board.tops().keys()))
            covered |= once_free - board.tops().keys()
            once_free |= board.tops().keys()


def test_only_the_merci_frees_a_card_under_the_king_of_its_suit():
    board = Board((("JH", "KH"), ("QH",)), (13, 13, 10, 13))
    assert naive.best(board, False) == {board.foundations}
    assert naive.best(board, True) == {(13, 13, 13, 13)}


def test_keeping_the_merci_until_stuck_can_lose_a_won_game():
    board = parse_board("Foundations: C-K D-K H-6 S-K\n8H 7H TH\nJH KH QH\n9H")._replace(layout=3)
    assert board.card_moves() == ["build 9H"]
    assert can_win(after(board, "merci JH"))
    assert (13, 13, 13, 13) not in naive.reachable(after(board, "build 9H"), True)
    assert not wins_with_a_late_merci(board)
    assert wins_with_a_late_merci(Board((("JH", "KH"), ("QH",)), (13, 13, 10, 13), 3))
