"""Every key in the store. Keys that one script touches share a hash tag, in braces.

A backup holds every key that `NOT_BACKED_UP` does not name. Give a queue of owed work the tag `{site}`, or
the tag of the keys that the work writes: a backup then has either the work or its outcome.
"""

import fnmatch
import re
from hashlib import sha256

PREFIX = "lucie:"
FORMAT_VERSION = 2

FORMAT = PREFIX + "{site}:format"
"""A string: the version of this layout. A node that knows only older ones refuses the store."""

RESTORING = 999
"""The value of `FORMAT` while a restore replaces the data. Nodes of every version refuse it."""

FORMAT_REACHED = PREFIX + "{site}:format_reached"
"""A string, only during an upgrade: the version that all the data has reached. A backup must hold it."""

NODES = PREFIX + "{site}:nodes"
"""A sorted set: each node, by the instant at which its lease lapses."""

SECRET = PREFIX + "{site}:secret"
"""A string: what the daily seeds are made from, unless the operator gives one."""

SETTINGS = PREFIX + "{site}:settings"
"""A string: the `StoreSettings` of the node that connected last, as JSON."""

STAGING = PREFIX + "restore:"
"""What begins the temporary names of a restore's keys."""

DEADLINES = PREFIX + "{site}:due"
"""A sorted set: started races whose results are not made or not followed up yet, by when to look."""

ROUND_DEADLINES = PREFIX + "{site}:round_deadlines"
"""A sorted set, by when to look: rounds whose seeds have yet to open or be counted.

A member is the id of a player's round, or the id of a daily, a space and the key of a club that played it.
"""

TALLIES = PREFIX + "{site}:tallies"
"""A hash: `DATE players`, `DATE games` and `DATE attempts`."""

SIZES = PREFIX + "{site}:sizes"
"""A hash: the store's size on each date."""

QUEUE = PREFIX + "{site}:queue"
"""A hash: the `code` of the quick race that is filling, `until` when, and the places `taken`.

Each `t:TICKET` is a place that was given lately, as its race's code and `until`.
"""


def player(player_id: str) -> str:
    """A hash.

    name
    secret  the token's digest
    d:ROUND the cards home and the time of an entry, and `suspect` if it is. The server's daily
            goes by its date alone
    r:ROUND the code of an attempt whose entry was removed
    m:CLUB  when the player joined the club
    made_up 1 while the name is a made-up one, and 0 once that is replaced or a name is erased
    practice
            the code of the latest practice game
    barred  1 if the operator has barred the player
    site
    sub     who a site says that the player is
    given   the digest of the name that the site gave last
    salt    part of what a signed player's token is made from
    played
    solved  how many games
    b:GRADE the best time, and the code of its race
    """
    return f"{PREFIX}player:{player_id}"


def deleted(token_digest: str) -> str:
    """A string, for as long as an idle player is kept: the player of this token has been deleted."""
    return f"{PREFIX}deleted:{token_digest}"


def history(player_id: str) -> str:
    """A list: a `HistoryRow` for each finished game, newest first. Its hash tag is the player's whole key."""
    return f"{PREFIX}history:{{{player(player_id)}}}"


def ghosts(player_id: str) -> str:
    """A sorted set: other races with the player's name, such as their ghost's, by when they expire."""
    return f"{PREFIX}ghosts:{{{player(player_id)}}}"


def open_games(player_id: str) -> str:
    """A sorted set: the races and round ids that may still wait for the player, by when they cannot."""
    return f"{PREFIX}open:{{{player(player_id)}}}"


def webhooks(site: str) -> str:
    """A sorted set: the races whose webhooks a site has yet to take, by when to try."""
    return f"{PREFIX}{{site}}:webhooks:{site}"


def webhook_failure(site: str) -> str:
    """A string, for a day: the site's last `Failure` as JSON."""
    return f"{PREFIX}{{site}}:webhook_failure:{site}"


def online(node: str) -> str:
    """A string, for as long as a lease: how many seats have a connection to the node."""
    return f"{PREFIX}{{site}}:online:{node}"


def webhook(code: str) -> str:
    """A string, for two days: since when a race's webhook is owed, or 0 once it is done with."""
    return f"{PREFIX}{{{code}}}:webhook"


