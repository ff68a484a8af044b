"""An application served inside the test's own process, where the test can look into it."""

import asyncio
import contextlib

import uvicorn

from lucie.hosting import transports
from tests.processes import eventually, free_port

AS_LUCIE_SERVE = {"http": transports.Http, "ws": transports.WebSocket}


@contextlib.asynccontextmanager
async def serving(app, port=None, **options):
    """Yields uvicorn's configuration, which has the port."""
    server = uvicorn.Server(uvicorn.Config(app, port=port or free_port(), log_config=None, **options))
    server.capture_signals = contextlib.nullcontext
    task = asyncio.create_task(server.serve())
    try:
        await eventually(lambda: server.started)
        yield server.config
    finally:
        server.should_exit = True
        await task
