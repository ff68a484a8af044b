"""What the routes of a club answer."""

import datetime

from msgspec import Struct

from .daily import Club as Offered
from .shapes import Assists, Options, Phase, Status


class Member(Struct):
    id: str
    name: str


class Standing(Struct):
    id: str
    name: str
    played: int
    wins: int
    points: int
    """The sum of the month's best ten games."""
    place: int
    provisional: bool
    """Whether it includes a round or daily whose seed has not opened yet."""


class Champion(Struct):
    """The winner of a past month. Equals have one each."""

    month: str
    id: str
    name: str
    points: int


class Improved(Struct):
    """The member, other than a champion, who gained most points on the month before. Equals have one each."""

    month: str
    id: str
    name: str
    gain: int


class HeadToHead(Struct):
    """The reader against one member, in the games of this month and the 11 before that gave both points."""

    wins: int
    losses: int
    ties: int


class Result(Struct):
    id: str
    name: str
    status: Status
    home: int
    time_ms: int
    place: int
    points: int
    review: str | None
    """`CODE/PLAYER`, for the review of this run. None once its result has expired."""


class Game(Struct):
    kind: str
    """`race`, `round` or `daily`. Later versions may add others."""
    race: str | None
    round: str | None
    date: datetime.date | None
    """The one of these three that fits the kind leads to the game. A code is None once it has expired."""
    title: str | None
    ended_at: int
    players: int
    results: list[Result]
    """The first ten."""
    every: str | None = None
    """`day` or `week`, if the club's schedule opened it."""


class Lobby(Struct):
    """The club's unfinished race."""

    phase: Phase
    title: str | None
    present: list[Member]
    """The people with a seat who are online."""


class Leader(Member):
    home: int
    time_ms: int


class OpenRound(Struct):
    code: str
    url: str
    title: str | None
    closes_at: int
    closed: bool
    """True while it waits only for attempts that are under way."""
    players: int
    played: bool
    """Whether the reader has an entry."""
    every: str | None
    """`day` or `week`, if the club's schedule opened it."""
    leaders: list[Leader]
    """The best three members so far."""
    waiting_for: list[Member]
    """The first 100 of the members who have not played."""
    options: Options | None = None


class Schedule(Struct):
    every: str
    """`day` or `week`."""
    closes_at: int
    """When its present round closes. While it rests, when its last one did."""
    timezone: str
    options: Options
    round: str | None
    """The code of its present round. None while it rests."""


class Chat(Struct):
    """Where the club's news is posted. Its address is never shown."""

    service: str
    """`discord`, `slack` or `other`."""
    lang: str
    failure: str | None
    """While its last message has failed: `away`, `refused`, or `gone`, after which nothing more is sent."""


class Daily(Struct):
    date: datetime.date
    number: int
    ends_at: int
    players: int
    played: bool
    leader: Leader | None


class Claim(Struct):
    """A newcomer who says that they are one of the members."""

    player: Member
    member: Member
    at: int
    yours_to_confirm: bool


class Transfer(Struct):
    """A membership that has moved to another player."""

    old: Member
    new: Member
    confirmed_by: Member
    at: int
    until: int
    """The old player can take it back until then."""


class You(Struct):
    id: str
    member: bool
    removed: bool
    moved: bool
    """Whether the reader's membership has moved to another player."""
    invited: bool = False
    """Whether the reader was offered the club after a race, and the offer still waits."""


class Club(Struct):
    club: str
    """Its key."""
    name: str
    url: str
    temporary: bool
    """Whether `url` is an address that will not last."""
    owner: str | None
    members: list[Member]
    member_count: int
    assists: dict[str, Assists]
    race: str | None
    lobby: Lobby | None
    rounds: list[OpenRound]
    daily: Daily
    month: str
    standings: list[Standing]
    champions: list[Champion]
    games: list[Game]
    page: int
    pages: int
    claims: list[Claim]
    transfers: list[Transfer]
    now: int
    you: You | None
    open: bool
    """Whether newcomers can join."""
    timezone: str
    this_month: str
    month_ends_at: int
    schedule: Schedule | None
    improved: list[Improved]
    """For the last three months that have a champion, and for `month`."""
    chat: Chat | None
    """Only for the owner."""
    champion_due: str | None = None
    """A month that has ended with points, and gets its champion once its last game is counted."""


class OwnClub(Struct):
    """One of the reader's clubs, in short."""

    club: str
    name: str
    url: str
    race: str | None
    lobby: Lobby | None
    rounds: list[OpenRound]
    place: int | None
    """The reader's, this month."""


class OwnClubs(Struct):
    clubs: list[OwnClub]
    offer: Offered | None = None
    """The club that the reader was last offered after a race. It waits for seven days."""
