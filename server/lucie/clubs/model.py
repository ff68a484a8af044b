"""A club's members and what it keeps beside them, and the changes to that.

Each transition edits the copy that it is given, or refuses. One write then saves all of it.
"""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from lucie.dates import DAY
from lucie.engine import MalformedError, normalise_seed
from lucie.races.model.race import UNASSISTED
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Assists

from .schedule import Schedule

MAX_MEMBERS = 1000
"""In a club with an owner. It is also the most removals, transfers and departures that a club remembers."""
MAX_ROUNDS = 10
MAX_CLAIMS = 20
MAX_ASSISTED = 100
MAX_FOUNDING_REMATCHES = 20
RECENT_RACES = 3
KEEP_CLAIM = 7 * DAY
KEEP_OFFER = 7 * DAY
TAKE_BACK_WITHIN = 30 * DAY
NEWCOMER_FOR = 7 * DAY


def clean_key(typed: str) -> str:
    """As with a seed, case and spacing make no difference."""
    try:
        return normalise_seed(typed)
    except MalformedError:
        raise RefusedError("bad_message", "club must be 1 to 64 printable characters.", "bad_club") from None


def club_id(key: str) -> str:
    """Whoever has the key can join, and people type it. So keys in the store and logs hold this instead."""
    return sha256(key.encode()).hexdigest()[:32]


class Claim(Struct, frozen=True):
    member: str
    at: int


class Transfer(Struct, frozen=True):
    new: str
    confirmed_by: str
    at: int
    was_owner: bool
    was_member: bool
    """Whether the new player had joined before. If so, and there is room, they stay when it is taken back."""
    old_joined_at: int = 0
    new_joined_at: int | None = None
    """When each had joined, since the membership takes the earlier of the two."""


class Founding(Struct, frozen=True):
    """The race after which the club was made. It and its rematches count for all who join `until` then."""

    race: str
    until: int
    rematches: tuple[str, ...] = ()

    @property
    def races(self) -> tuple[str, ...]:
        return self.race, *self.rematches


class Chat(Struct, frozen=True, omit_defaults=True):
    """Where the club's news is posted."""

    url: str
    service: str
    lang: str
    base_url: str
    """The server's address, as the owner reached it."""
    failure: str | None = None


class Club(Struct, omit_defaults=True):
    """A member is one person. They go by their present player, and keep their earlier runs."""

    key: str = ""
    version: int = 0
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
    """A month, and a player whose member left in it. That month's standings go without their games."""
    timezone: str | None = None
    """None is the server's."""
    closed: bool = False
    """To newcomers. A member can still claim their place."""
    schedule: Schedule | None = None
    founding: Founding | None = None
    chat: Chat | None = None

    # Read with the rest, but not saved with it.
    id: str = ""
    members: dict[str, int] = {}
    """When they joined. Only those whom a change is about are read, and the two who joined first."""
    unread_members: int = 0

    @property
    def is_full(self) -> bool:
        return bool(self.owner) and len(self.members) + self.unread_members >= MAX_MEMBERS

    def holder(self, player: str) -> str:
        """Who has the membership that this player had."""
        while player in self.transfers:
            player = self.transfers[player].new
        return player

    def players_of(self, player: str) -> list[str]:
        """Each player that this member has been, the present one first."""
        holder = self.holder(player)
        return [holder, *(old for old in self.transfers if self.holder(old) == holder)]

    def whole_since(self, player: str) -> int | None:
        """Since when this member has been in the club with all their players. None if they are not in it."""
        holder, *earlier = self.players_of(player)
        if holder not in self.members:
            return None
        return max([self.members[holder], *(self.transfers[old].at for old in earlier)])

    def has_moved(self, player: str) -> bool:
        """Whether this player's place is now another's, who is still a member."""
        return player in self.transfers and self.holder(player) in self.members

    def is_open_to(self, player: str | None) -> bool:
        return not (self.closed or self.is_full or player in self.removed or player in self.transfers)

    def departed(self, month: str) -> set[str]:
        return {player for when, player in self.departures if when == month}

    def require_room_for_round(self) -> None:
        if len(self.rounds) >= MAX_ROUNDS:
            message = f"A club can have {MAX_ROUNDS} rounds open. Close one first."
            raise RefusedError("not_allowed", message, "too_many_rounds", limit=MAX_ROUNDS)


