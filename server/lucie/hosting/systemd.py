"""The service that `lucie install` sets up: its unit, its options, and what it tells systemd."""

import contextlib
import json
import os
import re
import shlex
import socket
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from lucie.http.values import read_text

NAME = USER = "lucie"
UNIT = Path("/etc/systemd/system/lucie.service")
SECRETS = Path("/etc/lucie/secrets.env")
DATA = Path("/var/lib/lucie")
SECRET_OPTIONS = ("LUCIE_REDIS", "LUCIE_DAILY_SECRET", "LUCIE_ADMIN_KEY")
MARK = "# Written by `lucie install`, which replaces it. For changes of your own, use `systemctl edit lucie`."

_OPTION = re.compile(r"\s*(?:export\s+)?(LUCIE_\w+)\s*=\s*(.*?)\s*")
_TEMPLATE = """\
{mark}
[Unit]
Description=Lucie
Wants=network-online.target
After=network-online.target
# Never give up: the server does not start while a Redis of your own is away.
StartLimitIntervalSec=0

[Service]
Type=notify
User={user}
ExecStart={command}
{environment}
EnvironmentFile=-{secrets}
StateDirectory=lucie
StateDirectoryMode=0700
WorkingDirectory={data}
UMask=0077
LimitNOFILE=65536
Restart=always
RestartSec=2
# An upgrade of a large store takes minutes.
TimeoutStartSec=infinity
# Signal the server alone: it stops its Redis once the last moves are stored.
KillMode=mixed
# A backup that runs out of memory must not take the server with it.
OOMPolicy=continue

CapabilityBoundingSet=CAP_NET_BIND_SERVICE
AmbientCapabilities=CAP_NET_BIND_SERVICE
NoNewPrivileges=yes
ProtectSystem=strict
# A folder for backups that is missing must not keep the server from starting.
ReadWritePaths={writable}
ProtectHome=yes
PrivateTmp=yes
PrivateDevices=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
LockPersonality=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""


def unit(command: Iterable[str], variables: Mapping[str, str], writable: Iterable[Path]) -> str:
    shown = sorted(f"{name}={value}" for name, value in variables.items() if name not in SECRET_OPTIONS)
    return _TEMPLATE.format(
        mark=MARK,
        user=USER,
        command=" ".join(map(_quoted, command)),
        environment="\n".join(f"Environment={_quoted(variable)}" for variable in shown),
        secrets=SECRETS,
        data=DATA,
        writable=" ".join(_quoted(f"-{path}") for path in writable),
    )


def secrets_file(variables: Mapping[str, str]) -> str:
    """Lines that are not Lucie's stay as they are."""
    lines = [line for line in _lines(SECRETS) if not _OPTION.fullmatch(line)]
    lines += [f"{name}={shlex.quote(variables[name])}" for name in SECRET_OPTIONS if name in variables]
    return "".join(f"{line}\n" for line in lines)


def is_installed() -> bool:
    """Whether there is a unit, and `lucie install` wrote it."""
    return os.access(UNIT, os.R_OK) and UNIT.read_bytes().startswith(MARK.encode())


def installed_variables() -> dict[str, str]:
    """The service's environment. Only root gets its secrets, which may be written before there is a unit."""
    given = (line.removeprefix("Environment=") for line in _lines(UNIT) if line.startswith("Environment="))
    pairs = (_unquoted(text.replace("%%", "%")).partition("=") for text in given)
    variables = {name: value for name, _, value in pairs} if is_installed() else {}
    typed = filter(None, map(_OPTION.fullmatch, _lines(SECRETS)))
    return variables | {line[1]: _unquoted(line[2]) for line in typed}


def _lines(path: Path) -> list[str]:
    try:
        return read_text(path).splitlines() if os.access(path, os.R_OK) else []
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _unquoted(text: str) -> str:
    """Any other quotation mark is part of the value."""
    with contextlib.suppress(ValueError):
        if text[:1] in ("'", '"') and len(words := shlex.split(text)) == 1:
            return words[0]
    return text


def _quoted(word: str) -> str:
    escaped = word.replace("%", "%%")
    return escaped if re.fullmatch(r"[\w%=/.,:+@-]+", word) else json.dumps(escaped, ensure_ascii=False)


class Manager:
    """systemd, if it has started this process. No child gets to speak to it."""

    def __init__(self) -> None:
        self._address = re.sub("^@", "\0", os.environ.pop("NOTIFY_SOCKET", ""))

    def ready(self, problem: str | None) -> None:
        if self._address:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(f"READY=1\nSTATUS={problem or ''}".encode(), self._address)
