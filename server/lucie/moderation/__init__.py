"""The operator's tools, for `/admin` and for `lucie remove`."""

from .moderation import Moderation
from .overview import Overview

__all__ = ["Moderation", "Overview"]