def require_welcome(club: Club, player: str) -> None:
    if player in club.removed:
        raise RefusedError("not_allowed", "The owner removed you from this club.", "club_removed")
    if player in club.transfers:
        message = "Your place in this club has moved to another player. Take it back, or claim it."
        raise RefusedError("not_allowed", message, "club_moved")


def require_owner(club: Club, player: str) -> None:
    if player != club.owner:
        raise RefusedError("not_allowed", "Only the club's owner can do this.", "owner_only")


def require_member(club: Club, player: str) -> None:
    if player not in club.members:
        raise RefusedError("not_allowed", "Only a member of the club can do this.", "members_only")


def _require_known(club: Club, player: str) -> None:
    if player not in club.members:
        raise RefusedError("not_found", "No member of this club has that id.", "no_such_member")


def add_race(club: Club, code: str) -> None:
    club.races = list(dict.fromkeys([code, *club.races]))[:RECENT_RACES]


def add_round(club: Club, code: str) -> None:
    if code not in club.rounds:
        if not (club.schedule and club.schedule.round == code):
            club.require_room_for_round()
        club.rounds.append(code)


def drop_round(club: Club, code: str) -> None:
    club.rounds = [other for other in club.rounds if other != code]


def join(club: Club, player: str, now: int, month: str) -> None:
    require_welcome(club, player)
    if player not in club.members and club.is_full:
        message = f"This club is full: it has {MAX_MEMBERS:,} members."
        raise RefusedError("not_allowed", message, "club_full", limit=MAX_MEMBERS)
    _put_in(club, player, now, month)


def require_open(club: Club, player: str) -> None:
    if club.closed and player not in club.members:
        require_welcome(club, player)
        raise RefusedError("not_allowed", "This club takes no new members.", "club_closed")


def set_open(club: Club, by: str, is_open: bool) -> None:
    require_owner(club, by)
    club.closed = not is_open


def found(club: Club, by: str, code: str, now: int) -> None:
    """Only a new club takes a race that was not its own, so nobody can pick their wins to bring along."""
    if club.owner == by and now < club.members.get(by, 0) + DAY and not club.founding:
        club.founding = Founding(code, now + KEEP_OFFER)


def add_founding_rematch(club: Club, code: str) -> None:
    founding = club.founding
    if founding and code not in founding.races and len(founding.rematches) < MAX_FOUNDING_REMATCHES:
        club.founding = replace(founding, rematches=(*founding.rematches, code))


def leave(club: Club, player: str, scored_in: str | None) -> None:
    """`scored_in` is this month, if the member may have points in it."""
    if player in club.members and scored_in:
        gone = [(scored_in, one) for one in club.players_of(player)]
        club.departures = list(dict.fromkeys([*club.departures, *gone]))[-MAX_MEMBERS:]
    _take_out(club, player)


def remove(club: Club, by: str, player: str, scored_in: str | None) -> None:
    require_owner(club, by)
    if player == by:
        raise RefusedError("not_allowed", "The owner cannot remove themselves. Leave instead.")
    if player not in club.removed:
        _require_known(club, player)
        club.removed = [*club.removed, player][-MAX_MEMBERS:]
    leave(club, player, scored_in)


def _put_in(club: Club, player: str, joined_at: int, month: str) -> None:
    club.members[player] = min(joined_at, club.members.get(player, joined_at))
    back = {(month, one) for one in club.players_of(player)}
    club.departures = [one for one in club.departures if one not in back]
    _pass_on(club)


def _take_out(club: Club, player: str) -> None:
    club.members.pop(player, None)
    club.assists.pop(player, None)
    club.claims = {one: claim for one, claim in club.claims.items() if player not in (one, claim.member)}
    _pass_on(club)
    club.closed = club.closed and bool(club.members)  # nobody would be left to open it


def _pass_on(club: Club) -> None:
    """A club whose owner has gone belongs to the member who joined first, as soon as it has one."""
    if club.owner and club.owner not in club.members and club.members:
        club.owner = min(club.members, key=lambda player: (club.members[player], player))


