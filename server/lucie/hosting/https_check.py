"""Whether `--domain` works: the server opens one of its own WebSockets, as a player's browser would."""

import logging
import socket
import time

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from lucie.hosting.managed_caddy import LOOPBACK, Caddy

log = logging.getLogger(__name__)

WAIT_FOR_CERTIFICATE, PATIENCE = 90, 5
"""Seconds."""


def find_problem(caddy: Caddy, public_url: str) -> str | None:
    """Wait for the certificate, and check. A problem is logged too."""
    name, deadline = caddy.domain.name, time.monotonic() + WAIT_FOR_CERTIFICATE
    while failure := _failure(caddy, public_url, LOOPBACK):
        if caddy.refusal:
            return caddy.refusal
        if time.monotonic() > deadline:
            log.error(problem := f"{public_url} does not work yet: {failure}. See {caddy.log}.")
            return problem
        time.sleep(0.25)
    if caddy.domain.is_local or not (failure := _failure(caddy, public_url, name)):
        return None
    problem = (
        f"The certificate is there, but this machine cannot reach {name} itself: {failure}. If a phone "
        f"cannot either, check the name's DNS records, and open port {caddy.domain.port} in the firewall."
    )
    log.warning("%s", problem)
    return problem


def _failure(caddy: Caddy, public_url: str, host: str) -> str | None:
    # Only browsers that the operator has prepared trust another authority.
    context = httpx.create_ssl_context(verify=caddy.domain.is_public)
    url = public_url.replace("https", "wss", 1) + "/ws/updates"
    try:
        with (
            socket.create_connection((host, caddy.domain.port), PATIENCE) as line,
            connect(url, sock=line, ssl=context, open_timeout=PATIENCE),
        ):
            return None
    except (OSError, WebSocketException) as error:
        return str(error) or type(error).__name__