def build(digest: str) -> str:
    """A hash: the text of each script and style sheet in a build of the client."""
    return f"{PREFIX}build:{digest}"


def stock(rules: str, grade: str) -> str:
    """A set: fair seeds that nobody has been dealt."""
    return f"{PREFIX}{{site}}:stock:{rules}:{grade}"


def stock_batch(batch: str) -> str:
    """A string, for half a minute: this batch of seeds has been added to the stock."""
    return stock("batch", batch)


def race(code: str) -> str:
    """A hash, and the name of the race's channel.

    json      the race as JSON, without standings; once it has a result, only what differs from that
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


def deal(round_id: str) -> str:
    """A string: what the round's opener has fixed, as JSON. It also names the round's channel."""
    return _of_round(round_id, "deal")


def round_state(round_id: str) -> str:
    """A hash, for a player's round: `closes_at`, and `opened_at` once its seed has opened."""
    return _of_round(round_id, "state")


def running(round_id: str) -> str:
    """A sorted set, for a player's round: who has started and has no entry yet, by when they must be done."""
    return _of_round(round_id, "running")


def attempt(round_id: str, player_id: str) -> str:
    """A string: the code of a player's attempt."""
    return _of_round(round_id, f"attempt:{player_id}")


def entries(round_id: str) -> str:
    """A hash: each player's `Entry` as JSON, or nothing once it is withdrawn."""
    return _of_round(round_id, "entries")


def board(round_id: str, club_key: str | None = None) -> str:
    """A sorted set: the players with an entry, best first. Everyone, or the members of one club."""
    return _of_round(round_id, f"club:{_digest(club_key)}" if club_key else "board")


def suspects(round_id: str, club_key: str | None = None) -> str:
    """A sorted set: the part of a board whose entries are suspect, with the same scores."""
    return _of_round(round_id, f"suspects:{_digest(club_key)}" if club_key else "suspects")


def winners(round_id: str) -> str:
    """A sorted set: the attempts whose results may be kept for ever. At rest, only the leading ones."""
    return _of_round(round_id, "winners")


def club(key: str) -> str:
    """A string: a club's name. It also names the club's channel."""
    return f"{PREFIX}club:{_digest(key)}"


def members(key: str) -> str:
    """A sorted set: a club's players, by when they joined. Its hash tag is the club's whole key."""
    return f"{PREFIX}members:{{{club(key)}}}"


def club_state(key: str) -> str:
    """A string: the `Club` as JSON, once it has anything to keep."""
    return f"{PREFIX}club_state:{{{club(key)}}}"


def club_games(key: str) -> list[str]:
    """The keys of a club's counted games. The last three are sorted sets that are read by their text.

    games   a hash: each `Game` as JSON, by its id
    order   a sorted set: the games' ids, by when they ended
    totals  a hash: `MONTH PLAYER` gives `PLAYED WINS` and the points of the best games
    scores  `GAME PLAYER MONTH POINTS WINS`: what each game has added, so that it can be replaced
    best    `MONTH PLAYER RANK GAME`: each player's games, best first. RANK is 9,999,999 less the points
    table   `MONTH RANK PLAYER`: each month's players, best first
    """
    parts = ("games", "order", "totals", "scores", "best", "table")
    return [f"{PREFIX}club_{part}:{{{club(key)}}}" for part in parts]


def is_board(key: str) -> bool:
    part = key.partition("}:")[2]
    return part == "board" or part.startswith(("club:", "suspects"))


NOT_BACKED_UP = (FORMAT, NODES, QUEUE, SIZES, online("*"), build("*"), stock("*", "*"), STAGING + "*")
"""Patterns of the keys that are temporary, or that a server makes again by itself."""

_not_backed_up = re.compile("|".join(map(fnmatch.translate, NOT_BACKED_UP)))


def is_backed_up(key: str) -> bool:
    return not _not_backed_up.match(key)


def _of_round(round_id: str, part: str) -> str:
    return f"{PREFIX}{{{round_id}}}:{part}"


def _digest(text: str) -> str:
    """What people type never becomes part of a key."""
    return sha256(text.encode()).hexdigest()[:32]
