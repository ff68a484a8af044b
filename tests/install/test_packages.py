"""Lucie installed as its users install it, away from the checkout."""

import sys

import httpx
import pytest

from tests.processes import ROOT, program, run
from tests.racing import whole_race

pytestmark = pytest.mark.release


async def install(requirement, folder, python=sys.executable):
    uv = program("uv")
    await run(uv, "venv", "--python", python, "venv", cwd=folder, check=True)
    await run(uv, "pip", "install", "--python", "venv", requirement, cwd=folder, check=True)
    return [folder / "venv" / "bin" / "lucie"]


async def assert_plays(server):
    await whole_race(server.url)
    async with httpx.AsyncClient(base_url=server.url, follow_redirects=True) as http:
        assert "<lucie-race" in (await http.get("/")).text
        module = await http.get("/lucie.js")
    assert module.status_code == 200
    assert "javascript" in module.headers["content-type"]


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


async def test_a_wheel_built_from_the_source_archive_plays_without_redis(repository, tmp_path, launch):
    await run(program("uv"), "build", "--out-dir", tmp_path, cwd=repository, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    lucie = await install(wheel, tmp_path, program("python-oldest"))
    await assert_plays(await launch(lucie=lucie, cwd=tmp_path, redis=None, env={"PATH": ""}))
    (static,) = tmp_path.glob("venv/lib/*/site-packages/lucie/static")
    assert files_in(static) == files_in(repository / "client" / "dist")


async def test_an_install_from_a_git_url_plays_on_a_private_redis(repository, tmp_path, launch):
    lucie = await install(f"git+{repository.as_uri()}", tmp_path)
    server = await launch(lucie=lucie, cwd=tmp_path, redis=None)
    assert server.redis_pid
    await assert_plays(server)


async def test_the_python_client_installs_without_the_server(server, tmp_path):
    await run("uv", "venv", "--python", sys.executable, tmp_path, check=True)
    python = tmp_path / "bin/python"
    await run("uv", "pip", "install", "--python", python, ROOT / "protocol", check=True)
    script = f"""
import asyncio, importlib.util, lucie_protocol.api
print(len(asyncio.run(lucie_protocol.create_race({server.url!r})).code))
print([importlib.util.find_spec(name) for name in ("lucie", "redis", "starlette")])
"""
    assert (await run(python, "-I", "-c", script, check=True)).stdout == "10\n[None, None, None]\n"
