"""The keys that the store itself must know. Each feature names its own in its `store.py`.

Keys that one script touches share a hash tag, in braces. A backup holds every key that `NOT_BACKED_UP` does
not name. Give a queue of owed work the tag `{site}`: a backup then has either the work or its outcome.
"""

import fnmatch
import re

PREFIX = "lucie:"
SHARED = PREFIX + "{site}:"
"""What begins the keys that belong to the whole server."""

FORMAT_VERSION = 3

FORMAT = SHARED + "format"
"""A string: the version of this layout. A node that knows only older ones refuses the store."""

RESTORING = 999
"""The value of `FORMAT` while a restore replaces the data. Nodes of every version refuse it."""

FORMAT_REACHED = SHARED + "format_reached"
"""A string, only during an upgrade: the version that all the data has reached. A backup must hold it."""

NODES = SHARED + "nodes"
"""A sorted set: each node, by the instant at which its lease lapses."""

SECRET = SHARED + "secret"
"""A string: what signed players' ids are made from, and the daily seeds unless the operator gives one."""

SETTINGS = SHARED + "settings"
"""A string: the `StoreSettings` of the node that connected last, as JSON."""

EVENTS = SHARED + "events"
"""A sorted set: the events that some subscriber may not have handled yet, by when to deliver them."""

TALLIES = SHARED + "tallies"
"""A hash: `DATE players`, `DATE games` and `DATE attempts`."""

SIZES = SHARED + "sizes"
"""A hash: the store's size on each date."""

BACKUPS = SHARED + "backups:"
"""What begins the keys of automatic backups."""

STAGING = PREFIX + "restore:"
"""What begins the temporary names of a restore's keys."""


def online(node: str) -> str:
    """A string, for as long as a lease: how many seats have a connection to the node."""
    return f"{SHARED}online:{node}"


# A backup copies a race with its moves at one instant, and players after all that points to them.

DEADLINES = SHARED + "races_due"
"""A sorted set: started races whose results are not made or not followed up yet, by when to look."""


def player(player_id: str) -> str:
    """A hash, which `lucie.players` describes."""
    return f"{PREFIX}player:{player_id}"


def race(code: str) -> str:
    """A hash, and the name of the race's channel.

    document  the race as JSON, without standings; once it has a result, only what differs from that
    version   rises when the race is saved or a run ends; the basis of compare-and-set
    rev       rises with every change, moves included
    clock     the latest time that the race has seen. Its own time never goes below this
    starts_at
    ends_at   for the scripts
    shared    1 if several nodes have connections to the race, so that moves must be published
    g:PLAYER  the gate: the one connection that may move for this player
    s:PLAYER  the player's standing as JSON
    """
    return f"{PREFIX}{{{code}}}:race"


def result(code: str) -> str:
    """A list of two binary values: the summary and the logs of a `Result`."""
    return f"{PREFIX}{{{code}}}:result"


def race_and_result(code: str) -> list[str]:
    return [race(code), result(code)]


def log(code: str, player_id: str) -> str:
    """A list: a player's moves as `1250 home AC`, in milliseconds from their start."""
    return f"{PREFIX}{{{code}}}:log:{player_id}"


NOT_BACKED_UP = (
    *(FORMAT, NODES, SIZES, online("*"), BACKUPS + "*", STAGING + "*"),
    *(SHARED + "queue", SHARED + "stock:*", PREFIX + "build:*", PREFIX + "club_stamp:*", PREFIX + "bots:*"),
)
"""Patterns of the keys that are temporary, or that a server makes again by itself."""

_TAG = re.compile(r"\{([^}]+)\}")
_not_backed_up = re.compile("|".join(map(fnmatch.translate, NOT_BACKED_UP)))


def is_backed_up(key: str) -> bool:
    return not _not_backed_up.match(key)


def tag_of(key: str) -> str:
    """The part of a key that decides its place in a cluster."""
    return match[1] if (match := _TAG.search(key)) else key
