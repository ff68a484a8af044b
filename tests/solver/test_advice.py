"""Hints and reviews."""

from random import Random

import pytest

from lucie.engine import Game
from lucie.engine.cards import TARGET
from lucie.solver import best_outcomes, best_play, hint, is_fair, review

FAIR = [seed for seed in range(40) if is_fair(seed)]


def careless(seed):
    game, random, moves = Game(seed), Random(seed), []
    while legal := game.board.card_moves() or game.legal_moves():
        game.play(move := random.choice(legal))
        moves.append(move)
    return moves


@pytest.mark.parametrize("seed", FAIR[:8])
def test_following_hints_wins_a_fair_deal(seed):
    game, moves = Game(seed), []
    while not game.won:
        moves.append(hint(seed, "merci", moves).move)
        game.play(moves[-1])


def test_best_play_has_no_mistakes():
    assert [review(seed, "merci", best_play(seed).moves).mistakes for seed in range(15)] == [[]] * 15


def is_lost(seed, moves):
    return hint(seed, "merci", moves).reason == "lost"


def test_the_move_that_loses_the_best_outcomes_is_a_mistake_and_its_line_can_be_played():
    layouts = set()
    for seed in FAIR[:8]:
        moves = careless(seed)
        mistakes = {mistake.seq: mistake for mistake in review(seed, "merci", moves).mistakes}
        for seq, move in enumerate(moves):
            before = moves[:seq]
            if mistake := mistakes.get(seq):
                assert Game(seed, moves=before + mistake.line.moves).board.home == mistake.line.home
                assert mistake.move != mistake.better == mistake.line.moves[0]
            if (
                move.startswith(("build", "merci"))
                and not is_lost(seed, before)
                and is_lost(seed, [*before, move])
            ):
                layouts.add(mistakes[seq].layout)
    assert layouts == {1, 2, 3}


def test_a_mistake_is_put_in_plain_words_with_its_cost():
    seed, mistake = next(
        (seed, mistake)
        for seed in FAIR
        for mistake in review(seed, "merci", careless(seed)).mistakes
        if mistake.layout == 1 and mistake.cost > 1
    )
    upto = careless(seed)[: mistake.seq + 1]
    most = [max(map(sum, best_outcomes(Game(seed, moves=moves).board))) for moves in ([], upto)]
    assert mistake.message.endswith(f": {most[0] - most[1]} cards fewer in this layout.")
    assert mistake.buried in Game(seed, moves=upto).board.fan_of(mistake.move[-2:])


def test_the_better_move_is_the_card_that_was_covered_when_that_can_move():
    pairs = [
        (mistake.better, first)
        for seed in range(30)
        for moves in [careless(seed)]
        for mistake in review(seed, "merci", moves).mistakes
        if (first := f"build {TARGET.get(mistake.move[-2:])}")
        in Game(seed, moves=moves[: mistake.seq]).legal_moves()
        and hint(seed, "merci", [*moves[: mistake.seq], first]).reason != "lost"
        and mistake.layout < 3
    ]
    assert len(pairs) > 3
    assert all(better == first for better, first in pairs)


def test_a_hint_says_how_far_to_undo_and_undoing_that_far_helps():
    checked = 0
    for seed in FAIR:
        moves = careless(seed)
        moves = moves[: moves.index("redeal")] if "redeal" in moves else moves[:-1]
        if (advice := hint(seed, "merci", moves)).reason == "lost":
            assert hint(seed, "merci", moves + ["undo"] * advice.undo).move
            assert hint(seed, "merci", moves + ["undo"] * (advice.undo - 1)).reason == "lost"
            checked += 1
    assert checked > 2
