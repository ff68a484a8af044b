"""The programs that are not Python packages, and how to fetch each without asking for a password.

To need another, describe it here and add it to FOR_TESTS and to `suite.SIGNS`.
"""

from __future__ import annotations  # an older Python must get as far as being told so

import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from checkout import TOOLS, say, succeeds


class Program(NamedTuple):
    title: str
    probes: tuple[str, ...]
    """Commands of which one must work, and print something that matches `wanted`."""
    packages: dict[str, str]
    """Its package names, by "conda" or a key of INSTALLERS."""
    wanted: str = ""
    provides: tuple[str, ...] = ()
    """What to put on PATH from the conda-forge package."""
    python: str = ""
    """For a Python: the version to ask uv for."""
    service: str = ""
    """The system service that apt starts with it."""


REDIS = Program(
    "Redis",
    probes=("redis-server --version", "valkey-server --version"),
    packages={"conda": "redis-server", "apt-get": "redis-server", "dnf": "valkey", "brew": "redis"},
    provides=("redis-server", "redis-cli"),
    service="redis-server",
)
VALKEY = Program(
    "Valkey",
    probes=("valkey-server --version",),
    packages={"conda": "valkey-server", "apt-get": "valkey-server", "dnf": "valkey", "brew": "valkey"},
    provides=("valkey-server",),
    service="valkey-server",
)
NODE = Program(
    "Node.js 20 or later, with npm",
    probes=("npm version",),
    wanted=r"node\W+[2-9]\d\.",
    packages={"conda": "nodejs", "apt-get": "nodejs npm", "dnf": "nodejs npm", "brew": "node"},
    provides=("node", "npm", "npx"),
)
CHROMIUM = Program(
    "Chromium",
    probes=("chromium --version",),
    packages={"apt-get": "chromium", "dnf": "chromium"},
)
HEADLESS_SHELL = Program(
    "Chromium's headless shell",
    probes=("chromium-headless-shell --version",),
    packages={"apt-get": "chromium-headless-shell"},
)
FIREFOX = Program(
    "Firefox",
    probes=("firefox --version",),
    packages={"conda": "firefox", "apt-get": "firefox-esr", "dnf": "firefox", "brew": "firefox"},
    provides=("firefox",),
)
GECKODRIVER = Program(
    "geckodriver",
    probes=("geckodriver --version",),
    packages={"conda": "geckodriver", "brew": "geckodriver"},
    provides=("geckodriver",),
)
NGINX = Program(
    "nginx",
    probes=("nginx -v",),
    packages={"conda": "nginx", "apt-get": "nginx", "dnf": "nginx", "brew": "nginx"},
    provides=("nginx",),
    service="nginx",
)
CADDY = Program(
    "Caddy",
    probes=("caddy version",),
    packages={"conda": "caddy", "apt-get": "caddy", "dnf": "caddy", "brew": "caddy"},
    provides=("caddy",),
    service="caddy",
)
PEBBLE = Program(
    "Pebble, the test authority",
    probes=("pebble -help",),
    packages={"apt-get": "pebble"},  # conda-forge's is another program
)
SYSTEMD = Program(
    "systemd", probes=("systemd-analyze --version",), packages={"apt-get": "systemd", "dnf": "systemd"}
)
SYSTEM_PYTHON = Program(
    "Python's venv",
    probes=("python3 -m ensurepip --version",),
    packages={"apt-get": "python3-venv", "dnf": "python3"},
)
COMPOSE = Program(
    "Docker Compose 2 or later",
    probes=("docker compose config --help", "docker-compose config --help"),
    wanted="--format",
    packages={
        "conda": "docker-compose",
        "apt-get": "docker-compose-v2",
        "dnf": "docker-compose",
        "brew": "docker-compose",
    },
    provides=("docker-compose",),
)
OLDEST_PYTHON = Program(
    "Python 3.11",
    probes=("python-oldest --version",),
    wanted=r"3\.11\.",
    packages={"conda": "python=3.11"},
    provides=("python-oldest",),
    python="3.11",
)
NEWEST_PYTHON = Program(
    "the newest Python",
    probes=("python-newest --version",),
    packages={"conda": "python"},
    provides=("python-newest",),
    python="3",
)
FOR_TESTS = (
    REDIS,
    VALKEY,
    NODE,
    CHROMIUM,
    FIREFOX,
    GECKODRIVER,
    NGINX,
    CADDY,
    PEBBLE,
    SYSTEMD,
    COMPOSE,
    OLDEST_PYTHON,
    NEWEST_PYTHON,
)

