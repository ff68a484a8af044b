"""`lucie backup` and `lucie restore`: everything worth keeping, in one file."""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lucie.cli.parameters import store_options

if TYPE_CHECKING:
    from lucie.store.backup.records import Record

STREAM = "-"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@store_options
def backup(file: str, redis: str | None, data: Path | None) -> None:
    """Write races, players and leaderboards to FILE.

    The server may be running. An earlier backup in FILE is replaced. - is standard output.
    """
    from lucie.cli.target import Target
    from lucie.hosting import stores
    from lucie.store.backup import archive

    target = Target.of(redis, data)

    def take() -> archive.Backup:
        with target.opened():
            return stores.take_backup(target.redis, target.data)

    with stores.plain_errors():
        if file == STREAM:
            taken = take()
            _refuse_empty(taken.records)
            sys.stdout.buffer.writelines(archive.encode(taken))
            sys.stdout.buffer.flush()
        else:
            path = Path(file).expanduser()
            _spare_other_files(path)
            taken = take()
            if path.exists() and path.stat().st_size:
                _refuse_empty(taken.records)
            archive.write(taken, path)
    where = "standard output" if file == STREAM else click.format_filename(file)
    click.echo(f"Backed up {_summary(_count(taken.records))} to {where}.", err=file == STREAM)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option(
    "--replace",
    is_flag=True,
    help="Delete what the store holds. Stop its servers first; the service is stopped for you.",
)
@store_options
def restore(file: str, replace: bool, redis: str | None, data: Path | None) -> None:
    """Fill an empty store from the backup in FILE.

    The whole file is checked before anything is written. - is standard input.
    """
    from lucie.cli.target import Target
    from lucie.hosting import stores
    from lucie.store.backup import archive, backups

    source = sys.stdin.buffer if file == STREAM else Path(file).expanduser()
    target = Target.of(redis, data)
    with stores.plain_errors(), archive.read(source) as given, target.opened(alone=replace):
        restored = _count(
            stores.work_on(
                target.redis,
                target.data,
                lambda store: backups.restore(store.database, given, replace=replace),
                create=True,
                discard=replace,
            )
        )
        click.echo(f"Restored {_summary(restored)}.")
        if lapsed := _count(given.records) - restored:
            click.echo(f"Left out, having expired since the backup: {_summary(lapsed)}.")


def _spare_other_files(path: Path) -> None:
    """A slip of the shell's completion must not cost a file."""
    from lucie.store.backup import archive

    try:
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as existing:
                if not (beginning := existing.read(archive.CHUNK)) or archive.is_backup(beginning):
                    return
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    raise click.ClickException(f"{path} exists and is not a Lucie backup. Give another name.")


def _refuse_empty(records: Iterable["Record"]) -> None:
    """A nightly job must not replace the last good backup on the night after a store was lost."""
    if not _count(records):
        raise click.ClickException("The store has no race and no player. To back that up, name a new file.")


def _count(records: Iterable["Record"]) -> Counter[str]:
    from lucie.store import keys

    counts = Counter[str]()
    for record in records:
        if record.key.endswith("}:race"):
            counts["race"] += 1
        elif record.key.startswith(keys.player("")):
            counts["player"] += 1
    return counts


def _summary(counts: Counter[str]) -> str:
    nouns = ("race", "player")
    return " and ".join(f"{counts[noun]:,} {noun}{'' if counts[noun] == 1 else 's'}" for noun in nouns)
