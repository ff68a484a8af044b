"""The package as its users get it: packed, and installed in an application outside the checkout."""

import fcntl
import os
import shutil

import pytest

from tests.package.support import example
from tests.processes import ROOT, run

QUIET = ("--no-audit", "--no-fund", "--prefer-offline")


@pytest.fixture(scope="session")
async def application(tmp_path_factory):
    """Parallel workers share one. Its files are only read, and each test writes to a folder of its own."""
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "package"
    home.mkdir(exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (home / "app/node_modules/lucie-race").exists():
            await install(await pack(home / "checkout"), home / "app")
    return home / "app"


async def pack(checkout):
    """The manual's command, in a copy that is then deleted but for the tarball. `npm ci` has been run."""
    shutil.copytree(ROOT / "client", checkout / "client", ignore=shutil.ignore_patterns("lib", "dist"))
    (checkout / "node_modules").symlink_to(ROOT / "node_modules")
    await run(*example("sh").removeprefix("npm ci &&").split(), cwd=checkout, check=True)
    shutil.rmtree(checkout / "client")
    (tarball,) = checkout.glob("*.tgz")
    return tarball


async def install(tarball, app):
    shutil.copytree(ROOT / "tests/package/app", app, ignore=shutil.ignore_patterns("node_modules"))
    (app / "Race.tsx").write_text(example("tsx"))
    (app / "example.js").write_text(example("js"))
    # The lock file pins all that this installs beside the tarball.
    await run("npm", "install", tarball, *QUIET, cwd=app, check=True)
