"""The puzzles that the browser deals, judged by the server's engine and solver."""

import json
import subprocess
from random import Random

import pytest

from lucie.engine import Board, Game
from lucie.solver.search import can_win
from tests.processes import ROOT, program

DEAL = """
import { readFileSync } from "node:fs";
import { dealPuzzle } from "./client/src/screens/puzzles/dealing.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(dealPuzzle)));
"""
LEVELS, EACH = range(1, 11), 40


@pytest.fixture(scope="module")
def puzzles():
    random = Random(0)
    places = [{"level": level, "number": random.randrange(36**5)} for level in LEVELS for _ in range(EACH)]
    command = [program("node"), "--input-type=module", "-e", DEAL]
    done = subprocess.run(
        command, input=json.dumps(places).encode(), cwd=ROOT, capture_output=True, check=True
    )
    return json.loads(done.stdout)


def board_of(puzzle):
    board = puzzle["board"]
    return Board(tuple(map(tuple, board["fans"])), tuple(board["foundations"].values()), board["layout"])


def wins_carelessly(board, random):
    """Any move, and when there is none the merci of a card that goes home."""
    game = Game("-", board=board)
    while legal := game.legal_moves():
        heights = zip("CDHS", game.board.foundations, strict=True)
        obvious = [f"merci {'A23456789TJQK'[height]}{suit}" for suit, height in heights if height < 13]
        homes = [move for move in legal if move.startswith("home")]
        game.play(random.choice(homes or game.board.card_moves() or obvious))
    return game.home == 52


def test_the_solver_wins_every_puzzle_and_so_does_its_own_answer(puzzles):
    for puzzle in puzzles:
        board = board_of(puzzle)
        assert 16 <= 52 - board.home <= 32
        assert can_win(board, merci=True), puzzle["id"]
        assert Game("-", board=board, moves=puzzle["answer"]).home == 52


def test_careless_play_seldom_wins_and_less_often_at_higher_levels(puzzles):
    random, wins = Random(1), dict.fromkeys(LEVELS, 0)
    for puzzle in puzzles:
        wins[puzzle["level"]] += sum(wins_carelessly(board_of(puzzle), random) for _ in range(20))
    rates = {level: count / (20 * EACH) for level, count in wins.items()}
    print(rates)
    assert max(rates.values()) < 1 / 3
    assert rates[1] > rates[5] > rates[10]
    assert rates[10] < 0.05
