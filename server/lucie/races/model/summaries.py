"""The one summary of a finished run. A player's record and a round's boards point to it."""

from collections.abc import Sequence
from typing import Literal, Self, TypeAlias

import msgspec

from lucie.engine import GAMES, MOVES, PACK, GameName, Move
from lucie.engine.logs import kept
from lucie_protocol.shapes import Status

from .race import UNASSISTED, Race
from .ranking import Score

Verdict: TypeAlias = Literal["counts", "suspect", "removed"]


class RunSummary(msgspec.Struct, frozen=True, array_like=True):
    """It outlasts the race's result. Only its verdict and its place can change."""

    race: str
    verdict: Verdict
    kind: str
    rules: str
    grade: str | None
    status: Status
    home: int
    time_ms: int
    moves: int
    place: int
    players: int
    unaided: int
    """1 if the server picked the deal, and the player was allowed neither undo nor hints."""
    site: str | None = None
    starts_at: int | None = None
    layouts: str | None = None
    """The cards brought home in each layout, as in `12,20,20`. This and the start are only an attempt's."""
    game: GameName = "lucie"

    @property
    def score(self) -> Score:
        return Score(self.home, self.time_ms, self.moves, GAMES[self.game].home)

    @property
    def solved(self) -> bool:
        return self.home == len(PACK)

    @property
    def may_be_best_time(self) -> bool:
        return bool(self.grade and self.solved and self.unaided and self.verdict == "counts")

    def __str__(self) -> str:
        words = " ".join("-" if one is None else str(one) for one in msgspec.structs.astuple(self))
        return words.removesuffix(" lucie").removesuffix(" - -").removesuffix(" -")

    @classmethod
    def read(cls, text: str) -> Self:
        return msgspec.convert([None if word == "-" else word for word in text.split()], cls, strict=False)


def summary_of(race: Race, player: str, place: int | None, moves: Sequence[Move] = ()) -> RunSummary:
    """`moves` are needed only for an attempt."""
    seat = race.seats[player]
    standing, layouts = race.standing(seat), [0]
    for seq in kept(moves):
        layouts += [0] * (moves[seq] == "redeal")
        layouts[-1] += MOVES[moves[seq]][0] == "home"
    return RunSummary(
        race=race.code,
        verdict="removed" if player in race.voided else "suspect" if race.is_suspect(player) else "counts",
        kind=race.kind,
        rules=race.options.rules,
        grade=race.deal.grade,
        status=race.status(seat),
        home=standing.home,
        time_ms=0 if race.untimed else standing.time_ms,
        moves=standing.moves,
        place=place or len(race.seats),
        players=len(race.seats.keys() - set(race.voided)),
        unaided=int(not race.deal.chosen and race.help_for(player) == UNASSISTED),
        site=race.site,
        starts_at=race.start_of(seat) if race.attempt else None,
        layouts=",".join(map(str, layouts)) if race.attempt else None,
        game=race.options.game,
    )
