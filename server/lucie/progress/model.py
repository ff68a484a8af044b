"""Merging what two devices know of a player. Within the limits, order and repeats do not matter."""

from msgspec.structs import replace

from lucie_protocol.progress import MAX_LADDERS, MAX_TICKS, Progress


def merge(stored: Progress, sent: Progress) -> Progress:
    """Where a limit is reached, what is stored stays and the rest is left out."""
    ladders = dict(stored.ladders)
    for name, seeds in sent.ladders.items():
        if seeds and (name in ladders or len(ladders) < MAX_LADDERS):
            ladders[name] = list(dict.fromkeys([*ladders.get(name, ()), *seeds]))[:MAX_TICKS]
    levels = stored.puzzles, sent.puzzles
    later = max(levels, key=lambda level: (level.played, level.steps, level.streak))
    return Progress(ladders, replace(later, best=max(level.best for level in levels)))
