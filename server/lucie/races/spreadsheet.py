"""A series' results as a CSV file, in the form that Excel expects in the reader's language."""

import csv
import io
import re
from typing import NamedTuple

from lucie.players import Players

from . import series
from .model import labels, ranking
from .model.race import Race

COLUMNS = ("number", "place", "name", "home", "seconds", "status", "points", "player", "total")


class Form(NamedTuple):
    separator: str
    decimal: str


ENGLISH, CONTINENTAL, SWISS = Form(",", "."), Form(";", ","), Form(";", ".")
_DECIMAL_POINT_REGIONS = ("419", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us")
_FORMS = {
    **dict.fromkeys(("fr", "de", "es", "it", "pt"), CONTINENTAL),
    **dict.fromkeys(("de-ch", "de-li", "it-ch"), SWISS),
    **{f"es-{region}": ENGLISH for region in _DECIMAL_POINT_REGIONS},
}


def form_for(language: str) -> Form:
    """For a tag such as `fr` or `de-CH`. Any that is not listed gives the English form."""
    parts = re.split("[-_]", language.strip().lower(), maxsplit=2)
    return _FORMS.get("-".join(parts[:2])) or _FORMS.get(parts[0], ENGLISH)


def _as_text(name: str, form: Form) -> str:
    """Put a `'` where a spreadsheet would begin a formula. In another language its cells begin elsewhere."""
    other_separator = ";" if form.separator == "," else ","
    return re.sub(rf'(?:^|(?<={other_separator}))(?=[ "]*[-=+@＝＋－＠])', "'", name)


async def results_csv(players: Players, races: list[Race], form: Form) -> bytes:
    """A whole series, with the labels of its newest standings."""
    last = races[-1]
    called = await _labels(players, races)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=form.separator)
    writer.writerow(COLUMNS)
    for one in races:
        places, points, totals = ranking.places(one), ranking.race_points(one), ranking.series_points(one)
        for player in sorted(places, key=places.__getitem__):
            seat = one.seats[player]
            name, standing = _as_text(called.get(player, seat.name), form), one.standing(seat)
            seconds = "" if one.untimed else f"{standing.time_ms / 1000:.3f}".replace(".", form.decimal)
            score = standing.home, seconds, one.status(seat), points.get(player, 0)
            total = "" if player in last.removed else totals.get(player, 0)
            writer.writerow([one.number, places[player], name, *score, player, total])
    return text.getvalue().encode("utf-8-sig")


async def _labels(players: Players, races: list[Race]) -> dict[str, str]:
    """Those who are not in the standings come last, so that they change no label there."""
    names = await series.standing_names(players, races[-1])
    for race in reversed(races):
        names |= {player: name for player, name in labels.seated_names(race).items() if player not in names}
    return labels.texts(races[-1], names)
