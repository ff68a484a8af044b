"""A review finds every move that costs cards, and all that it says of one is true.

The judge is a plain search with its own rules. It shares no code with the solver or the engine.
"""

from functools import cache
from itertools import pairwise
from random import Random

from lucie.engine import Game, show
from lucie.solver import analyse, best_play, review
from lucie.solver.reviews import MAX_UNDONE

RANKS = "A23456789TJQK"
ABOVE = {low + suit: high + suit for low, high in pairwise(RANKS) for suit in "CDHS"}
BELOW = {high: low for low, high in ABOVE.items()}


def table(fans):
    return frozenset(filter(None, fans))


def steps(fans, merci):
    """The positions one move away. A card goes home when it can, and a lone card is never built."""
    left = {card for fan in fans for card in fan}
    tops = {fan[-1]: fan for fan in fans}
    for card, fan in tops.items():
        if BELOW.get(card) not in left:
            return [(table(fans - {fan} | {fan[:-1]}), merci)]
    builds = [
        (table(fans - {fan, onto} | {fan[:-1], (*onto, card)}), merci)
        for card, fan in tops.items()
        if len(fan) > 1 and (onto := tops.get(ABOVE.get(card)))
    ]
    pulls = [
        (fans - {fan} | {(*fan[:at], *fan[at + 1 :], fan[at])}, False)
        for fan in fans
        for at in range(len(fan) - 1)
        if merci
    ]
    return builds + pulls


@cache
def most(fans, merci):
    """The most cards that can be home when the layout ends."""
    best = 52 - sum(map(len, fans))
    for step in steps(fans, merci):
        if (best := max(best, most(*step))) == 52:
            break
    return best


def can_uncover(card, start):
    """Whether some play brings a card to the top of a fan."""
    seen, waiting = {start}, [start]
    while waiting:
        fans, merci = waiting.pop()
        if any(fan[-1] == card for fan in fans):
            return True
        waiting += (new := [step for step in steps(fans, merci) if step not in seen])
        seen.update(new)
    return False


def position(board, rules="merci"):
    return table(board.fans), rules == "merci" and board.layout == 3 and not board.merci_used


def under(board, card):
    fan = next(fan for fan in board.fans if card in fan)
    return fan[: fan.index(card)]


def careless(seed, rules, opening=()):
    """A game by chance after its opening, with undos and a merci at any time: its moves and its boards."""
    game, random = Game(seed, rules, undo=True), Random(seed)
    moves, boards = [], [game.board]
    while legal := [move for move in game.legal_moves() if move != "undo"]:
        choices = legal if random.random() < 0.2 else game.board.card_moves() or legal
        move = "undo" if game.undos and random.random() < 0.1 else random.choice(choices)
        moves.append(opening[len(moves)] if len(moves) < len(opening) else move)
        game.play(moves[-1])
        boards.append(game.board)
    return seed, rules, moves, boards, len(opening)


@cache
def games():
    """Whole games without a merci, and last layouts with one. Among more cards it slows the plain search."""
    found = [careless(seed, "classic") for seed in range(51, 81)]
    for seed in range(250):
        best = best_play(seed)
        if len(best.redeals) == 2 and best.redeals[1].home >= 30:
            last = len(best.moves) - best.moves[::-1].index("redeal")
            found.append(careless(seed, "merci", best.moves[:last]))
    return found


def test_a_review_marks_exactly_the_moves_that_cost_cards():
    repeated = 0
    for seed, rules, moves, boards, opening in games():
        costs = {
            seq: most(*position(boards[seq], rules)) - most(*position(boards[seq + 1], rules))
            for seq, move in enumerate(moves)
            if seq >= opening and move not in ("undo", "redeal")
        }
        found = review(seed, rules, moves)
        assert found.complete
        marked = [(mistake.seq, mistake.cost) for mistake in found.mistakes]
        assert marked == [(seq, cost) for seq, cost in costs.items() if cost], seed
        repeated += len(marked) - len({mistake.layout for mistake in found.mistakes})
    assert repeated > 30