def assist(club: Club, by: str, player: str, assists: Assists) -> None:
    require_owner(club, by)
    _require_known(club, player)
    club.assists.pop(player, None)
    if assists != UNASSISTED:
        if len(club.assists) >= MAX_ASSISTED:
            message = f"A club can give help to {MAX_ASSISTED} members."
            raise RefusedError("not_allowed", message, "too_many_assisted", limit=MAX_ASSISTED)
        club.assists[player] = assists


def open_claims(club: Club, now: int) -> dict[str, Claim]:
    return {player: claim for player, claim in club.claims.items() if now < claim.at + KEEP_CLAIM}


def claim(club: Club, player: str, member: str, now: int) -> None:
    _require_known(club, member)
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


def drop_claim(club: Club, by: str, player: str) -> None:
    """The newcomer takes their claim back, or a member says no to it."""
    if by != player:
        require_member(club, by)
    club.claims.pop(player, None)


def may_confirm(club: Club, player: str, by: str, now: int) -> bool:
    """Anyone with the key can join. So a member who came after a claim has no say in it.

    Nor has a newcomer in a claim on the owner's place, even one who has come by taking an older place.
    """
    claim = club.claims[player]
    if by == player or by not in club.members or club.members[by] > claim.at:
        return False
    return claim.member != club.owner or by == club.owner or _is_settled_in(club, by, now)


def _is_settled_in(club: Club, player: str, now: int) -> bool:
    return now - (club.whole_since(player) or now) >= NEWCOMER_FOR


def confirm(club: Club, by: str, player: str, now: int, month: str) -> None:
    require_member(club, by)
    found = open_claims(club, now).get(player)
    if found is None or found.member not in club.members or player in club.removed:
        raise RefusedError("not_found", "That player has no claim waiting.", "no_such_claim")
    if not may_confirm(club, player, by, now):
        if found.member == club.owner:
            message = "Only the owner's old device, or another member of at least seven days, can confirm it."
            raise RefusedError("not_allowed", message, "cannot_confirm_owner")
        message = "Another member, who was in the club before the claim, must confirm it."
        raise RefusedError("not_allowed", message, "cannot_confirm")
    if len(club.transfers) >= MAX_MEMBERS:
        message = f"A club can move {MAX_MEMBERS:,} memberships."
        raise RefusedError("not_allowed", message, "too_many_transfers", limit=MAX_MEMBERS)
    old = found.member
    # A player who claims their way back holds a place again. This also keeps `holder` from going round.
    club.transfers.pop(player, None)
    club.transfers[old] = Transfer(
        player,
        by,
        now,
        club.owner == old,
        player in club.members,
        club.members[old],
        club.members.get(player),
    )
    club.claims.pop(player)
    if club.owner == old:
        club.owner = player
    _hand_over(club, old, player, club.members[old], month)
    _take_out(club, old)


def take_back(club: Club, old: str, now: int, month: str) -> None:
    moved, holder = club.transfers.get(old), club.holder(old)
    if moved is None or now >= moved.at + TAKE_BACK_WITHIN:
        message = "You have no place to take back in this club. That is possible for 30 days."
        raise RefusedError("not_allowed", message, "nothing_to_take_back")
    require_welcome(club, holder)
    del club.transfers[old]
    if moved.was_owner:
        club.owner = old
        # Those who passed the membership on must not get the club by taking it back in turn.
        later = moved.new
        while passed := club.transfers.get(later):
            club.transfers[later], later = replace(passed, was_owner=False), passed.new
    if holder not in club.members:
        return join(club, old, now, month)
    since, stays = club.members[holder], moved.was_member and holder == moved.new and not club.is_full
    _hand_over(club, holder, old, max(since, moved.old_joined_at), month)
    club.members[holder] = max(since, moved.new_joined_at or moved.at)
    if club.owner == holder and not (stays and club.members[holder] < club.members[old]):
        club.owner = old  # the club came to the holder only by the place that they had
    return None if stays else leave(club, holder, month)


def _hand_over(club: Club, giver: str, taker: str, joined_at: int, month: str) -> None:
    if giver in club.assists:
        club.assists[taker] = club.assists.pop(giver)
    _put_in(club, taker, joined_at, month)
