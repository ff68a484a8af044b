"""Posting to other servers until they take it: sites' webhooks, chats and push services."""

from .outbox import Outbox
from .sender import Failure, Sender

__all__ = ["Failure", "Outbox", "Sender"]