def test_all_that_is_said_of_a_mistake_is_true():
    kinds = set()
    for seed, rules, moves, boards, _ in games():
        found = analyse(seed, rules, moves)
        for mistake in found.mistakes + found.slips:
            before, after = boards[mistake.seq : mistake.seq + 2]
            could = most(*position(before, rules))
            assert mistake.lost_win == (mistake.layout == 3 and could == 52)
            assert (mistake in found.slips) == (mistake.layout == 3 and could < 52)
            price = "could no longer be won" if mistake.lost_win else f": {mistake.cost} card"
            assert price in mistake.message
            assert ("taken back" in mistake.message) == is_taken_back(mistake.seq, moves)

            line = mistake.line.moves
            assert mistake.better == line[0] != mistake.move
            assert Game(seed, rules, board=before, moves=line).home == mistake.line.home
            layout = line[: line.index("redeal")] if "redeal" in line else line
            assert Game(seed, rules, board=before, moves=layout).home == could

            assert ("buried" in mistake.message) == bool(mistake.buried)
            if mistake.buried:
                assert f"buried the {show(mistake.buried)}:" in mistake.message
                check_burial(mistake, before, after, rules)
            kinds.add((mistake.move[:5], bool(mistake.buried), mistake.lost_win))
    assert len(kinds) >= 6


def is_taken_back(seq, moves):
    depth = 0
    for move in moves[seq:]:
        depth += -1 if move == "undo" else 1
        if not depth or move.startswith(("redeal", "merci")):
            break
    return not depth


def check_burial(mistake, before, after, rules):
    card, buried = mistake.move[-2:], mistake.buried
    fans, merci = position(after, rules)
    assert buried in under(after, card)
    assert buried not in under(before, card)
    # The move made the difference: the card was in reach before it, and it matters.
    assert can_uncover(buried, (table(before.fans), merci))
    freed = table([(buried,), *(tuple(other for other in fan if other != buried) for fan in fans)])
    assert most(freed, merci) > most(fans, merci)


def tapped(seed, taps):
    """The moves of a game in which cards go home by themselves, and Redeal plays the builds that are left."""
    game, moves = Game(seed), []

    def play_all(kinds):
        while ready := [move for move in game.board.card_moves() if move.startswith(kinds)]:
            game.play(ready[0])
            moves.append(ready[0])

    for tap in taps.split():
        play_all(("home", "build") if tap == "redeal" else "home")
        moves.append(tap.replace("-", " ") if len(tap) > 2 else f"build {tap}")
        game.play(moves[-1])
    return moves


def test_a_small_mistake_does_not_hide_a_large_one_in_the_same_layout():
    taps = "2C 9D 8S 6C QD JD QS JH 4S 7S 3S redeal 6H 6C 3D JD TH JS 7D 9H TS QH redeal JC 9C JH QD 6H 9H JD"
    found = review(1009, "merci", tapped(1009, taps)).mistakes
    costs = [(one.move, one.cost) for one in found if one.layout == 1]
    assert costs == [("build 9D", 3), ("build 6C", 18), ("build JH", 2)]


def test_a_merci_does_not_bury_a_card_that_lay_under_a_king_already():
    best = best_play(1005).moves
    moves = best[: next(seq for seq, move in enumerate(best) if move.startswith("merci"))]
    assert Game(1005, moves=moves).board.fan_of("2D") == ("2D", "7D", "KH")
    (mistake,) = review(1005, "merci", [*moves, "merci 2D"]).mistakes
    assert mistake.message == "The merci on 2♦ was the wrong choice: the game could no longer be won."


def test_moves_that_were_taken_back_are_bounded_and_hide_no_mistake_that_counts():
    moves = [*best_play(4).moves[:4], *["build TD", "undo"] * 400, "build TD"]
    found = review(4, "merci", moves)
    assert (len(found.mistakes), found.complete) == (MAX_UNDONE + 1, False)
    assert found.mistakes[-1].seq == len(moves) - 1
