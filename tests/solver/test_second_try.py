"""The browser's search, behind "Try it again", agrees with the solver."""

import json
import subprocess
from random import Random

import msgspec

from lucie import solver
from lucie.engine import Board, Game
from lucie.races.model.views import wire_board
from lucie.solver.deals import has_merci
from tests.processes import ROOT, program

SEARCH = """
import { readFileSync } from "node:fs";
import { findWay } from "./client/src/game/search.js";
const ways = JSON.parse(readFileSync(0)).map(([board, goal]) => {
  const heights = (foundations) => [..."CDHS"].map((suit) => foundations[suit]);
  const isGoal = Array.isArray(goal)
    ? (foundations) => heights(foundations).every((height, i) => height >= goal[i])
    : (foundations) => heights(foundations).reduce((a, b) => a + b) >= goal;
  const way = findWay(board, { rules: "merci" }, isGoal);
  return way === undefined ? "gave up" : way;
});
console.log(JSON.stringify(ways));
"""


def boards(seeds):
    """A fifth of the positions of games that are played by chance, in all three layouts."""
    for seed in seeds:
        game, random = Game(seed), Random(seed)
        while legal := game.legal_moves():
            if random.random() < 0.2:
                yield game.board
            game.play(random.choice(game.board.card_moves() or legal))


def goals(board):
    """The most cards and each best outcome, which can be reached; and one card more than each."""
    outcomes = list(solver.best_outcomes(board, merci=has_merci(board, "merci")))
    yield sum(outcomes[0]), True
    yield sum(outcomes[0]) + 1, False
    for outcome in outcomes:
        yield outcome, True
        suit = outcome.index(min(outcome))
        yield tuple(height + (i == suit) for i, height in enumerate(outcome)), False


def meets(board: Board, goal):
    if isinstance(goal, int):
        return board.home >= goal
    return all(height >= wanted for height, wanted in zip(board.foundations, goal, strict=True))


def test_the_browser_finds_a_way_to_a_goal_exactly_when_the_solver_does():
    cases = [(board, *goal) for board in boards(range(150)) for goal in goals(board)]
    asked = msgspec.json.encode([(wire_board(board), goal) for board, goal, _ in cases])
    command = [program("node"), "--input-type=module", "-e", SEARCH]
    ways = json.loads(subprocess.run(command, input=asked, cwd=ROOT, capture_output=True, check=True).stdout)

    for (board, goal, reachable), way in zip(cases, ways, strict=True):
        assert way != "gave up"
        assert (way is not None) == reachable, (board, goal)
        if way is not None:
            assert meets(Game("-", board=board, moves=way).board, goal)
    assert sum(any(move.startswith("merci") for move in way or ()) for way in ways) > 100
