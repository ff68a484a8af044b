"""The course of a round: opening it, closing it, and revealing its seed."""

from collections.abc import Mapping

from lucie.dates import date_at
from lucie.deals import Dealer, clean_code, new_code
from lucie.players import BlockedWords, Players
from lucie.races import RaceFinished, Races, TitleErased
from lucie.races.corrections import drop_title
from lucie.races.model import inputs
from lucie.races.model.race import round_code
from lucie.store import Store
from lucie_protocol import RefusedError
from lucie_protocol import rounds as answers
from lucie_protocol.daily import Attempt
from lucie_protocol.record import OpenGame

from . import needs
from .attempts import Attempts
from .events import RoundDue, RoundOpened, RoundRevealed
from .leaderboard import Leaderboards, Query
from .model import Round, options_of, round_id
from .store import RoundStore, Settled

LOOK_AGAIN = 60_000
"""While a closed round waits for attempts. Each one that ends makes it look at once as well."""


def url_of(base_url: str, code: str) -> str:
    return f"{base_url}/round/{code}"


class Rounds:
    def __init__(
        self,
        store: Store,
        stored: RoundStore,
        races: Races,
        attempts: Attempts,
        players: Players,
        dealer: Dealer,
        words: BlockedWords,
        clubs: needs.Clubs,
    ) -> None:
        self._store, self._events, self._stored, self._races = store, store.events, stored, races
        self._players, self._dealer, self._words, self._clubs = players, dealer, words, clubs
        self.attempts, self.leaderboards = attempts, Leaderboards(stored, races, players, clubs)
        self.allow_start = attempts.allow_start
        store.events.subscribe(RoundOpened, self._watch)
        store.events.subscribe(RoundDue, self._look_at)
        store.events.subscribe(RaceFinished, self._end_attempt, last=True)

    async def create(self, maker: str, given: Mapping[str, object], site: str | None = None) -> str:
        if not isinstance(typed := given.get("club"), str | None):
            raise RefusedError("bad_message", "club must be a club's key.", "bad_club")
        club = None if typed is None else self._clubs.clean_key(typed)
        await self._players.require_welcome(site, maker)
        options, open_for = options_of(given)
        self._words.check(options.title, "title")
        if club:
            (await self._clubs.require_member(club, maker)).require_room_for_round()
        deal = await self._dealer.deal(options, inputs.chosen_seed(given))
        while True:
            now, code = self._store.clock.now(), new_code()
            today = date_at(now, self._store.settings.zone)
            if await self.open(
                Round(round_id(code), today, deal, options, now + open_for, maker=maker, club=club, site=site)
            ):
                return code

    async def open(self, round_: Round) -> bool:
        """False if another round has its id."""
        async with self._events.around(RoundOpened(round_.id)):
            return await self._stored.create(round_)

    async def settle(self, round_id: str, *, close: bool = False) -> Settled | None:
        """The round as it stands. Whatever is due is done first, so a reader never waits for the watcher."""
        found = await self._stored.settle(round_id, close=close)
        while found and found.overdue:
            await self.attempts.find(round_id, player := found.overdue[0])
            found = await self._stored.settle(round_id, ended=player, if_overdue=True)
        if found and found.just_revealed:
            await self._events.deliver(RoundRevealed(round_id))
        if found and (close or found.just_revealed):
            await self._stored.announce(round_id)
        return found

    async def read(self, typed: str) -> Settled:
        if (code := clean_code(typed)) and (found := await self.settle(round_id(code))):
            return found
        message = "There is no round with this code. It may be mistyped, or have expired."
        raise RefusedError("not_found", message, "no_such_round")

    async def close(self, typed: str, by: str) -> None:
        round_ = (await self.read(typed)).round
        if not any(await self._rights(round_, by)):
            message = "Only a round's maker, or the owner of its club, can close it."
            raise RefusedError("not_allowed", message, "maker_only")
        async with self._events.around(RoundDue(round_.id)):
            await self.settle(round_.id, close=True)

    async def erase_title(self, typed: str) -> None:
        round_ = (await self.read(typed)).round
        async with self._events.around(TitleErased(round_.id, round_.club)):
            for code in await self._stored.erase_title(round_):
                await self._races.rewrite(code, drop_title)
        await self._stored.announce(round_.id)

    async def report(self, typed: str, query: Query, base_url: str) -> answers.Round:
        attempt = await self.attempts.find((await self.read(typed)).round.id, query.viewer)
        round_ = (found := await self.read(typed)).round
        board, entry = await self.leaderboards.read(found, query)
        club = await self._clubs.read(round_.club, *filter(None, [query.viewer])) if round_.club else None
        you = None
        if query.viewer:
            own = Attempt(attempt.code, round_.date, attempt.phase) if attempt else None
            is_maker, is_owner = await self._rights(round_, query.viewer)
            may_close = (is_maker or is_owner) and not found.closed
            all_played = may_close and await self._all_have_played(round_)
            moved = bool(club and club.has_moved(query.viewer))
            you = answers.You(entry, own, is_maker, may_close, all_played, moved)
        return answers.Round(
            code=round_.code,
            url=url_of(base_url, round_.code),
            title=round_.options.title,
            options=round_.options,
            chosen=round_.deal.chosen,
            fair=round_.deal.fair,
            grade=round_.deal.grade,
            site=round_.site,
            every=round_.every,
            in_club=round_.club is not None,
            club_open=bool(club and club.is_open_to(query.viewer)),
            closes_at=round_.closes_at,
            closed=found.closed,
            running=found.running,
            you=you,
            **board,
        )

    async def waiting_for(self, player: str, noted: list[str], base_url: str) -> list[OpenGame]:
        """The open rounds that a player has made, begun or has in a club, and not played. Soonest first."""
        codes, waiting = list(filter(None, map(round_code, noted))), []
        for club in await self._clubs.clubs_of(player):
            codes += (await self._clubs.read(club.club)).rounds
        for code in dict.fromkeys(codes):
            if not (found := await self.settle(round_id(code))) or found.closed:
                continue
            round_ = found.round
            players = (await self._clubs.read(round_.club)).players_of(player) if round_.club else [player]
            if not await self._races.records.runs_in(round_.id, players):
                url, others = url_of(base_url, code), await self._stored.count(round_.id)
                waiting.append(
                    OpenGame(code, "round", url, round_.options.title, None, round_.closes_at, others)
                )
        return sorted(waiting, key=lambda game: game.ends_at or 0)

    async def _rights(self, round_: Round, player: str) -> tuple[bool, bool]:
        """Whether a player is the round's maker, and whether they own its club. Both follow a membership."""
        if not round_.club:
            return player == round_.maker, False
        club = await self._clubs.read(round_.club)
        return player == club.holder(round_.maker or ""), player == club.owner

    async def _all_have_played(self, round_: Round) -> bool:
        return bool(round_.club and await self._clubs.all_have_played(round_.club, round_.id))

    async def _watch(self, event: RoundOpened) -> None:
        if found := await self._stored.settle(event.round):
            round_ = found.round
            await self._events.schedule(RoundDue(round_.id), round_.closes_at, unless_due=True)
            if round_.maker:
                await self._races.records.add_open(round_.maker, round_.id, round_.closes_at)

    async def _look_at(self, event: RoundDue) -> None:
        if not (found := await self.settle(event.round)):
            return
        await self._stored.announce(event.round)
        if found.revealed:
            await self._events.deliver(RoundRevealed(event.round))
        else:
            later = found.round.revealed_at or found.now + LOOK_AGAIN
            await self._events.schedule(event, later if found.closed else found.round.closes_at)

    async def _end_attempt(self, event: RaceFinished) -> None:
        """Its entry may be the last that the round was waiting for."""
        if attempt := event.race.attempt:
            found = await self._stored.settle(attempt.round, ended=attempt.owner)
            if found and found.just_revealed:
                await self._events.deliver(RoundRevealed(attempt.round))
            await self._stored.announce(attempt.round)
