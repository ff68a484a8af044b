"""What a club keeps beside its name, members and games, and the changes to that.

Each transition edits the copy that it is given, or refuses. Callers check who is on the member list.
"""

from msgspec import Struct
from msgspec.structs import replace

from lucie.races.model.race import DAY, UNASSISTED
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Assists

MAX_MEMBERS = 1000
"""In a club with an owner. It is also the most removals, transfers and departures that a club remembers."""
MAX_ROUNDS = 10
MAX_CLAIMS = 20
MAX_ASSISTED = 100
RECENT_RACES = 3
KEEP_CLAIM = 7 * DAY
TAKE_BACK_WITHIN = 30 * DAY


class Claim(Struct, frozen=True):
    member: str
    at: int


class Transfer(Struct, frozen=True):
    new: str
    confirmed_by: str
    at: int
    was_owner: bool
    was_member: bool
    """Whether the new player had joined by themselves before. If so they stay when it is taken back."""


class Club(Struct, omit_defaults=True):
    owner: str | None = None
    races: list[str] = []
    """Its last few, newest first."""
    rounds: list[str] = []
    """Those that are not counted yet."""
    removed: list[str] = []
    assists: dict[str, Assists] = {}
    claims: dict[str, Claim] = {}
    """By the newcomer."""
    transfers: dict[str, Transfer] = {}
    """By the old player. Games stay under the id that played them, and these say whose they are now."""
    departures: list[tuple[str, str]] = []
    """A month, and a player who left in it with points. That month's standings go without them."""

    def holder(self, player: str) -> str:
        """Who has the membership that this player had."""
        while player in self.transfers:
            player = self.transfers[player].new
        return player

    def earlier(self, player: str) -> list[str]:
        """The players who had this one's membership before."""
        return [old for old in self.transfers if self.holder(old) == player]

    def departed(self, month: str) -> set[str]:
        return {player for when, player in self.departures if when == month}

    def shuts_out(self, player: str) -> bool:
        return player in self.removed or player in self.transfers


def require_welcome(club: Club, player: str) -> None:
    if player in club.removed:
        raise RefusedError("not_allowed", "The owner removed you from this club.", "club_removed")
    if player in club.transfers:
        message = "Your place in this club has moved to another player. Take it back, or claim it."
        raise RefusedError("not_allowed", message, "club_moved")


def require_owner(club: Club, player: str) -> None:
    if player != club.owner:
        raise RefusedError("not_allowed", "Only the club's owner can do this.", "owner_only")


def not_a_member() -> RefusedError:
    return RefusedError("not_allowed", "Only a member of the club can do this.", "members_only")


def no_such_member() -> RefusedError:
    return RefusedError("not_found", "No member of this club has that id.", "no_such_member")


def add_race(club: Club, code: str) -> None:
    club.races = list(dict.fromkeys([code, *club.races]))[:RECENT_RACES]


def add_round(club: Club, code: str) -> None:
    if code not in club.rounds:
        if len(club.rounds) >= MAX_ROUNDS:
            message = f"A club can have {MAX_ROUNDS} rounds open. Close one first."
            raise RefusedError("not_allowed", message, "too_many_rounds", limit=MAX_ROUNDS)
        club.rounds.append(code)


def drop_round(club: Club, code: str) -> None:
    club.rounds = [other for other in club.rounds if other != code]


def remove(club: Club, by: str, player: str) -> None:
    require_owner(club, by)
    if player == by:
        raise RefusedError("not_allowed", "The owner cannot remove themselves. Leave instead.")
    club.removed = list(dict.fromkeys([*club.removed, player]))[-MAX_MEMBERS:]


def forget(club: Club, player: str, heir: str | None) -> None:
    """For a player who has left. Without an heir, an owner stays the owner until somebody joins."""
    club.assists.pop(player, None)
    club.claims = {one: claim for one, claim in club.claims.items() if player not in (one, claim.member)}
    if club.owner == player and heir:
        club.owner = heir