CONDAS = ("micromamba", "mamba", "conda")
INSTALLERS = {
    "apt-get": "env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends",
    "dnf": "dnf install -q -y",
    "brew": "brew install -q",
}


def provide(program: Program) -> bool:
    """Make the program available on PATH, or say how to install it."""
    return works(program) or fetch(program, TOOLS)


def fetch(program: Program, tools: Path) -> bool:
    """What does not come from the system goes into `tools`, whose `bin` must be on PATH."""
    # conda-forge comes first: it changes nothing else on the machine.
    for source in (_from_conda_forge, _from_the_system, _from_playwright, _from_uv):
        if source(program, tools) and works(program):
            return True
    how = "."
    if installer := _installer(program):
        sudo = "" if installer == "brew" else "sudo "
        how = f": {sudo}{installer} install {program.packages[installer]}"
    say(f"Could not fetch {program.title}. Please install it{how}")
    return False


def works(program: Program) -> bool:
    for probe in program.probes:
        name, *arguments = probe.split()
        if found := shutil.which(name):
            done = subprocess.run([found, *arguments], capture_output=True, text=True, errors="replace")
            if done.returncode == 0 and re.search(program.wanted, done.stdout):
                return True
    return False


def _from_conda_forge(program: Program, tools: Path) -> bool:
    conda = next(filter(shutil.which, CONDAS), None)
    package = program.packages.get("conda")
    if not (conda and package) or sys.platform == "win32":
        return False
    say(f"Fetching {program.title} from conda-forge into {tools}")
    prefix = tools / "conda" / package.replace("=", "-")
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
    channel = ("--override-channels", "--channel", "conda-forge")
    if not succeeds(conda, "create", "--quiet", "--yes", "--prefix", prefix, *channel, package):
        return False
    for name in program.provides:
        _put_on_path(tools, name, prefix / "bin" / ("python" if program.python else name))
    return True


def _from_the_system(program: Program, _: Path) -> bool:
    installer = _installer(program)
    if installer is None:
        return False
    as_root = [] if installer == "brew" or os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not succeeds(*as_root, "true", quiet=True):
        return False
    say(f"Installing {program.title} with {installer}")
    if installer == "apt-get":
        _refresh_apt(*as_root)
    is_new_service = program.service and not succeeds("systemctl", "cat", program.service, quiet=True)
    installed = succeeds(*as_root, *INSTALLERS[installer].split(), *program.packages[installer].split())
    if is_new_service:  # Lucie runs its own, and the system's Caddy would take port 80
        succeeds(*as_root, "systemctl", "disable", "--now", program.service, quiet=True)
    return installed


def _from_playwright(program: Program, tools: Path) -> bool:
    """A Chromium under another name, or else Playwright's own download, which needs no root."""
    if program is not CHROMIUM:
        return False
    browser = next(filter(None, map(shutil.which, ("chromium-browser", "google-chrome"))), None)
    if not (browser and succeeds(browser, "--version", quiet=True)):
        say("Fetching Playwright's Chromium")
        if not succeeds("playwright", "install", "--no-shell", "chromium"):
            return False
        where = "import playwright.sync_api as p; print(p.sync_playwright().start().chromium.executable_path)"
        browser = subprocess.run(["python", "-c", where], capture_output=True, text=True).stdout.strip()
    _put_on_path(tools, "chromium", Path(browser))
    return True


def _from_uv(program: Program, tools: Path) -> bool:
    """uv's own download of a Python, or else the best one that this machine has."""
    if not program.python:
        return False
    say(f"Fetching {program.title} with uv into {tools}")
    folder = tools / "python" / program.python
    succeeds("uv", "python", "install", "--quiet", "--no-bin", "--install-dir", folder, program.python)
    done = subprocess.run(
        ["uv", "python", "find", "--system", "--no-project", program.python],
        env=os.environ | {"UV_PYTHON_INSTALL_DIR": str(folder)},
        capture_output=True,
        text=True,
    )
    if done.returncode == 0:
        _put_on_path(tools, program.provides[0], Path(done.stdout.strip()))
    return done.returncode == 0


def _installer(program: Program) -> str | None:
    return next((name for name in INSTALLERS if name in program.packages and shutil.which(name)), None)


@functools.cache
def _refresh_apt(*as_root: str) -> None:
    succeeds(*as_root, "apt-get", "update", "-qq")


def _put_on_path(tools: Path, name: str, target: Path) -> None:
    """By a script, not a link: nginx and Chromium find their files from the path they were started by."""
    launcher = tools / "bin" / name
    launcher.parent.mkdir(parents=True, exist_ok=True)
    launcher.unlink(missing_ok=True)
    launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(str(target))} "$@"\n')
    launcher.chmod(0o755)
