"""Stands in for `systemctl` and `journalctl` on a machine that systemd has not booted.

It runs the unit's own command, as its user and with its variables, and waits for it to report.
It has no sandbox.
"""

import contextlib
import os
import re
import select
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

UNIT, STATE = Path("/etc/systemd/system/lucie.service"), Path("/var/lib/stand-in")


def setting(name):
    lines = re.findall(f"^{name}=(.*)", UNIT.read_text().replace("%%", "%"), re.MULTILINE)
    return [word for line in lines for word in shlex.split(line)]


def stop():
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        process = os.pidfd_open(int((STATE / "pid").read_text()))
        signal.pidfd_send_signal(process, signal.SIGTERM)
        select.select([process], [], [])
    (STATE / "pid").unlink(missing_ok=True)


def start():
    (user,), (secrets,), (folder,) = map(setting, ("User", "EnvironmentFile", "WorkingDirectory"))
    variables = setting("Environment") + shlex.split(Path(secrets.lstrip("-")).read_text())
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as inbox, (STATE / "log").open("w") as log:
        inbox.bind(f"\0{(address := f'lucie-test-{os.getpid()}')}")
        env = dict(one.split("=", 1) for one in variables) | {"NOTIFY_SOCKET": f"@{address}"}
        who = {"user": user, "group": user, "extra_groups": [], "umask": int(*setting("UMask"), 8)}
        service = subprocess.Popen(
            setting("ExecStart"), env=env, cwd=folder, stdout=log, stderr=log, start_new_session=True, **who
        )
        if inbox not in select.select([inbox, os.pidfd_open(service.pid)], [], [])[0]:
            sys.exit(1)
        (STATE / "pid").write_text(str(service.pid))
        (STATE / "status").write_text(inbox.recv(4096).decode().partition("STATUS=")[2])


def main(verb, *arguments):
    STATE.mkdir(exist_ok=True)
    if verb in ("stop", "restart"):
        stop()
    if verb in ("start", "restart"):
        start()
    if verb == "is-active":
        print("active" if (STATE / "pid").exists() else "inactive")
    if verb == "--unit" or "StatusText" in arguments:
        print((STATE / ("log" if verb == "--unit" else "status")).read_text())


if __name__ == "__main__":
    main(*sys.argv[1:])
