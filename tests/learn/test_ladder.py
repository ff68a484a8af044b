"""The browser's own deals, held to the solver and the engine."""

import hashlib
import json
import subprocess
import sys
from typing import get_args

import pytest

from lucie import solver
from lucie.engine import GAMES, MalformedError, Rules, normalise_seed
from tests.processes import ROOT, program

pytestmark = pytest.mark.release


def in_client(module, expression, given=None):
    """The value of an expression, in which `it` is a module of the client."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as it from "{(ROOT / "client/src" / module).as_uri()}";
        const given = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify({expression}));
    """
    command = [program("node"), "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8", check=True)
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def deals():
    return in_client("screens/practice/deals.js", "it.default")


@pytest.mark.parametrize("grade", solver.GRADES)
@pytest.mark.parametrize("rules", get_args(Rules))
@pytest.mark.parametrize("game", GAMES)
def test_every_numbered_deal_is_fair_of_its_grade_and_not_trivial(deals, game, rules, grade):
    seeds = [str(seed) for seed in deals[f"{rules} {game}".removesuffix(" lucie")][grade]]
    assert len(set(seeds)) == len(seeds) >= 100
    assert solver.sift(seeds, rules, game=game) == [(seed, grade) for seed in seeds]


def test_a_deal_keeps_its_number(deals):
    first = [deals[rules][grade][:100] for rules in get_args(Rules) for grade in solver.GRADES]
    assert hashlib.sha256(json.dumps(first).encode()).hexdigest()[:12] == "743fa4a7705c"
    first = [deals[f"{rules} sprint"][grade][:100] for rules in get_args(Rules) for grade in solver.GRADES]
    assert hashlib.sha256(json.dumps(first).encode()).hexdigest()[:12] == "41f6ecb183a0"


def test_the_browser_normalises_every_character_as_the_engine_does():
    expected = {}
    for point in range(sys.maxunicode + 1):
        try:
            seed = f" A{chr(point)}  Σ"
            expected[seed] = normalise_seed(seed)
        except MalformedError:
            continue
    found = in_client("game/deal.js", "given.map(it.normaliseSeed)", list(expected))
    assert len(found) > 100_000
    assert [seed for seed, normal in zip(expected, found, strict=True) if normal != expected[seed]] == []
