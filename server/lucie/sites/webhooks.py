"""Sending each site its webhooks, as Standard Webhooks. Every site has a queue and connections of its own."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import httpx
import standardwebhooks
from msgspec import json

from lucie import metrics
from lucie.players import Players
from lucie.races import Races
from lucie.rounds import RoundStore
from lucie.store import Node, StoreError
from lucie.store.jobs import Watcher

from . import retries
from .model import Site
from .payloads import webhook_of
from .store import WebhookStore

logger = logging.getLogger("lucie")

TIMEOUT = 10.0
"""Seconds, from connecting to the answer's headers. The answer's body is never read."""


class _Failure(NamedTuple):
    cause: str
    """In words that hold neither the address nor the receiver's own."""
    asked_wait: int = 0
    final: bool = False


class Webhooks:
    def __init__(
        self,
        sites: Iterable[Site],
        node: Node,
        stored: WebhookStore,
        races: Races,
        rounds: RoundStore,
        players: Players,
    ) -> None:
        self._clock, self._stored, self._races = node.store.clock, stored, races
        self._rounds, self._players = rounds, players
        sites = [site for site in sites if site.webhook]
        tls = httpx.create_ssl_context() if sites else True
        self._clients = {
            site.key: httpx.AsyncClient(verify=tls, timeout=None, trust_env=False) for site in sites
        }
        self.watchers = {
            site.key: Watcher(stored.queue(site.key), partial(self._try, site), together=True)
            for site in sites
        }
        node.duties += (watcher.watch for watcher in self.watchers.values())

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    async def _try(self, site: Site, job: str) -> int | None:
        """Returns when to try again."""
        name = f"msg_{sha256(job.encode()).hexdigest()[:24]}"
        if (since := await self._stored.owed_since(job)) is None:
            return None
        if (body := await self._body(site, name, job)) and (failure := await self._send(site, name, body)):
            now = self._clock.now()
            if failure.final:
                self._drop(site, name, failure.cause)
            elif now >= since + retries.RETRY_FOR:
                self._drop(site, name, f"it has failed for three days, last because {failure.cause}")
            else:
                wait = retries.next_wait(now - since, failure.asked_wait)
                logger.warning(
                    "Webhook %s of %s failed: %s. Next try in %d s.",
                    name,
                    site.key,
                    failure.cause,
                    wait / 1000,
                )
                return now + wait
        await self._stored.settle(job)
        return None

    async def _body(self, site: Site, name: str, job: str) -> bytes | None:
        if not job.isalnum():
            return job.encode()
        if race := await self._races.find(job):
            webhook = await webhook_of(site, race, self._players, self._rounds)
            return json.encode(webhook) if webhook else None
        self._drop(site, name, "its result has expired")
        return None

    def _drop(self, site: Site, name: str, why: str) -> None:
        metrics.WEBHOOKS.labels(site.key, "dropped").inc()
        logger.error("Webhook %s of %s is given up: %s.", name, site.key, why)

    async def _send(self, site: Site, name: str, body: bytes) -> _Failure | None:
        assert site.webhook
        assert site.webhook_secret
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": standardwebhooks.Webhook(site.webhook_secret).sign(name, now, body.decode()),
        }
        request = self._clients[site.key].stream("POST", site.webhook, content=body, headers=headers)
        try:
            async with asyncio.timeout(TIMEOUT), request as answer:
                failure = None if answer.is_success else _refusal(answer)
        except TimeoutError:
            failure = _Failure(f"the receiver gave no answer in {TIMEOUT:g} s")
        except (httpx.HTTPError, httpx.InvalidURL) as problem:
            failure = _Failure(f"the receiver could not be reached ({type(problem).__name__})")
        metrics.WEBHOOKS.labels(site.key, "failed" if failure else "sent").inc()
        with contextlib.suppress(StoreError):
            await self._stored.note_outcome(site.key, failure.cause if failure else None)
        return failure


def _refusal(answer: httpx.Response) -> _Failure:
    return _Failure(
        f"the receiver answered {answer.status_code}",
        retries.asked_wait(answer.headers.get("retry-after", ""), datetime.now(UTC)),
        final=answer.status_code == httpx.codes.GONE,
    )
