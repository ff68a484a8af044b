"""`lucie install`: the options of `lucie serve`, kept in a systemd service."""

import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lucie.cli.serve import serve


@click.command(params=list(serve.params), context_settings=serve.context_settings)
@click.option(
    "--unset",
    multiple=True,
    type=click.Choice([str(option.name).replace("_", "-") for option in serve.params]),
    metavar="OPTION",
    help="Put an option back to its default, as in --unset domain. Repeatable.",
)
@click.option("--print", "only_print", is_flag=True, help="Print the unit, and change nothing.")
@click.pass_context
def install(context: click.Context, /, unset: tuple[str, ...], only_print: bool, **values: Any) -> None:
    """Run the server as a systemd service, now and at each boot.

    It takes the options of `lucie serve`. Run it again to change some: the others stay, and so does the data.
    """
    from lucie.hosting import service, systemd
    from lucie.hosting.options import Options

    service.use_its_programs()
    dropped = set(map(_variable, unset))
    given = {
        _variable(name): _as_text(name, value)
        for name, value in values.items()
        if context.get_parameter_source(name) != ParameterSource.DEFAULT
    }
    kept = {name: value for name, value in systemd.installed_variables().items() if name.startswith("LUCIE_")}
    variables = {name: value for name, value in (kept | given).items() if value and name not in dropped}
    variables.setdefault("LUCIE_DATA", str(systemd.DATA))

    # The options are checked as the service will read them.
    os.environ.update(dict.fromkeys([*dropped, *given], "") | variables)
    options = Options(**serve.make_context("serve", []).params)
    try:
        address = options.settings().public_url or f"http://{options.host}:{options.port}"
        options.trusted_proxies("loopback")
        options.new_address()
    except ValueError as error:
        raise click.BadParameter(str(error)) from None

    if only_print:
        click.echo(service.unit_for(options, variables), nl=False)
    elif problem := service.install(options, variables):
        raise click.ClickException(f"The service is running, but its https is not confirmed. {problem}")
    else:
        backups = "Visitors are sent on." if options.moved_to else _about(options.settings().backup_folder)
        click.echo(f"Lucie is running at {address}\n{backups}\nIts log: journalctl -u {systemd.NAME}")


def _about(backups: Path | None) -> str:
    return f"It takes a backup each day, in {backups}" if backups else "It takes no backups."


def _variable(option: str) -> str:
    return f"LUCIE_{option.upper().replace('-', '_')}"


def _as_text(name: str, value: object) -> str:
    """The service has another working directory and another home."""
    if name == "backups" and str(value).strip().lower() not in ("", "none"):
        value = Path(str(value).strip())
    if isinstance(value, Path):
        value = value.expanduser().absolute()
    text = (",".join(value) if isinstance(value, tuple) else str(value)).strip()
    if not text.isprintable():
        raise click.BadParameter(f"--{name.replace('_', '-')} has a line break or another control character.")
    return text
