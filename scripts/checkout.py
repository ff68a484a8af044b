"""Sets up this checkout's environment with nothing but Python. What it installs stays inside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
LAUNCHERS = TOOLS / "bin"
BIN = "Scripts" if sys.platform == "win32" else "bin"
VENV_BIN = ROOT / ".venv" / BIN
OLDEST_PYTHON = (3, 11)


def say(text: str) -> None:
    print(f"==> {text}", file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    """Run a command in the checkout. It can ask no questions; a missing program is a failure."""
    program = shutil.which(str(command[0]))
    if program is None:
        return False
    output = subprocess.DEVNULL if quiet else sys.stderr  # standard output is the final command's
    words = [program, *map(str, command[1:])]
    done = subprocess.run(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0


def option(arguments: list[str], name: str) -> str:
    """What an option of `lucie serve` is set to, by these arguments or else by the environment."""
    words = [part for word in arguments for part in (word.split("=", 1) if word[:2] == "--" else [word])]
    given = [words[index + 1] for index, word in enumerate(words[:-1]) if word == f"--{name}"]
    return given[-1] if given else os.environ.get(f"LUCIE_{name.upper().replace('-', '_')}", "")


def become(*command: object) -> None:
    """Replace this process, so that signals reach the command itself."""
    words = [str(word) for word in command]
    if sys.platform == "win32":
        sys.exit(subprocess.call(words))
    os.execv(words[0], words)


def prepare(*, dev: bool) -> None:
    """Bring .venv up to uv.lock, and put it and the fetched programs on PATH."""
    if sys.version_info < OLDEST_PYTHON:
        _start_again_with_a_newer_python()
    # Debian keeps servers in /usr/sbin, which is on the PATH of root alone.
    folders = [VENV_BIN, LAUNCHERS, os.environ.get("PATH", os.defpath), TOOLS / "uv" / BIN, "/usr/sbin"]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(VENV_BIN.parent)
    os.environ.pop("VIRTUAL_ENV", None)
    if not shutil.which("uv"):
        _install_uv()
    flags = [] if dev else ["--no-dev"]
    if not VENV_BIN.exists():
        say("Installing the Python packages in .venv")
        flags += ["--python", sys.executable]
    if not sync(*flags):
        sys.exit("Could not install the Python packages; the lines above say why.")


def sync(*flags: object, quiet: bool = False) -> bool:
    # --inexact, or each `run` would remove the packages that `test` needs.
    return succeeds("uv", "sync", "--quiet", "--frozen", "--inexact", *flags, quiet=quiet)


def install_lua() -> bool:
    """Add what the store in the process needs. On a Python for which lupa has no wheel, this compiles it."""
    if succeeds(VENV_BIN / "python", "-c", "import lupa", quiet=True):
        return True
    # The build works for a while before it looks for a compiler. Windows keeps its own off PATH.
    compiler = (os.environ.get("CC") or "cc").split()
    if sys.platform != "win32" and not succeeds(*compiler, "--version", quiet=True):
        return False
    say("Building lupa, for the store in the process. This takes a few minutes")
    return sync("--no-dev", "--extra", "in-process", quiet=True)


def install_node_packages(folder: str = ".") -> bool:
    lock, installed = (
        ROOT / folder / "package-lock.json",
        ROOT / folder / "node_modules" / ".package-lock.json",
    )
    if installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime:
        return True
    say(f"Installing Node packages in {Path(folder, 'node_modules')}")
    return succeeds("npm", "ci", "--no-audit", "--no-fund", "--loglevel=error", "--prefix", ROOT / folder)


def _start_again_with_a_newer_python() -> None:
    for minor in range(20, OLDEST_PYTHON[1] - 1, -1):
        if succeeds(f"python3.{minor}", "--version", quiet=True):
            become(shutil.which(f"python3.{minor}"), *sys.argv)
    sys.exit(f"Lucie needs Python 3.11 or later; this is {sys.version.split()[0]}.")


def _install_uv() -> None:
    say("Installing uv in .tools")
    home = TOOLS / "uv"
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if succeeds(sys.executable, "-m", "venv", "--clear", home, quiet=True):
        succeeds(home / BIN / "python", *pip, "uv")
    else:  # Debian and Ubuntu ship venv and pip apart from Python, and either will do.
        succeeds(sys.executable, *pip, "--upgrade", "--target", home, "uv")
    if not shutil.which("uv"):
        sys.exit("Could not install uv. Install it, or Python's venv (apt install python3-venv), and retry.")
