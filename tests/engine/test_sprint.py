"""Sprint, held to an engine that is written here from the manual alone."""

import random
from hashlib import sha256

import pytest

from lucie import solver
from lucie.engine import Game, MalformedError
from lucie.races.model import views
from lucie_protocol import _board
from tests.racing import vectors

RANKS = "A23456789TJQK"


class Sprint:
    def __init__(self, seed, rules):
        cards = [rank + suit for rank in "6789TJQK" for suit in "SHDC"]
        cards.sort(key=lambda card: sha256(f"lucie/1/{seed}/3/{card}".encode()).hexdigest())
        self.fans, self.has_merci = [cards[at : at + 3] for at in range(0, 32, 3)], rules == "merci"

    def moves(self):
        """Each legal move, with the fan that its card goes to."""
        found, left = {}, [card for fan in self.fans for card in fan]
        for fan in filter(None, self.fans):
            rank, suit = RANKS.index(fan[-1][0]), fan[-1][1]
            if RANKS[rank - 1] + suit not in left:
                found[f"home {fan[-1]}"] = []
            for other in filter(None, self.fans):
                if (RANKS.index(other[-1][0]), other[-1][1]) == (rank + 1, suit):
                    found[f"build {fan[-1]}"] = other
            found |= {f"merci {card}": fan for card in fan[:-1] if self.has_merci}
        return found

    def play(self, move):
        target, (kind, card) = self.moves()[move], move.split()
        next(fan for fan in self.fans if card in fan).remove(card)
        target.append(card)
        self.has_merci &= kind != "merci"


@pytest.mark.parametrize("rules", ["merci", "classic"])
def test_both_engines_agree_on_every_move_of_random_games(rules):
    for seed in range(200):
        own, game, chance = Sprint(seed, rules), Game(seed, rules, game="sprint"), random.Random(seed)
        assert (game.home, len(game.board.fans)) == (20, 11)
        while moves := sorted(own.moves()):
            assert (sorted(game.legal_moves()), list(map(list, game.board.fans))) == (moves, own.fans)
            own.play(move := chance.choice(moves))
            game.play(move)
        assert (game.won, game.stuck) == (not any(own.fans), any(own.fans))


def test_perfect_play_wins_every_fair_sprint_and_no_other():
    grades = set()
    for seed in range(300):
        own, judged = Sprint(seed, "merci"), solver.judge(seed, game="sprint")
        for move in solver.best_play(seed, game="sprint").moves:
            own.play(move)
        assert (own.moves(), judged.fair) == ({}, not any(own.fans))
        grades.add(judged.grade)
    assert grades == {None, *solver.GRADES}


@pytest.mark.parametrize("vector", vectors("sprints"), ids=lambda vector: vector["what"])
def test_the_vectors_hold(vector):
    own = Sprint(vector["seed"], vector["rules"])
    assert own.fans == vector["layouts"][0]["fans"]
    for move, count in zip(vector["moves"], vector["legal_counts"], strict=True):
        assert len(own.moves()) == count
        own.play(move)
    assert own.fans == vector["end"]["fans"]


@pytest.mark.parametrize("name", ["lucie", "sprint"])
@pytest.mark.parametrize("rules", ["merci", "classic"])
def test_the_python_client_knows_the_same_legal_moves(name, rules):
    for seed in range(30):
        game, chance = Game(seed, rules, game=name, undo=seed % 2), random.Random(seed)
        for _ in range(150):
            moves = game.legal_moves()
            assert _board.legal_moves(views.wire_board(game.board, game.undos), rules) == moves
            if moves:
                game.play(chance.choice(moves))


def test_an_unknown_game_is_named():
    with pytest.raises(MalformedError, match="'lucie' or 'sprint', not 'dash'"):
        Game("1", game="dash")
