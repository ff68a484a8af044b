"""A series: races joined by rematches, which carry on the score, the assists, and perhaps the host.

Each transition edits the copy of the race that it is given, or refuses.
"""

from collections.abc import Sequence
from heapq import nlargest

from msgspec.structs import replace

from lucie.deals.model import Deal
from lucie_protocol.errors import RefusedError
from lucie_protocol.shapes import Options

from . import labels
from .race import Offer, Race, Seat
from .ranking import series_points, series_score
from .seating import fixed_attempt, require_host, require_seat

MAX_SCORES = 1000
"""So many players' scores are carried on, the best first."""


def require_rematch(race: Race, connection_id: str, player: str | None) -> None:
    if player is None or player != race.host:
        require_seat(race, connection_id, "ask for a rematch")
    if not race.of_kind.rematch:
        raise fixed_attempt(race, "has no rematch")
    if race.options.races:
        require_host(race, player, "move a series on")
    _require_finished(race, "A rematch can be asked for once the race is finished.")


def moves_on(race: Race) -> bool:
    """Whether the next race follows this one unasked."""
    return bool(race.options.auto_next and race.of_kind.rematch and race.number < (race.options.races or 0))


def sequel(race: Race, code: str, deal: Deal, bots: Sequence[Seat] = (), by: str | None = None) -> Race:
    """The rematch of a finished race. After the last race of a series, it is the first of a new one."""
    assert race.of_kind.rematch
    following = Race(
        code,
        race.options,
        deal,
        race.of_kind.rematch,
        seats={seat.id: seat for seat in bots},
        assists=race.assists,
        standing_assists=race.standing_assists,
        club=race.club,
        site=race.site,
        previous=race.code,
        labels=labels.assign(race, labels.seated_names(race)),
    )
    carry_offer(following, race)
    if race.number != race.options.races:
        following.number = race.number + 1
        carry_scores(following, race)
        absent = [pair for pair in race.labels.items() if pair[0] not in race.seats]
        following.labels = dict([*absent, *following.labels.items()][-MAX_SCORES:])
    still_here = sum(seat.connection_id is not None for seat in race.seats.values())
    if moves_on(race) and still_here >= min(2, len(race.people)):  # nobody races on alone by accident
        following.expected = still_here
    if race.options.races:
        following.removed, following.shut_out = race.removed, race.shut_out
        following.absent_host = race.absent_host
    else:
        following.options = replace(race.options, auto_start=max(1, still_here) + len(bots))
    if race.options.races or (by and by not in race.seats):
        following.host, following.host_left_at = race.host, race.now
    return following


def carry_offer(race: Race, before: Race) -> None:
    """A rematch repeats the offer for those who missed it, and belongs to the club that was offered.

    A club's owner has a say in its races. So a series, or a watching host's race, goes only to the host's.
    """
    if (offer := before.offer) and race.phase == "lobby" and race.club in (None, offer.club):
        race.offer = replace(offer, to=offer.to or [one.id for one in before.people])
        host = before.absent_host or before.host
        if offer.player == host or not (before.options.races or (host and host not in before.seats)):
            race.club = offer.club


def carry_scores(race: Race, before: Race) -> None:
    race.wins, race.points = _best(series_score(before)), _best(series_points(before))


def _best(scores: dict[str, int]) -> dict[str, int]:
    return {player: scores[player] for player in nlargest(MAX_SCORES, scores, scores.__getitem__)}


def set_next(race: Race, code: str) -> None:
    race.next = race.next or code


def set_latest(race: Race, code: str) -> None:
    race.latest = code


def follow_options(race: Race, options: Options) -> None:
    """For new options in the lobby. Giving open-ended rematches a number of races starts a series here."""
    if options.races and not race.options.races:
        race.number, race.wins, race.points = 1, {}, {}
    elif options.races and options.races < race.number:
        message = f"races cannot go below {race.number}, the number of this race."
        raise RefusedError("not_allowed", message, "too_few_races", n=race.number)


def offer_club(race: Race, connection_id: str, club: str, name: str) -> None:
    """The first offer stands, so that two players who ask at once do not split the group."""
    seat = require_seat(race, connection_id, "offer a club")
    _require_finished(race, "A club can be offered once the race is finished.")
    if race.offer and race.offer.player != seat.id:
        raise RefusedError("not_allowed", "Somebody else has offered a club already.", "club_offered")
    race.offer = Offer(seat.id, club, name)


def _require_finished(race: Race, message: str) -> None:
    if race.phase != "finished":
        raise RefusedError("not_allowed", message, "race_not_finished")
