"""Sending one queue of letters, each until it is taken, refused or too late."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from msgspec import json

from lucie import metrics
from lucie.dates import DAY
from lucie.delivery import Failure, Outbox, Sender, retries
from lucie.store import Node
from lucie.store.jobs import AT_ONCE, Watcher

from .messages import NotYetError
from .model import NEWS_LASTS, Letter

logger = logging.getLogger("lucie")

LEAVE_ALONE = 60_000

Send = Callable[[Letter], Awaitable[Failure | int | None]]
"""Gives None if the letter is done with, or the instant until which it must wait."""


def may_pass(failure: Failure) -> bool:
    """Any other answer would only come again, and the services hold repeats of those against a sender."""
    return failure.status is None or failure.status >= 500 or failure.status == HTTPStatus.TOO_MANY_REQUESTS


class Courier:
    def __init__(self, node: Node, channel: str, send: Send) -> None:
        self._clock, self._channel, self._send = node.store.clock, channel, send
        self._outbox, self._sender = Outbox(node.store.database, NEWS_LASTS + 2 * DAY), Sender()
        self._queue = f"clubs/{channel}"  # no site can have that key
        self.watcher = Watcher(self._outbox.queue(self._queue), self._try, at_once=AT_ONCE)
        self._stalled_until: dict[str, int] = {}
        self.close = self._sender.close
        node.duties.append(self.watcher.watch)

    async def owe(self, letter: Letter, not_before: int = 0) -> None:
        if max(not_before, self._clock.now()) < letter.news.expires_at:
            await self._outbox.owe(self._queue, json.encode(letter).decode(), not_before)

    async def post(self, url: str, body: bytes, headers: dict[str, str]) -> Failure | None:
        """A service that has stopped answering is left alone for a while, so it holds up no other."""
        host = urlsplit(url).netloc
        if self._clock.now() < self._stalled_until.get(host, 0):
            return Failure("the service has stopped answering")
        failure = await self._sender.post(url, body, headers)
        if failure and failure.timed_out:
            self._stalled_until[host] = self._clock.now() + LEAVE_ALONE
        metrics.NOTIFICATIONS.labels(self._channel, "failed" if failure else "sent").inc()
        return failure

    async def _try(self, job: str) -> int | None:
        """Returns when to try again."""
        letter, since = json.decode(job, type=Letter), await self._outbox.owed_since(job)
        if since is None or self._clock.now() >= letter.news.expires_at:
            return None
        try:
            outcome = await self._send(letter)
        except NotYetError:
            outcome = self._clock.now() + retries.SHORTEST_WAIT
        now = self._clock.now()
        if isinstance(outcome, Failure):
            logger.info("A %s message of club %s failed: %s.", self._channel, letter.news.club, outcome.cause)
            outcome = now + retries.next_wait(now - since, outcome.asked_wait) if may_pass(outcome) else None
        if outcome and outcome < letter.news.expires_at:
            return outcome
        await self._outbox.settle(job)
        return None
