"""What `scripts/test` runs and fetches for its arguments, and the ports that it hands to tests."""

import asyncio
import json
import sys

import pytest

from tests.processes import ROOT, free_port, run

PLAN = """
import json, sys
sys.path.insert(0, "scripts")
import suite
plan = suite.plan(sys.argv[1:])
print(json.dumps([plan.checks, plan.pytest, [program.title.split()[0] for program in plan.programs]]))
"""


async def plan(*arguments):
    return json.loads((await run(sys.executable, "-c", PLAN, *arguments, cwd=ROOT, check=True)).stdout)


async def test_a_pure_path_runs_alone_and_fetches_nothing():
    test = "tests/engine/test_deal.py::test_one"
    assert await plan(test, "-k", "server") == [[], [f"{ROOT}/{test}", "-k", "server"], []]


async def test_a_path_fetches_only_what_its_tests_use():
    assert (await plan("tests/web/test_node.py"))[2] == ["Redis"]
    assert (await plan("tests/install/test_tunnel.py"))[2] == ["Redis", "nginx"]
    assert {"Chromium", "Node.js"} < set((await plan("tests/browser"))[2])


async def test_a_javascript_path_runs_only_that_file():
    (check,), pytest_arguments, programs = await plan("tests/client/rules.test.js")
    assert (check[0], check[-1]) == ("node", f"{ROOT}/tests/client/rules.test.js")
    assert (pytest_arguments, programs) == ([], ["Node.js"])


async def test_the_quick_run_has_every_check_and_needs_only_node():
    quick, whole = await plan("--quick"), await plan()
    assert quick[0] == whole[0]
    assert (f"{ROOT}/tests/engine" in quick[1], quick[2]) == (True, ["Node.js"])


async def test_only_a_release_needs_more_than_redis_node_and_chromium():
    usual, release = await plan(), await plan("--release")
    assert (usual[2], "not release" in usual[1]) == (["Redis", "Node.js", "Chromium"], True)
    assert (set(release[2]) > {*usual[2], "nginx"}, "not release" in release[1]) == (True, False)


@pytest.mark.parametrize("path", ["tests/test_misspelt.py", "docs"])
async def test_a_path_without_tests_is_an_error(path):
    done = await run(sys.executable, "scripts/test", path, cwd=ROOT)
    assert (done.returncode, done.stderr) == (1, f"There are no tests in {path}.\n")


async def test_no_port_is_given_twice_or_can_go_to_an_outgoing_connection():
    """With only three blocks to choose from, processes that ignored each other's claims would collide."""
    code = """
import sys
from tests import processes
processes.PORTS = range(int(sys.argv[1]), int(sys.argv[1]) + 3)
processes.BLOCK = 1
print(processes.free_port(), flush=True)
sys.stdin.read()
"""
    mine = [free_port() for _ in range(150)]
    first = next(port for port in mine if port % 100 and {port + 1, port + 2} < set(mine))
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "cwd": ROOT}
    command = (sys.executable, "-c", code, str(first))
    others = [await asyncio.create_subprocess_exec(*command, **pipes) for _ in range(3)]
    theirs = [int(await other.stdout.readline()) for other in others]
    await asyncio.gather(*(other.communicate(b"") for other in others))
    assert sorted(theirs) == [first, first + 1, first + 2]
    assert len(set(mine)) == len(mine)
    assert max(mine) < 32_768  # where Linux starts; macOS and Windows start higher
