"""Rounds that players make: making one, starting an attempt, closing it, and opening its seed."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from lucie.clubs import counting, membership
from lucie.clubs import model as club_state
from lucie.deals.dealer import new_code
from lucie.races.model import inputs
from lucie.races.model.race import Race
from lucie.store.watcher import Watcher
from lucie_protocol import RefusedError
from lucie_protocol import rounds as answers
from lucie_protocol.daily import Attempt

from . import attempts, entries, leaderboard
from .model import START_WITHIN, Round, options_of, round_id
from .store import Settled

if TYPE_CHECKING:
    from lucie.web.service import Service

LOOK_AGAIN = 60_000
"""While a closed round waits for attempts. Each one that ends makes it look at once as well."""


class Rounds:
    def __init__(self, service: "Service") -> None:
        self._service, self._store = service, service.store
        self.watcher = Watcher(service.store.round_deadlines, service.store.clock, self._look_at)

    async def create(self, maker: str, given: Mapping[str, object], site: str | None = None) -> str:
        store, club = self._store, _club_in(given)
        await self._service.sites.require_welcome(site, maker)
        options, open_for = options_of(given)
        self._service.words.check(options.title, "title")
        if club:
            club_state.add_round(await membership.require_member(store, maker, club), "")  # is there room?
        deal = await self._service.dealer.deal(options, inputs.chosen_seed(given))
        while True:
            code, today, closes_at = new_code(), self._service.daily.today(), store.clock.now() + open_for
            round_ = Round(round_id(code), today, deal, options, closes_at, maker, club, site=site)
            if await store.rounds.create(round_):
                break
        # Nobody knows the code yet, so a round that is cut off here only expires.
        await store.round_deadlines.watch(round_.id, closes_at)
        if club:
            await store.clubs.change(club, partial(club_state.add_round, code=code))
        await store.histories.add_open(maker, round_.id, closes_at)
        return code

    async def find(self, code: str, *, close: bool = False) -> Settled | None:
        """The round as it stands. Whatever is due is done first, so a reader never waits for the watcher."""
        rounds, key = self._store.rounds, round_id(code)
        found = await rounds.settle(key, close=close)
        while found and found.overdue:
            for player in found.overdue:
                if attempt := await attempts.find(self._service, key, player):
                    await entries.enter(self._store, attempt)
                found = await rounds.settle(key, ended=player, if_overdue=True)
        if found and not found.closed and await counting.all_have_played(self._store, found.round):
            return await self.find(code, close=True)
        if found and found.round.opened_at and found.round.club:
            await counting.count_round(self._store, found.round, self._service.zone)
        if found and close:
            # The watcher would come only at the planned end, and an attempt may be overdue long before.
            await self._store.round_deadlines.watch(key, found.now)
            await rounds.announce(key, [found.round.club] if found.round.club else [])
        return found

    async def read(self, typed: str) -> Settled:
        if (code := inputs.clean_code(typed)) and (found := await self.find(code)):
            return found
        message = "There is no round with this code. It may be mistyped, or have expired."
        raise RefusedError("not_found", message, "no_such_round")

    async def close(self, typed: str, by: str) -> None:
        round_ = (await self.read(typed)).round
        if by != round_.maker:
            raise RefusedError("not_allowed", "Only a round's maker can close it.", "maker_only")
        assert round_.code
        await self.find(round_.code, close=True)

    async def attempt(self, typed: str, player: str) -> tuple[str, bool]:
        """The code of a player's attempt, and whether it is new."""
        found = await self.read(typed)
        await self._service.sites.require_welcome(found.round.site, player)
        if found.closed and not await self._store.rounds.attempt(found.round.id, player):
            raise _closed("not_running")
        code, is_new = await attempts.claim(self._service, found.round, player)
        if is_new:
            await self._store.histories.add_open(player, found.round.id, found.round.closes_at)
        return code, is_new

    async def allow_start(self, code: str, player: str) -> int:
        """Register an attempt with its round. Returns the latest time at which it may then start."""
        round_ = (await self.read(code)).round
        if (now := await self._store.rounds.begin(round_, player)) is None:
            raise _closed("not_allowed")
        await self._store.rounds.announce(round_.id)
        return now + START_WITHIN

    async def enter(self, race: Race) -> None:
        """A step after each result. The entry may be the last that its round was waiting for."""
        await entries.enter(self._store, race)
        if race.attempt and race.attempt.round_code:
            await self.find(race.attempt.round_code)

    async def report(self, typed: str, query: leaderboard.Query, site: str) -> answers.Round:
        store, viewer = self._store, query.viewer
        found = await self.read(typed)
        attempt = await attempts.find(self._service, found.round.id, viewer) if viewer else None
        if await entries.enter_late(store, attempt):
            found = await self.read(typed)
        round_ = found.round
        board = await leaderboard.read(store, round_, query)
        own = Attempt(attempt.code, round_.date, attempt.phase) if attempt else None
        assert round_.code
        return answers.Round(
            code=round_.code,
            url=url_of(site, round_.code),
            title=round_.options.title,
            options=round_.options,
            chosen=round_.deal.chosen,
            fair=round_.deal.fair,
            grade=round_.deal.grade,
            site=round_.site,
            in_club=round_.club is not None,
            closes_at=round_.closes_at,
            closed=found.closed,
            now=found.now,
            seed=board.seed,
            running=found.running,
            leaderboard=board.rows,
            players=board.players,
            page=query.page,
            pages=board.pages,
            field=board.field,
            you=answers.You(board.own, own, viewer == round_.maker) if viewer else None,
        )

    async def _look_at(self, job: str) -> int | None:
        key, _, club = job.partition(" ")
        if club:
            await counting.count_day(self._store, key, club)
            return None
        found = await self.find(key.partition(":")[2])
        if found and found.closed:
            await self._store.rounds.announce(key, [found.round.club] if found.round.club else [])
        if found is None or found.round.opened_at:
            return None
        return found.now + LOOK_AGAIN if found.closed else found.round.closes_at


def url_of(site: str, code: str) -> str:
    return f"{site}/round/{code}"


def _club_in(given: Mapping[str, object]) -> str | None:
    club = given.get("club")
    if not isinstance(club, str | None):
        raise RefusedError("bad_message", "club must be a club's key.", "bad_club")
    return None if club is None else inputs.clean_club(club)


def _closed(code: str) -> RefusedError:
    return RefusedError(code, "This round has closed.", "round_closed")
