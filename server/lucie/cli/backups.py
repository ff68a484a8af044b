"""`lucie backup` and `lucie restore`: everything worth keeping, in one file."""

import sys
from collections.abc import Sequence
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
    from lucie.hosting import stores
    from lucie.store.backup import archive

    with stores.plain_errors():
        if file == STREAM:
            taken = stores.take_backup(redis, data)
            _refuse_empty(taken.records)
            sys.stdout.buffer.writelines(archive.encode(taken))
            sys.stdout.buffer.flush()
        else:
            path = Path(file).expanduser()
            _spare_other_files(path, archive.OPENING)
            taken = stores.take_backup(redis, data)
            if path.exists() and path.stat().st_size:
                _refuse_empty(taken.records)
            archive.write(taken, path)
    where = "standard output" if file == STREAM else click.format_filename(file)
    click.echo(f"Backed up {_summary(taken.records)} to {where}.", err=file == STREAM)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--replace", is_flag=True, help="Delete what the store holds. Stop its servers first.")
@store_options
def restore(file: str, replace: bool, redis: str | None, data: Path | None) -> None:
    """Fill an empty store from the backup in FILE.

    The whole file is checked before anything is written. - is standard input.
    """
    from lucie.hosting import stores
    from lucie.store.backup import archive, backups

    with stores.plain_errors():
        if file == STREAM:
            given = archive.decode(sys.stdin.buffer.read(), "The input")
        else:
            given = archive.read(Path(file).expanduser())
    restored = stores.work_on(
        redis,
        data,
        lambda store: backups.restore(store.database, given, replace=replace),
        create=True,
        discard=replace,
    )
    click.echo(f"Restored {_summary(restored)}.")
    kept = {record.key for record in restored}
    if lapsed := [record for record in given.records if record.key not in kept]:
        click.echo(f"Left out, having expired since the backup: {_summary(lapsed)}.")


def _spare_other_files(path: Path, opening: bytes) -> None:
    """A slip of the shell's completion must not cost a file."""
    try:
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as existing:
                if existing.read(len(opening)) in (opening, b""):
                    return
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    raise click.ClickException(f"{path} exists and is not a Lucie backup. Give another name.")


def _refuse_empty(records: Sequence["Record"]) -> None:
    """A nightly job must not replace the last good backup on the night after a store was lost."""
    if _summary(records) == _summary([]):
        raise click.ClickException("The store has no race and no player. To back that up, name a new file.")


def _summary(records: Sequence["Record"]) -> str:
    from lucie.store import keys

    counts = {
        "race": sum(record.key.endswith("}:race") for record in records),
        "player": sum(record.key.startswith(keys.player("")) for record in records),
    }
    return " and ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items())
