"""What every route needs: declaring it, reading its request, refusals and limits."""

from .answers import answer, read_body
from .context import base_path, base_url, context_of, reading
from .fair_queue import FairQueue, for_everyone
from .parameters import PAGE, SITE, SIZE, Parameter
from .requests import identify, site_asked, viewer, zone_given
from .routing import Routes

__all__ = [
    "PAGE",
    "SITE",
    "SIZE",
    "FairQueue",
    "Parameter",
    "Routes",
    "answer",
    "base_path",
    "base_url",
    "context_of",
    "for_everyone",
    "identify",
    "read_body",
    "reading",
    "site_asked",
    "viewer",
    "zone_given",
]
