"""A newcomer's first command, on the oldest Python that Lucie supports and the newest there is."""

import pytest

from tests.processes import LUCIE, program, run
from tests.racing import whole_race

pytestmark = pytest.mark.release

NO_COMPILER = {"CC": "false", "CXX": "false"}
IMPORT_EVERYTHING = """
import importlib, pkgutil, msgspec, lucie, lucie_protocol
for package in (lucie, lucie_protocol):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not module.name.endswith("__main__"):
            for thing in vars(importlib.import_module(module.name)).values():
                if isinstance(thing, type) and issubclass(thing, msgspec.Struct):
                    msgspec.structs.fields(thing)
"""
WITHOUT_LUPA = "import runpy, sys; sys.modules['lupa'] = None; runpy.run_module('lucie', run_name='__main__')"


@pytest.mark.parametrize("python", ["python-oldest", "python-newest"])
async def test_a_fresh_clone_plays_a_race_without_a_c_compiler(repository, tmp_path, launch, python):
    await run("git", "clone", repository, tmp_path, check=True)
    script = (program(python), tmp_path / "scripts/run")
    await run(*script, "--help", env=NO_COMPILER, check=True)
    server = await launch(serve=script, redis=None, env=NO_COMPILER)
    await whole_race(server.url)
    assert server.redis_pid
    assert await server.stop() == 0
    assert "Traceback" not in server.output
    assert "Warning" not in server.output

    installed = tmp_path / ".venv/bin/python"
    assert (await run(installed, "--version")).stdout == (await run(program(python), "--version")).stdout
    await run(installed, "-W", "error", "-c", IMPORT_EVERYTHING, check=True)
    await run(installed, "-m", "lucie", "stats", "--deals", "20", check=True)

    # The tools of scripts/test have wheels too. http-ece has none, but was built above without a compiler.
    locked = ("--frozen", "--dry-run", "--no-install-project", "--no-build", "--python", installed)
    locked += ("--no-install-package", "http-ece")
    await run(
        program("uv"), "sync", *locked, cwd=tmp_path, env={"UV_PROJECT_ENVIRONMENT": ".venv"}, check=True
    )


@pytest.mark.parametrize("flags", [(), ("--redis", "memory://")])
async def test_without_redis_and_lupa_it_says_what_to_install(tmp_path, flags):
    command = (LUCIE[0], "-c", WITHOUT_LUPA, "serve", "--port", "0", "--data", tmp_path, *flags)
    done = await run(*command, env={"PATH": ""})
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "Install Redis" in line
    assert "pip install lupa" in line
