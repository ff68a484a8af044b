"""What `lucie serve` says once it is ready: where to play, and what is kept."""

import io
import socket
import sys
from importlib.metadata import version

import click
import segno

from lucie.hosting.addresses import bound_to, local_url
from lucie.hosting.stores import ChosenStore
from lucie.web import Settings

MARGIN = " " * 13

Rows = list[tuple[str, str]]


def store_rows(settings: Settings, store: ChosenStore, workers: int) -> Rows:
    rows = [("Store", f"{store.name}\n{store.promise}")]
    if folder := settings.backup_folder:
        rows.append(("Backups", f"each day, in {folder}"))
    if workers > 1:
        rows.append(("Workers", str(workers)))
    if settings.allow_origins:
        rows.append(("Embedding", ", ".join(settings.allow_origins)))
    if settings.all_sites:
        rows.append(("Sites", ", ".join(site.key for site in settings.all_sites)))
    if not settings.limits:
        rows.append(("Limits", "Rate limits are off."))
    return rows


def moved_rows(new_address: str) -> Rows:
    return [("Moved to", f"{_link(new_address)}\nVisitors are sent on. The data here is left as it is.")]


def show(settings: Settings, listener: socket.socket, more: Rows, https_problem: str | None) -> None:
    rows = [("Play", _link(local_url(listener)))]
    if settings.lan_url:
        rows.append(("Network", _link(settings.lan_url)))
    if settings.public_url:
        doubt = " (not confirmed: the line above says why)" if https_problem else ""
        rows.append(("Public", _link(settings.public_url) + doubt))
    elif bound_to(listener).is_loopback:
        rows.append(("Friends", "Only this computer can join. For your network, add --host 0.0.0.0."))
    rows += more

    lines = ["", click.style(f"  Lucie {version('lucie-race')}", bold=True), ""]
    lines += [f"  {label:<11}" + text.replace("\n", "\n" + MARGIN) for label, text in rows]
    if invitation := settings.public_url or settings.lan_url:
        lines += _qr_code(invitation)
    lines += ["", "  Press Ctrl+C to stop.", ""]
    encoding = sys.stdout.encoding
    click.echo("\n".join(lines).encode(encoding, "replace").decode(encoding))


def _link(url: str) -> str:
    return click.style(url, fg="cyan", bold=True)


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    # The blocks are the code's light squares, so the colours are fixed whatever the terminal's theme.
    rows = drawing.getvalue().splitlines()
    return ["", *(MARGIN + click.style(row, fg="bright_white", bg="black") for row in rows)]
