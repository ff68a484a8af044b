"""The last release of format 1, installed from this repository's history with its own lock."""

import json
import sys
from pathlib import Path

from filelock import FileLock

from tests.processes import ROOT, program, run

COMMIT = "a10fb86f4ca8a164afb30302ed4a507b75cbb9b5"
HOME = (ROOT / ".tools" / f"release-{COMMIT[:7]}").resolve()
PYTHON = HOME / ".venv" / "bin" / "python"
OLD_LUCIE = (PYTHON, "-m", "lucie")


async def install():
    """Once for a checkout. Parallel workers wait for the first."""
    HOME.mkdir(parents=True, exist_ok=True)
    with FileLock(HOME / "install.lock"):
        done = HOME / "installed"  # it holds the folder, since an environment cannot be moved
        if done.exists() and done.read_text() == str(HOME) and PYTHON.exists():
            return
        await _unpack()
        sync = "sync", "--frozen", "--no-dev", "--compile-bytecode", "--python", sys.executable
        await run(program("uv"), *sync, cwd=HOME, env={"UV_PROJECT_ENVIRONMENT": ".venv"}, check=True)
        done.write_text(str(HOME))


async def _unpack():
    if (await run("git", "cat-file", "-e", COMMIT, cwd=ROOT)).returncode:  # a shallow clone lacks it
        fetched = await run("git", "fetch", "origin", COMMIT, cwd=ROOT, env={"GIT_TERMINAL_PROMPT": 0})
        assert fetched.returncode == 0, (
            f"These tests install commit {COMMIT[:7]}, so they need a clone with this repository's history.\n"
            f"{fetched.stderr}"
        )
    await run("git", "archive", "--output", HOME / "source.tar", COMMIT, cwd=ROOT, check=True)
    await run("tar", "-xf", "source.tar", cwd=HOME, check=True)


async def fill(url):
    """Play every kind of race with the released Python client. Returns the players, races and club."""
    done = await run(PYTHON, Path(__file__).with_name("released_players.py"), url, cwd=HOME, check=True)
    return json.loads(done.stdout)
