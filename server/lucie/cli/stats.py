"""`lucie stats`: how many deals can be won, and how many are fair."""

import json
import signal
from functools import partial

import click

from lucie import engine, solver
from lucie.cli.parameters import game_option, json_option, rules_option


@click.command()
@click.option("--deals", type=click.IntRange(min=1), default=1000, show_default=True, metavar="N")
@rules_option
@game_option
@json_option
def stats(deals: int, rules: engine.Rules, game: engine.GameName, as_json: bool) -> None:
    """Solve the seeds 1 to N, on every core."""
    from multiprocessing import Pool

    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    wins = fair = 0
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool, bar:
        results = pool.imap_unordered(
            partial(_measure, rules=rules, game=game), range(1, deals + 1), chunksize=50
        )
        for won, is_fair in bar.track(results, deals, description="Solving"):
            wins += won
            fair += is_fair
    if as_json:
        click.echo(json.dumps({"deals": deals, "best_play_wins": wins, "fair": fair}))
        return
    click.echo(f"{deals:,} {'deal' if game == 'lucie' else game}s under {rules} rules, with 95% margins")
    for what, count in (("won by best play", wins), ("fair", fair)):
        share = count / deals
        margin = 1.96 * (share * (1 - share) / deals) ** 0.5
        click.echo(f"  {what:<17}{count:>9,}  {share:.2%} ± {margin:.2%}")


def _measure(seed: int, rules: engine.Rules, game: engine.GameName) -> tuple[bool, bool]:
    won = solver.best_play(seed, rules, game=game).home == len(engine.PACK)
    return won, won and solver.is_fair(seed, rules, game)
