"""What a review says about a game is true: luck, undos, unfinished games, and closed layouts."""

from functools import cache
from random import Random

import pytest
from msgspec import to_builtins

from lucie.engine import Game
from lucie.races import reviews as analysis
from lucie.solver import analyse, best_play
from tests.racing import MERCI_WIN, QUICK_WIN, STUCK


def show_review(found, last_layout):
    return to_builtins(analysis.show_review(found, last_layout))


@cache
def wander(seed):
    """A careless game with some undos, and its review. One in three is given up on the way."""
    game, random, moves = Game(seed, undo=True), Random(seed), []
    length = random.choice([random.randrange(60), 200, 200])
    while len(moves) < length and (legal := [move for move in game.legal_moves() if move != "undo"]):
        slip = game.undos and random.random() < 0.15
        moves.append("undo" if slip else random.choice(game.board.card_moves() or legal))
        game.play(moves[-1])
    return moves, analyse(seed, "merci", moves)


def lines(answer, moves):
    """Each line of an answer, with the moves that lead to its start."""
    yield [], answer["best"]
    for mistake in answer["mistakes"] + answer["slips"]:
        yield moves[: mistake["seq"]], mistake["line"]
    if answer["way_on"]:
        yield moves, answer["way_on"]


@pytest.mark.parametrize("closed", [False, True])
def test_a_line_ends_below_the_game_only_by_a_lucky_redeal_and_says_so(closed):
    lucky = 0
    for seed in range(150):
        moves, found = wander(seed)
        game = Game(seed, undo=True, moves=moves)
        answer = show_review(found, game.layout if closed else 3)
        assert answer["home"] == game.home
        for before, line in lines(answer, moves):
            assert Game(seed, undo=True, moves=before + line["moves"]).home == line["home"]
            assert line["lucky"] == (line["home"] < game.home), seed
            if line["lucky"]:
                lucky += 1
                assert line["redeals"] != answer["redeals"][before.count("redeal") :], seed
    assert lucky > 5


def test_a_closed_review_does_not_depend_on_the_layouts_that_were_not_reached():
    stopped = [seed for seed in range(150) if "redeal" not in wander(seed)[0]]
    assert len(stopped) > 5
    for seed in stopped:
        moves, found = wander(seed)
        other = found._replace(
            best=other_ending(found.best),
            way_on=other_ending(found.way_on),
            mistakes=[mistake._replace(line=other_ending(mistake.line)) for mistake in found.mistakes],
        )
        answer = show_review(found, 1)
        assert answer == show_review(other, 1)
        for _, line in lines(answer, moves):
            assert (line["redeals"], line["partial"]) == ([], line["home"] < 52)


def other_ending(line):
    """The line as it would be if its redeals brought no card home."""
    return line._replace(home=line.redeals[0].home) if line.redeals else line


def test_a_mistake_that_is_taken_back_is_marked_and_counts_if_it_is_made_again():
    opening = [*QUICK_WIN[:4], "build TD", "undo"]
    (mistake,) = show_review(analyse("4", "merci", opening + QUICK_WIN[4:]), 3)["mistakes"]
    assert (mistake["taken_back"], mistake["cost"]) == (True, 23)
    assert mistake["message"].endswith("The move was taken back.")
    again = show_review(analyse("4", "merci", [*opening, "build TD"]), 3)["mistakes"]
    assert [mistake["taken_back"] for mistake in again] == [True, False]


def test_a_game_that_stops_early_has_a_way_on_and_a_finished_one_has_none():
    for length in (0, 20, len(MERCI_WIN) - 1):
        way_on = show_review(analyse("12", "merci", MERCI_WIN[:length]), 3)["way_on"]
        assert Game("12", moves=MERCI_WIN[:length] + way_on["moves"]).won
    assert show_review(analyse("12", "merci", MERCI_WIN), 3)["way_on"] is None
    assert show_review(analyse("1", "classic", STUCK), 3)["way_on"] is None


def test_a_game_without_a_mistake_or_a_slip_gets_all_that_its_last_layout_holds():
    slipped = 0
    for seed in range(150):
        _, found = wander(seed)
        if len(found.redeals) == 2:
            faults = [
                one
                for one in (*found.mistakes, *found.slips)
                if one.layout == 3 and one.seq not in found.undone
            ]
            lost = best_play(seed, board=found.redeals[-1]).home - found.way_on.home
            assert bool(faults) == bool(lost), seed
            slipped += bool(found.slips)
    assert slipped > 5
