"""What `scripts/test` runs for its arguments, and what that needs."""

from __future__ import annotations  # an older Python must get as far as being told so

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import checkout
import programs
from checkout import ROOT, say

TESTS = ROOT / "tests"
PURE = [TESTS / name for name in ("clubs", "engine", "learn", "race", "solver", "protocol/test_codec.py")]
"""The Python tests that need no server and no other program."""
LINTERS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo"],
    ["npm", "run", "--silent", "lint"],
    ["npm", "run", "--silent", "types"],
]
SIGNS = [
    (programs.VALKEY, r"valkey"),
    (programs.NODE, r'"(node|np[mx])"|node_modules|esbuild|bundle|tests/(browser|package)'),
    (programs.CHROMIUM, r"tests[./]browser"),
    (programs.FIREFOX, r"firefox"),
    (programs.GECKODRIVER, r"firefox"),
    (programs.NGINX, r"nginx"),
    (programs.CADDY, r"caddy"),
    (programs.PEBBLE, r"pebble"),
    (programs.SYSTEMD, r"systemd-analyze"),
    (programs.COMPOSE, r"compose"),
    (programs.OLDEST_PYTHON, r"python-oldest"),
    (programs.NEWEST_PYTHON, r"python-newest"),
]
"""A test file needs a program if its path or its text matches this."""
TAKE_A_VALUE = {"-c", "-k", "-m", "-o", "-p", "--basetemp", "--deselect", "--ignore", "--junitxml"}
"""Options of pytest whose value may look like a path to test."""


class Plan(NamedTuple):
    checks: list[list[str]]
    """Commands that run beside pytest."""
    pytest: list[str]
    """Its arguments, or none if it has nothing to run."""
    programs: list[programs.Program]


def plan(arguments: list[str]) -> Plan:
    paths, options = _split([word for word in arguments if word not in ("--quick", "--release")])
    everything = [*LINTERS, ["npm", "run", "--silent", "test"]]
    if "--quick" in arguments:
        if paths:
            sys.exit("Give either --quick or paths, not both.")
        return Plan(everything, [*map(str, PURE), "-m", "not release", *options], [programs.NODE])
    if not paths and "--release" in arguments:
        return Plan(everything, ["--numprocesses=auto", *options], list(programs.FOR_TESTS))
    if not paths:
        usual = [programs.REDIS, programs.NODE, programs.CHROMIUM]
        return Plan(everything, ["--numprocesses=auto", "-m", "not release", *options], usual)

    python = [file for path in paths for file in _files(path, "test_*.py")]
    javascript = [str(file) for path in paths for file in _files(path, "*.test.js")]
    checks = [["node", "--test", "--test-reporter=spec", *javascript]] if javascript else []
    needed = [program for file in python for program in _needs(file)]
    if javascript:
        needed.append(programs.NODE)
    targets = [path for path in paths if _files(path, "test_*.py")]
    parallel = ["--numprocesses=auto"] if len(python) > 1 and programs.REDIS in needed else []
    pytest = [*parallel, *targets, *options] if targets else []
    return Plan(checks, pytest, [program for program in programs.FOR_TESTS if program in needed])


def fetch(plan: Plan) -> list[str]:
    """Returns what failed."""
    checkout.prepare(dev=True)
    failed = [f"fetching {program.title}" for program in plan.programs if not programs.provide(program)]
    if programs.CHROMIUM in plan.programs and shutil.which("apt-get"):
        programs.provide(programs.HEADLESS_SHELL)  # without it, the tests are only slower
    if programs.NODE in plan.programs and not checkout.install_node_packages():
        failed.append("npm ci")
    elif programs.NODE in plan.programs and not checkout.succeeds("node", "client/words.js"):
        failed.append("reading the languages")
    if programs.REDIS in plan.programs and not (checkout.install_lua() or _move_to_the_oldest_python()):
        failed.append("installing lupa")
    return failed


def run(plan: Plan) -> list[str]:
    """Run the checks side by side, and show each one's output in one piece. Returns those that failed."""
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(_capture, plan.checks)
        passed = True
        if plan.pytest:
            say("pytest")
            passed = checkout.succeeds("pytest", *plan.pytest)
        failed = [] if passed else ["pytest"]
        for check, (status, output) in zip(plan.checks, results, strict=True):
            say(" ".join(check))
            print(output, end="", file=sys.stderr)
            if status:
                failed.append(" ".join(check))
    return failed


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The paths to test, made absolute, and the options for pytest."""
    paths: list[str] = []
    options: list[str] = []
    for index, word in enumerate(arguments):
        name, separator, test = word.partition("::")
        is_value = index > 0 and arguments[index - 1] in TAKE_A_VALUE
        looks_like_a_path = "/" in name or name.endswith((".py", ".js")) or Path(name).exists()
        if word.startswith("-") or is_value or not looks_like_a_path:
            options.append(word)
            continue
        path = f"{Path(name).resolve()}{separator}{test}"
        if not (_files(path, "test_*.py") or _files(path, "*.test.js")):
            sys.exit(f"There are no tests in {name}.")
        paths.append(path)
    return paths, options


def _files(path: str, pattern: str) -> list[Path]:
    place = Path(path.partition("::")[0])
    return [file for file in sorted(TESTS.rglob(pattern)) if file.is_relative_to(place)]


def _needs(file: Path) -> list[programs.Program]:
    if any(file.is_relative_to(folder) for folder in PURE):
        return []
    text = f"{file.relative_to(ROOT).as_posix()}\n{file.read_text(encoding='utf-8')}".lower()
    return [programs.REDIS, *(program for program, sign in SIGNS if re.search(sign, text))]


def _move_to_the_oldest_python() -> bool:
    """Tests of the store in the process need lupa, which has a wheel for that Python."""
    say("lupa cannot be built for this Python, so the tests run on the oldest one that Lucie supports.")
    if not programs.provide(programs.OLDEST_PYTHON):
        return False
    return checkout.sync("--python", shutil.which("python-oldest"))


def _capture(command: list[str]) -> tuple[int, str]:
    program = shutil.which(command[0])
    if program is None:
        return 1, f"{command[0]} is not on PATH.\n"
    done = subprocess.run(
        [program, *command[1:]],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return done.returncode, done.stdout
