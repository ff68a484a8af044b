"""Lucie's application on other ASGI servers, which have no fast path. uv fetches each when asked for."""

import contextlib
import os

from bench.rig import bare_redis
from lucie.hosting.running import calm_collector
from lucie.web import Settings, create_app
from tests.processes import ROOT, Process, free_port

LAYERS = {
    "uvicorn": (
        "uvicorn",
        "uvicorn --factory bench.layers:app --port {port} --no-access-log --ws websockets-sansio"
        " --ws-per-message-deflate false",
        "Uvicorn running",
    ),
    "Granian": (
        "granian",
        "granian --interface asgi --factory bench.layers:app --port {port} --loop uvloop --backlog 16384"
        " --workers-kill-timeout 10",  # its worker can hang when many sockets close as it stops
        "Started worker",
    ),
}
"""For each: the package, the command, and what it says when it is ready."""


def app():
    application = create_app(Settings(os.environ["BENCH_REDIS"], limits=False, allow_data_loss=True))
    calm_collector()
    return application


@contextlib.asynccontextmanager
async def lucie(layer, fill=None):
    package, command, ready = LAYERS[layer]
    port = free_port()
    words = ["uv", "run", "--no-sync", "--with", package, "python", "-m", *command.format(port=port).split()]
    async with (
        bare_redis(fill) as (redis, _),
        Process(words, ready=ready, env={"BENCH_REDIS": redis.url}, cwd=ROOT) as server,
    ):
        server.port = port
        yield server, redis
