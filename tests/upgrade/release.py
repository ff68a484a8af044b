"""The last release of each earlier format, installed from this repository's history with its own lock."""

import json
import sys
from pathlib import Path

from filelock import FileLock

from tests.processes import ROOT, program, run


class Release:
    def __init__(self, commit):
        self.commit = commit
        self.home = (ROOT / ".tools" / f"release-{commit[:7]}").resolve()
        self.python = self.home / ".venv" / "bin" / "python"
        self.lucie = (self.python, "-m", "lucie")

    async def install(self):
        """Once for a checkout. Parallel workers wait for the first."""
        home = self.home
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "install.lock"):
            done = home / "installed"  # it holds the folder, since an environment cannot be moved
            if done.exists() and done.read_text() == str(home) and self.python.exists():
                return
            await self._unpack()
            sync = "sync", "--frozen", "--no-dev", "--compile-bytecode", "--python", sys.executable
            await run(program("uv"), *sync, cwd=home, env={"UV_PROJECT_ENVIRONMENT": ".venv"}, check=True)
            done.write_text(str(home))

    async def play(self, name, *arguments, **how):
        """Run a program with the release's Python. It may import the release's tests too."""
        command = self.python, Path(__file__).parent / name, *arguments
        return json.loads(
            (await run(*command, cwd=self.home, env={"PYTHONPATH": self.home}, check=True, **how)).stdout
        )

    async def _unpack(self):
        commit = self.commit
        if (await run("git", "cat-file", "-e", commit, cwd=ROOT)).returncode:  # a shallow clone lacks it
            fetched = await run("git", "fetch", "origin", commit, cwd=ROOT, env={"GIT_TERMINAL_PROMPT": 0})
            assert fetched.returncode == 0, (
                f"These tests install commit {commit[:7]}, so they need this repository's history.\n"
                f"{fetched.stderr}"
            )
        await run("git", "archive", "--output", self.home / "source.tar", commit, cwd=ROOT, check=True)
        await run("tar", "-xf", "source.tar", cwd=self.home, check=True)


FORMAT_1 = Release("a10fb86f4ca8a164afb30302ed4a507b75cbb9b5")
FORMAT_2 = Release("6f37abae4f8761e7ce8dce1c1f5fb70b1fd333e0")
