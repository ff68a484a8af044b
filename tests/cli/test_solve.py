import json

import pytest
from click.testing import CliRunner

from lucie.cli import main
from lucie.engine import Game, deal, format_board
from lucie.solver import best_play, is_fair
from tests.processes import LUCIE, run


def lucie(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input)


def test_solving_a_seed_gives_a_whole_game():
    result = json.loads(lucie("solve", "12", "--json").output)
    assert (result["fair"], result["home"], Game("12", moves=result["moves"]).won) == (True, 52, True)
    assert json.loads(lucie("solve", "12", "--rules", "Classic", "--json").output)["difficulty"] is None
    assert "Layout 3" in lucie("solve", "12").output


def test_a_board_is_read_from_standard_input_in_any_encoding():
    typed = format_board(deal("4")).lower().replace(" ", ",").replace("\n", "\r\n").encode("utf-16")
    assert json.loads(lucie("solve", "--board", "-", "--json", input=typed).output)["home"] == 52


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--board", "-"], "Line 1: '1X' is not a card"),
        ([], "either a SEED"),
        (["--board", "nowhere"], "nowhere"),
    ],
)
def test_a_wrong_request_gets_a_clear_error(arguments, message):
    result = lucie("solve", *arguments, input="5H 8H 1X")
    assert (result.exit_code > 0, message in result.stderr) == (True, True)


def test_a_freecell_board_is_named_as_another_games():
    result = lucie("solve", "--board", "-", input="Foundations: H-0 C-0 D-0 S-0\nFreecells: 7H\n: 5H 8H AC")
    assert (result.exit_code, "another game's board" in result.stderr) == (1, True)


async def test_stats_count_the_seeds_from_one():
    done = await run(*LUCIE, "stats", "--deals", 120, "--rules", "classic", "--json", check=True)
    wins = sum(best_play(seed, "classic").home == 52 for seed in range(1, 121))
    fair = sum(is_fair(seed, "classic") for seed in range(1, 121))
    assert json.loads(done.stdout) == {"deals": 120, "best_play_wins": wins, "fair": fair}