def depart(club: Club, player: str, month: str) -> None:
    if player not in club.transfers:  # whose points stay, with the new player
        club.departures = list(dict.fromkeys([*club.departures, (month, player)]))[-MAX_MEMBERS:]


def come_back(club: Club, player: str, month: str) -> None:
    club.departures = [one for one in club.departures if one != (month, player)]


def assist(club: Club, by: str, player: str, assists: Assists) -> None:
    require_owner(club, by)
    club.assists.pop(player, None)
    if assists != UNASSISTED:
        if len(club.assists) >= MAX_ASSISTED:
            message = f"A club can give help to {MAX_ASSISTED} members."
            raise RefusedError("not_allowed", message, "too_many_assisted", limit=MAX_ASSISTED)
        club.assists[player] = assists


def open_claims(club: Club, now: int) -> dict[str, Claim]:
    return {player: claim for player, claim in club.claims.items() if now < claim.at + KEEP_CLAIM}


def claim(club: Club, player: str, member: str, now: int) -> None:
    if club.owner is None:
        raise RefusedError("not_allowed", "Only a club with an owner can move a membership.", "no_owner")
    if player in club.removed:
        require_welcome(club, player)
    if player == member:
        raise RefusedError("not_allowed", "You are that member already.", "own_claim")
    club.claims = open_claims(club, now)
    if player not in club.claims and len(club.claims) >= MAX_CLAIMS:
        message = f"{MAX_CLAIMS} claims wait for an answer. A member must answer some first."
        raise RefusedError("not_allowed", message, "too_many_claims", limit=MAX_CLAIMS)
    club.claims[player] = Claim(member, now)


def drop_claim(club: Club, player: str) -> None:
    club.claims.pop(player, None)


def may_confirm(claim: Claim, claimant: str, by: str, joined_at: int) -> bool:
    """Anyone with the key can join, so a member who came after the claim has no say in it."""
    return by != claimant and joined_at <= claim.at


def require_claim(club: Club, player: str, by: str, joined_at: int, now: int) -> Claim:
    found = open_claims(club, now).get(player)
    if found is None or found.member in club.transfers or player in club.removed:
        raise RefusedError("not_found", "That player has no claim waiting.", "no_such_claim")
    if not may_confirm(found, player, by, joined_at):
        message = "Another member, who was in the club before the claim, must confirm it."
        raise RefusedError("not_allowed", message, "cannot_confirm")
    if len(club.transfers) >= MAX_MEMBERS:
        raise RefusedError("not_allowed", f"A club can move {MAX_MEMBERS:,} memberships.")
    return found


def transfer(club: Club, old: str, moved: Transfer) -> None:
    # A player who claims their way back holds a place again. This also keeps `holder` from going round.
    club.transfers.pop(moved.new, None)
    club.transfers[old] = moved
    if club.owner == old:
        club.owner = moved.new
    if old in club.assists:
        club.assists[moved.new] = club.assists.pop(old)
    drop_claim(club, moved.new)
    forget(club, old, None)


def require_transfer(club: Club, old: str, now: int) -> Transfer:
    moved = club.transfers.get(old)
    if moved is None or now >= moved.at + TAKE_BACK_WITHIN:
        message = "You have no place to take back in this club. That is possible for 30 days."
        raise RefusedError("not_allowed", message, "nothing_to_take_back")
    return moved


def take_back(club: Club, old: str, now: int) -> None:
    moved, holder = require_transfer(club, old, now), club.holder(old)
    del club.transfers[old]
    if moved.was_owner:
        club.owner = old
        # Those who passed the membership on must not get the club by taking it back in turn.
        later = moved.new
        while passed := club.transfers.get(later):
            club.transfers[later], later = replace(passed, was_owner=False), passed.new
    if holder in club.assists:
        club.assists[old] = club.assists.pop(holder)
