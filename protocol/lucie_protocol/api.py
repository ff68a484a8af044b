"""The routes of the daily, rounds, clubs and sites, as functions.

Each takes the server's address, then what it is about, then a token. A refusal raises `RefusedError`.
"""

import datetime
from typing import Literal, TypedDict, Unpack
from urllib.parse import quote, urlsplit

from ._http import ask
from .clubs import Club, OwnClub, OwnClubs
from .daily import Club as ClubName
from .daily import Clubs, Day, NewClub
from .rounds import Round
from .shapes import Difficulty, GameName, Identity, Invitation
from .sites import Site


class _GameOptions(TypedDict, total=False):
    rules: Literal["merci", "classic"]
    game: GameName
    difficulty: Difficulty
    seed: str | int | None
    undo: bool
    hints: bool
    auto_home: bool
    time_limit: int
    title: str | None


class _RoundOptions(_GameOptions, total=False):
    club: str | None
    open_for: int


class _RaceOptions(_GameOptions, total=False):
    countdown: int
    max_players: int
    auto_start: int | None
    open_boards: bool
    races: int | None
    auto_next: bool
    reactions: bool


def split_link(link: str) -> tuple[str, str]:
    """The server's address and the code, from a race's link.

    >>> split_link("https://example.org/cards/r/G4MZXKA3S5?lang=fr")
    ('https://example.org/cards', 'G4MZXKA3S5')
    """
    parts = urlsplit(link.strip())
    prefix, joint, code = parts.path.rstrip("/").rpartition("/r/")
    if parts.scheme not in ("http", "https") or not joint or "/" in code:
        raise ValueError(f"{link!r} is not a race's link, such as https://example.org/r/G4MZXKA3S5.")
    return f"{parts.scheme}://{parts.netloc}{prefix}", code


def _part(text: str) -> str:
    return quote(text, safe="")


# Sites


async def read_site(server: str, site: str) -> Site:
    return await ask(server, f"GET /api/sites/{_part(site)}", Site)


async def sign_in(server: str, site: str, identity: str) -> Identity:
    """The player of the reader whom a site's JWT names."""
    return await ask(server, f"POST /api/sites/{_part(site)}/players", Identity, body={"identity": identity})


# The daily


async def read_daily(
    server: str,
    token: str | None = None,
    *,
    date: datetime.date | None = None,
    site: str | None = None,
    club: str | None = None,
    page: int | None = None,
    size: int | None = None,
    checked: bool = False,
) -> Day:
    """Today, or `date`. The leaderboard keeps only `club`'s members, and with `checked` no suspect row."""
    route = f"GET /api/daily/{date}" if date else "GET /api/daily"
    only = "true" if checked else None
    return await ask(server, route, Day, token, site=site, club=club, page=page, size=size, checked=only)


async def attempt_daily(
    server: str, token: str, *, site: str | None = None, club: str | None = None
) -> Invitation:
    """The player's one attempt of today: connect to it and send `Start`. `club` gives it ghosts."""
    return await ask(server, "POST /api/daily/attempts", Invitation, token, site=site, club=club)


# Rounds


async def create_round(
    server: str, token: str, *, site: str | None = None, **options: Unpack[_RoundOptions]
) -> Invitation:
    return await ask(server, "POST /api/rounds", Invitation, token, options, site=site)


async def read_round(
    server: str,
    code: str,
    token: str | None = None,
    *,
    page: int | None = None,
    size: int | None = None,
    checked: bool = False,
) -> Round:
    only = "true" if checked else None
    return await ask(
        server, f"GET /api/rounds/{_part(code)}", Round, token, page=page, size=size, checked=only
    )


async def attempt_round(server: str, code: str, token: str) -> Invitation:
    """The player's one attempt: connect to it and send `Start`."""
    return await ask(server, f"POST /api/rounds/{_part(code)}/attempts", Invitation, token)


async def close_round(server: str, code: str, token: str) -> Round:
    return await ask(server, f"POST /api/rounds/{_part(code)}/close", Round, token)


# Clubs. `club` is a club's key.


async def create_club(server: str, name: str, token: str | None = None) -> NewClub:
    """With a token, that player owns it."""
    return await ask(server, "POST /api/clubs", NewClub, token, {"name": name})


async def read_club(
    server: str, club: str, token: str | None = None, *, month: str | None = None, page: int | None = None
) -> Club:
    """`month`, such as `2027-03`, chooses the standings, and `page` the past games."""
    return await ask(server, "GET /api/club", Club, token, club=club, month=month, page=page)


async def read_my_clubs(server: str, token: str) -> list[OwnClub]:
    return (await ask(server, "GET /api/me/clubs", OwnClubs, token)).clubs


async def join_club(server: str, club: str, token: str) -> list[ClubName]:
    """Returns all of the player's clubs."""
    return (await ask(server, "POST /api/me/clubs", Clubs, token, {"club": club})).clubs


async def leave_club(server: str, club: str, token: str) -> list[ClubName]:
    """Returns the clubs that the player still has."""
    return (await ask(server, "DELETE /api/me/clubs", Clubs, token, club=club)).clubs


async def gather_club(server: str, club: str, token: str, **options: Unpack[_RaceOptions]) -> Invitation:
    """The club's unfinished race. The options apply only if it has to be made."""
    return await ask(server, "POST /api/club/race", Invitation, token, options, club=club)


async def rename_club(server: str, club: str, token: str, *, name: str) -> Club:
    return await ask(server, "PATCH /api/club", Club, token, {"name": name}, club=club)


async def remove_member(server: str, club: str, token: str, *, player: str) -> Club:
    return await ask(server, "DELETE /api/club/members", Club, token, club=club, player=player)


async def assist_member(
    server: str, club: str, token: str, *, player: str, undo: bool = False, hints: bool = False
) -> Club:
    body = {"player": player, "undo": undo, "hints": hints}
    return await ask(server, "POST /api/club/assists", Club, token, body, club=club)


async def claim_membership(server: str, club: str, token: str, *, member: str) -> Club:
    """Say, as a new player, which member you are."""
    return await ask(server, "POST /api/club/claims", Club, token, {"member": member}, club=club)


async def confirm_claim(server: str, club: str, token: str, *, player: str) -> Club:
    return await ask(server, "POST /api/club/claims/confirm", Club, token, {"player": player}, club=club)


async def drop_claim(server: str, club: str, token: str, *, player: str) -> Club:
    return await ask(server, "DELETE /api/club/claims", Club, token, club=club, player=player)


async def take_membership_back(server: str, club: str, token: str) -> Club:
    return await ask(server, "POST /api/club/take-back", Club, token, club=club)
