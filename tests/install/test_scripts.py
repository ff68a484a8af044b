"""How the two commands fetch programs, shown with stand-ins for the installers."""

import sys

import pytest

from tests.processes import ROOT, program, run

pytestmark = pytest.mark.release

PROVIDE = "import checkout, programs, sys; sys.exit(not programs.provide(programs.REDIS))"


@pytest.fixture
def machine(tmp_path):
    """A copy of the scripts, and a PATH that holds only what the test puts there."""
    for name in ("checkout.py", "programs.py"):
        (tmp_path / "scripts").mkdir(exist_ok=True)
        (tmp_path / "scripts" / name).write_text((ROOT / "scripts" / name).read_text())
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("env", "ln", "mkdir", "true"):
        (folder / name).symlink_to(program(name))

    async def provide_redis(user=0, **installers):
        for name, body in installers.items():
            path = folder / name.replace("_", "-")
            path.write_text(f"#!/bin/sh\nREDIS='{program('redis-server', 'valkey-server')}'\n{body}\n")
            path.chmod(0o755)
        code = f"import os; os.geteuid = lambda: {user}; {PROVIDE}"
        path = f"{tmp_path}/.tools/bin:{folder}"
        return await run(sys.executable, "-c", code, cwd=tmp_path / "scripts", env={"PATH": path})

    return provide_redis


APT = '[ "$1" = update ] || ln -s "$REDIS" bin/redis-server'
CONDA = 'mkdir -p "$5/bin" && ln -s "$REDIS" "$5/bin/redis-server"'


async def test_conda_forge_comes_before_the_system_and_is_asked_once(machine, tmp_path):
    first = await machine(micromamba=CONDA, apt_get=APT)
    assert first.returncode == 0
    assert (tmp_path / ".tools/bin/redis-server").exists()
    assert not (tmp_path / "bin/redis-server").exists()
    again = await machine()
    assert (again.returncode, again.stderr) == (0, "")


async def test_the_system_serves_when_conda_forge_fails(machine, tmp_path):
    assert (await machine(micromamba="exit 1", apt_get=APT)).returncode == 0
    assert (tmp_path / "bin/redis-server").exists()


@pytest.mark.parametrize("was_there", [False, True])
async def test_only_a_service_that_came_with_the_package_is_turned_off(was_there, machine, tmp_path):
    systemctl = f'[ "$1" = cat ] && exit {int(not was_there)}; echo "$@" >> asked'
    (tmp_path / "asked").touch()
    assert (await machine(apt_get=APT, systemctl=systemctl)).returncode == 0
    assert (tmp_path / "asked").read_text() == ("" if was_there else "disable --now redis-server\n")


async def test_sudo_is_used_where_it_needs_no_password(machine):
    sudo = '[ "$1" = --non-interactive ] && shift && SUDO=yes exec "$@"'
    assert (await machine(user=1000, sudo=sudo, apt_get=f'[ "$SUDO" ] || exit 1\n{APT}')).returncode == 0


async def test_where_a_password_is_needed_it_says_what_to_install(machine):
    done = await machine(user=1000, sudo="exit 1", apt_get=APT)
    assert done.returncode == 1
    assert done.stderr.endswith("Please install it: sudo apt-get install redis-server\n")
