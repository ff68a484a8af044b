"""Sending each site its webhooks, as Standard Webhooks. Every site has a queue and connections of its own."""

import contextlib
import logging
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from http import HTTPStatus

import standardwebhooks
from msgspec import json

from lucie import metrics
from lucie.dates import DAY
from lucie.delivery import Failure, Sender, retries
from lucie.players import Players
from lucie.races import Races
from lucie.rounds import RoundStore
from lucie.store import Node, StoreError
from lucie.store.jobs import AT_ONCE, Watcher

from .model import Site
from .payloads import webhook_of
from .store import WebhookStore

logger = logging.getLogger("lucie")

RETRY_FOR = 3 * DAY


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
        self._senders = {site.key: Sender() for site in sites}
        self.watchers = {
            site.key: Watcher(stored.queue(site.key), partial(self._try, site), at_once=AT_ONCE)
            for site in sites
        }
        node.duties += (watcher.watch for watcher in self.watchers.values())

    async def close(self) -> None:
        for sender in self._senders.values():
            await sender.close()

    async def _try(self, site: Site, job: str) -> int | None:
        """Returns when to try again."""
        name = f"msg_{sha256(job.encode()).hexdigest()[:24]}"
        if (since := await self._stored.owed_since(job)) is None:
            return None
        if (body := await self._body(site, name, job)) and (failure := await self._send(site, name, body)):
            now = self._clock.now()
            if failure.status == HTTPStatus.GONE:
                self._drop(site, name, failure.cause)
            elif now >= since + RETRY_FOR:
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

    async def _send(self, site: Site, name: str, body: bytes) -> Failure | None:
        assert site.webhook
        assert site.webhook_secret
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": standardwebhooks.Webhook(site.webhook_secret).sign(name, now, body.decode()),
        }
        failure = await self._senders[site.key].post(site.webhook, body, headers)
        metrics.WEBHOOKS.labels(site.key, "failed" if failure else "sent").inc()
        with contextlib.suppress(StoreError):
            await self._stored.note_outcome(site.key, failure.cause if failure else None)
        return failure
