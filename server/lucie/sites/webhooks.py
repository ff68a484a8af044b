"""Sending each site its results, as Standard Webhooks. Every site has a queue and connections of its own."""

import asyncio
import contextlib
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

import httpx
import standardwebhooks
from msgspec import json

from lucie import metrics
from lucie.races.model.race import Race
from lucie.races.store.races import NoSuchRaceError
from lucie.store import StoreError
from lucie.store.node import logger
from lucie.store.watcher import Watcher

from . import retries
from .model import Site
from .payloads import event_of

if TYPE_CHECKING:
    from lucie.web.service import Service

TIMEOUT = 10.0
"""Seconds, from connecting to the answer's headers. The answer's body is never read."""


class _Failure(NamedTuple):
    cause: str
    """In words that hold neither the address nor the receiver's own."""
    asked_wait: int = 0
    final: bool = False


class Webhooks:
    def __init__(self, service: "Service") -> None:
        self._service, self._store = service, service.store
        sites = [site for site in service.sites.by_key.values() if site.webhook]
        tls = httpx.create_ssl_context() if sites else True
        self._clients = {
            site.key: httpx.AsyncClient(verify=tls, timeout=None, trust_env=False) for site in sites
        }
        self.watchers = {
            site.key: Watcher(
                self._store.webhooks.queue(site.key),
                self._store.clock,
                partial(self._try, site),
                together=True,
            )
            for site in sites
        }

    async def owe(self, race: Race) -> None:
        """A step after each result."""
        if race.site in self.watchers:
            await self._store.webhooks.owe(race.site, race.code)

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    async def _try(self, site: Site, code: str) -> int | None:
        """Returns when to try again."""
        store, name = self._store, f"msg_{sha256(code.encode()).hexdigest()[:24]}"
        if (since := await store.webhooks.owed_since(code)) is None:
            return None
        try:
            event = await event_of(self._service, site, (await store.races.load(code)).race)
        except NoSuchRaceError:
            self._drop(site, name, "its result has expired")
        else:
            if event and (failure := await self._send(site, name, json.encode(event))):
                now = store.clock.now()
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
        await store.webhooks.settle(code)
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
            await self._store.webhooks.note_outcome(site.key, failure.cause if failure else None)
        return failure


def _refusal(answer: httpx.Response) -> _Failure:
    return _Failure(
        f"the receiver answered {answer.status_code}",
        retries.asked_wait(answer.headers.get("retry-after", ""), datetime.now(UTC)),
        final=answer.status_code == httpx.codes.GONE,
    )
