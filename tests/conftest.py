"""Fixtures for every test: a real Redis and real servers."""

import os
import sys

import httpx
import hypothesis
import pytest

from tests import processes
from tests.processes import PATIENCE, ROOT, Redis, Server
from tests.stock import stock

# What scripts/test has fetched serves a bare `pytest` too.
os.environ["PATH"] = os.pathsep.join([f"{ROOT}/.tools/bin", os.environ["PATH"], f"{ROOT}/.tools/uv/bin"])

# Containers often forbid bytecode files. Each server would then compile all that it imports, for seconds.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The solver gives way to other processes, so beside other tests a new daily can take over httpx's 5 s.
httpx._config.DEFAULT_TIMEOUT_CONFIG.read = PATIENCE

hypothesis.settings.register_profile("lucie", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("lucie")


@pytest.fixture(scope="session")
async def redis_url(tmp_path_factory):
    """A Redis shared by the whole run. A test that harms one starts its own `Redis`."""
    async with Redis(tmp_path_factory.mktemp("redis")) as redis:
        await stock(redis.url)
        yield redis.url


@pytest.fixture(scope="session")
async def server(redis_url, tmp_path_factory):
    """A server shared by the whole run, without rate limits."""
    async with Server("--no-limits", redis=redis_url, data=tmp_path_factory.mktemp("data")) as shared:
        yield shared
    assert "Traceback" not in shared.output, shared.output


@pytest.fixture
async def launch(redis_url, tmp_path_factory):
    """`await launch(*flags)` starts a server of this test's own; keywords are those of `Server`."""
    servers = []

    async def start(*flags, redis=redis_url, data=None, **options):
        data = data or tmp_path_factory.mktemp("data")
        servers.append(Server(*flags, redis=redis, data=data, **options))
        return await servers[-1].start()

    yield start
    for launched in reversed(servers):
        await launched.close()
        print(launched.output)  # pytest shows it when the test has failed


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    processes.in_release_test = bool(item.get_closest_marker("release"))


def pytest_xdist_auto_num_workers():
    """Many tests wait for a time-out, so each core has work for two."""
    return min(8, 2 * os.cpu_count())


def fail_if_skipped(report):
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"A skipped test proves nothing, so it fails the run: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
