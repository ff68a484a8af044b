"""Runs the app under uvicorn, in this process or in several that share the socket."""

import contextlib
import functools
import gc
import logging.config
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess

import click
import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from lucie import metrics
from lucie.hosting import transports
from lucie.hosting.shutdown import ShutdownMiddleware
from lucie_protocol.messages import MAX_MESSAGE_BYTES

SHUTDOWN_SECONDS = 3
IDLE_SECONDS = 130
"""Longer than Caddy keeps an idle connection. It answers 502 to a POST that crosses the server's close."""
WORKER_PATIENCE_SECONDS = 30
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "lucie.hosting.logs.Lines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"lucie": {"level": "INFO"}},
}


def prepare_process() -> None:
    """Set up logging and signals, before there is a private Redis that a signal could leave behind."""
    logging.config.dictConfig(LOGGING)
    signal.signal(signal.SIGINT, _leave)
    signal.signal(signal.SIGTERM, _leave)
    if sys.platform != "win32":
        import resource

        # A closed terminal stops the server as Ctrl+C does, unless nohup has said otherwise.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        # Each player is an open file, and the usual allowance is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(
    make_app: Callable[[], Starlette],
    listener: socket.socket,
    workers: int,
    proxies: list[str],
    on_ready: Callable[[], None],
    *,
    limits: bool = True,
) -> None:
    config = uvicorn.Config(
        functools.partial(_build_app, make_app),
        factory=True,
        workers=workers,
        lifespan="on",
        http=transports.CappedHttp if limits else transports.Http,
        ws=transports.WebSocket,
        forwarded_allow_ips=proxies,
        ws_max_size=MAX_MESSAGE_BYTES,
        # Messages are tiny, and compression would double the memory of each socket.
        ws_per_message_deflate=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=WORKER_PATIENCE_SECONDS,
        log_config=LOGGING,
        access_log=False,
        server_header=False,
    )
    if workers == 1:
        _Server(config, on_ready).run([listener])
        return
    team = _Workers(config, listener, on_ready)
    with tempfile.TemporaryDirectory(prefix="lucie-metrics-") as folder:
        os.environ[metrics.SHARED_FOLDER] = folder  # the workers read this as they start
        team.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in team.processes):
        raise click.ClickException("A worker could not start; the lines above say why.")


def _leave(*_: object) -> None:
    """Unwind, once. uvicorn handles signals while it serves, and raises them again when it has drained."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(0)


def _build_app(make_app: Callable[[], Starlette]) -> ASGIApp:
    """Runs in each process that serves."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    app = make_app()
    app.add_middleware(ShutdownMiddleware)
    calm_collector()
    return app


def calm_collector() -> None:
    """With thousands of sockets, full collections at the default thresholds stall every race noticeably."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _end_with(parent: BaseProcess) -> None:
    """A worker that outlived a killed parent would keep the port from the next server."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()


class _Workers(Multiprocess):
    def __init__(self, config: uvicorn.Config, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        self.on_ready = on_ready
        if sys.platform == "win32":
            super().__init__(config, [listener])
            return
        # uvicorn would take a closed terminal as a request for new workers.
        on_hangup = signal.getsignal(signal.SIGHUP)
        super().__init__(config, [listener])
        signal.signal(signal.SIGHUP, on_hangup)

    def init_processes(self) -> None:
        super().init_processes()
        for worker in self.processes:
            worker.wait_until_ready(WORKER_PATIENCE_SECONDS)
        if all(worker.process.is_alive() for worker in self.processes):
            self.on_ready()
