"""Sites that embed Lucie, with their own readers, daily and webhooks."""

from .file import read_sites
from .model import Site
from .news import SiteNews
from .sites import Sites
from .store import WebhookStore
from .webhooks import Webhooks

__all__ = ["Site", "SiteNews", "Sites", "WebhookStore", "Webhooks", "read_sites"]
