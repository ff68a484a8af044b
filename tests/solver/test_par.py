"""What is said about a layout that is over, and the browser's proof that a layout has no more to give."""

import json
import random
import subprocess

import pytest
from msgspec import to_builtins

from lucie.engine import Game
from lucie.races.model.views import wire_board
from lucie.solver import par, solve
from tests.processes import ROOT, program

REDEAL_EARLY = """
import { readFileSync } from "node:fs";
import { Run } from "./client/src/game/run.js";
const movesOf = (board) => {
  const sent = [];
  const run = new Run(board, { auto_home: true }, (_, move) => sent.push(move));
  run.sync(board);
  run.play("redeal");
  return sent;
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(movesOf)));
"""


def random_game(seed, rules="merci"):
    """Yields the game before each of its moves. Cards go home by themselves."""
    game, chance = Game(seed, rules), random.Random(seed)
    while not (game.won or game.stuck):
        moves = game.legal_moves()
        move = moves[0] if moves[0].startswith("home") else chance.choice(moves)
        yield game, move
        game.play(move)


@pytest.mark.parametrize("rules", ["merci", "classic"])
def test_par_is_what_the_solver_gets_from_each_layout_as_dealt(rules):
    short = 0
    for seed in range(25):
        moves, dealt, ended = [], {}, {}
        for game, move in random_game(seed, rules):
            dealt.setdefault(game.layout, game.board)
            moves.append(move)
            ended[game.layout] = game.home + move.startswith("home")
        for layout, board in dealt.items():
            best = solve(board, merci=rules == "merci" and layout == 3).home
            assert par(seed, rules, moves, layout) == (ended[layout], best)
            short += ended[layout] < best
    assert short > 10


def test_an_early_redeal_never_gives_up_a_card_and_catches_most_busywork():
    positions = [
        (seed, game.board)
        for seed in range(150)
        for game, move in random_game(seed)
        if game.layout < 3 and move.startswith("build")
    ]
    boards = json.dumps([to_builtins(wire_board(board)) for _, board in positions])
    command = [program("node"), "--input-type=module", "-e", REDEAL_EARLY]
    answer = subprocess.run(command, input=boards, capture_output=True, text=True, cwd=ROOT, check=True)
    spent = caught = 0
    for (seed, board), moves in zip(positions, json.loads(answer.stdout), strict=True):
        is_spent = solve(board).home == board.home
        spent += is_spent
        if moves:
            caught += 1
            assert is_spent, board
            after = Game(seed, board=board, moves=moves).board
            assert (after.layout, after.foundations) == (board.layout + 1, board.foundations)
    assert caught > 0.8 * spent > 100
