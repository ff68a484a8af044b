"""What an operator can do about a player, a run or a name, from `/admin` and from `lucie remove` alike.

Each step is logged. Once it has begun, some node finishes it.
"""

import asyncio
import contextlib
import logging
from datetime import date
from typing import NamedTuple

from lucie.clubs import ClubStore, Counting, GameStore, Members, clean_key, club_id
from lucie.deals import clean_code
from lucie.players import Profiles, clean_id
from lucie.players.words import folded
from lucie.races import Corrections, Races
from lucie.races.model.summaries import Verdict
from lucie.rounds import Rounds, RoundStore
from lucie.rounds.schedule import day_id
from lucie_protocol import RefusedError
from lucie_protocol.admin import Search, Titled, Titles

logger = logging.getLogger("lucie")

MAX_FOUND = 50
MAX_QUERY = 200
UNNAMED_CLUB = "Club"


class Moderation(NamedTuple):
    profiles: Profiles
    corrections: Corrections
    races: Races
    rounds: Rounds
    stored_rounds: RoundStore
    clubs: ClubStore
    members: Members
    games: GameStore
    counting: Counting

    async def find(self, typed: str, *, only_barred: bool = False) -> Search:
        """By id, or else by any part of a name. Exact names come first."""
        players, wanted = self.profiles.players, "" if only_barred and not typed.strip() else _wanted(typed)
        if by_id := await players.describe([clean_id(typed)]):
            return Search(by_id, more=False)
        found = [
            one
            async for one in players.everyone()
            if wanted in folded(one.name) and one.barred >= only_barred
        ]
        found.sort(key=lambda one: (folded(one.name) != wanted, -one.played))
        most = len(found) if only_barred else MAX_FOUND
        return Search(found[:most], more=len(found) > most)

    async def find_titles(self, typed: str) -> Titles:
        """Clubs, races and rounds: by key, code or link, or else by any part of a name."""
        wanted, last = _wanted(typed), typed.strip().rstrip("/").rpartition("/")[2].partition("?")[0]
        found = []
        with contextlib.suppress(RefusedError):
            found.append(
                Titled("round", (round_ := (await self.rounds.read(last)).round).code, round_.options.title)
            )
        if race := await self.races.find(clean_code(last)):
            found.append(Titled("race", race.code, race.options.title))
        with contextlib.suppress(RefusedError):
            name, (_, members) = (
                await self.clubs.name(club := club_id(clean_key(last))),
                await self.clubs.members(club, 1),
            )
            found += [Titled("club", club, name or last)] if name or members else []
        if found:
            return Titles(found, more=False)
        found = [Titled("club", club, name) for club, name in (await self.clubs.all_names()).items()]
        found += [
            Titled("round", one.code, one.options.title) for one in await self.stored_rounds.all_with_codes()
        ]
        found += [Titled(*_kind_and_code(game.id), game.title) for _, game in await self.games.all_titled()]
        found = [one for one in found if wanted in folded(one.name or "") or one.id == clean_code(last)]
        for code in await self.races.all_codes():
            if len(found) > MAX_FOUND:
                break
            if (
                (race := await self.races.find(code))
                and not race.attempt
                and wanted in folded(race.options.title or "")
            ):
                found.append(Titled("race", code, race.options.title))
            await asyncio.sleep(0)  # the store in the process answers without ever yielding
        found = list({one.id: one for one in found}.values())
        return Titles(found[:MAX_FOUND], more=len(found) > MAX_FOUND)

    async def erase_title(self, kind: str, typed: str) -> None:
        """`typed` is an id that `find_titles` gives."""
        if kind == "club":
            typed = clean_id(typed)
            if not (await self.clubs.name(typed) or (await self.clubs.members(typed, 1))[1]):
                raise RefusedError(
                    "not_found", "No club has that id. A search for its name or link gives it."
                )
            await self.members.set_name(typed, UNNAMED_CLUB)
        elif kind in ("round", "race"):
            typed = clean_code(typed) or typed
            try:
                await (self.rounds if kind == "round" else self.corrections).erase_title(typed)
            except RefusedError as refusal:  # it may have expired, and still be in a club's list of games
                game_id = f"{kind}:{typed}"
                clubs = [club for club, game in await self.games.all_titled() if game.id == game_id]
                if refusal.code == "unavailable" or not clubs:
                    raise
                await self.counting.erase_title(clubs[0], game_id)
        else:
            raise RefusedError("bad_message", "kind must be one of club, race, round.")
        logger.info("Moderation: the name of %s %s is erased.", kind, typed)

    async def erase_name(self, player: str) -> None:
        await self.profiles.erase_name(player)
        logger.info("Moderation: the name of player %s is erased.", player)

    async def bar(self, player: str, *, undo: bool = False) -> None:
        await (self.profiles.unbar if undo else self.profiles.bar)(player)
        logger.info(
            "Moderation: the bar on player %s is lifted." if undo else "Moderation: player %s is barred.",
            player,
        )

    async def judge_entry(self, day: date, site: str | None, player: str, verdict: Verdict) -> None:
        """An entry outlasts its race."""
        if not await self.corrections.mark(player, round_id := day_id(day, site), verdict):
            raise RefusedError("not_found", f"That player has no entry on {day}.")
        logger.info("Moderation: the entry of player %s in %s is %s.", player, round_id, _WORDS[verdict])

    async def judge_run(self, code: str, player: str, verdict: Verdict) -> None:
        await self.corrections.mark_in_race(code, player, verdict)
        logger.info(
            "Moderation: the run of player %s in race %s is %s.", player, clean_code(code), _WORDS[verdict]
        )


_WORDS = {"counts": "cleared", "suspect": "marked", "removed": "removed"}


def _wanted(typed: str) -> str:
    if 0 < len(wanted := " ".join(folded(typed).split())) <= MAX_QUERY:
        return wanted
    raise RefusedError("bad_message", f"Search for 1 to {MAX_QUERY} characters of a name, or for an id.")


def _kind_and_code(game_id: str) -> tuple[str, str]:
    kind, _, code = game_id.partition(":")
    return kind, code
