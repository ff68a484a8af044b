"""Telling a club's members its news: by Web Push, in their chat, and in their calendars."""

from .addresses import Addresses
from .chats import Chats
from .messages import Messages
from .news import ClubNews
from .push import Push

__all__ = ["Addresses", "Chats", "ClubNews", "Messages", "Push"]
