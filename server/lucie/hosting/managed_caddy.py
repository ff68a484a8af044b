"""A Caddy of Lucie's own: a supervised child that gets the certificate, and passes https on to the server."""

import contextlib
import errno
import json
import logging
import os
import re
import shutil
import signal
import socket
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lucie.hosting import children
from lucie.hosting.children import Child, ChildError
from lucie.hosting.domain import HTTPS, Domain

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
CURES = {
    "rateLimited": "Wait for the time that it names",
    "dns": "Give the name a DNS A record with this machine's public address",
    "caa": "Allow the authority in the name's CAA record",
    "rejectedIdentifier": "Give a public name that you own",
    **dict.fromkeys(
        ("connection", "unauthorized", "tls"),
        "Point the name's A and AAAA records at this machine, and open ports 80 and 443 in its firewall",
    ),
}
"""By the type of an ACME error."""


def find_caddy() -> str:
    if sys.platform == "win32":
        raise ChildError("--domain does not work on Windows: run a proxy, and give --public-url.")
    if program := shutil.which("caddy"):
        return program
    raise ChildError(
        "--domain needs caddy on PATH: start with scripts/run, or install it (apt install caddy)."
    )


@contextlib.contextmanager
def private_caddy(domain: Domain, data: Path, upstream: str) -> Iterator["Caddy"]:
    """`upstream` is the server's host and port. Raises `ChildError` if Caddy cannot start."""
    caddy = Caddy(find_caddy(), data / "caddy", domain, upstream)
    # An authority counts failed tries against a name, and a restart must not depend on the name server.
    if not caddy.has_certificate and (problem := domain.dns_problem()):
        if domain.is_public:
            raise ChildError(problem)
        log.warning("%s", problem)
    with contextlib.ExitStack() as stack:
        try:
            for folder in (data, caddy.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not children.try_lock(stack.enter_context((caddy.folder / "server.lock").open("wb"))):
                raise ChildError(f"Another Lucie runs the Caddy in {data}: stop it, or give another --data.")
            stack.enter_context(children.supervised(caddy))
        except OSError as error:
            raise ChildError(f"Cannot keep a Caddy in the data folder {data}: {error}.") from None
        yield caddy


class Caddy(Child):
    name = title = "Caddy"

    def __init__(self, program: str, folder: Path, domain: Domain, upstream: str) -> None:
        super().__init__(program, folder)
        self.domain, self._upstream, self._read = domain, upstream, 0
        self.refusal: str | None = None
        """Why the authority last gave no certificate."""

    @property
    def has_certificate(self) -> bool:
        return any(self.folder.glob(f"certificates/*/{self.domain.name}/*.crt"))

    def start(self) -> None:
        with self.alone() as lock:
            self.pid_file.unlink(missing_ok=True)
            self._require_free_ports()
            (self.folder / "caddy.json").write_text(json.dumps(self._config(), indent=2))
            own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
            env = {name: value for name, value in os.environ.items() if not name.startswith("LUCIE_")}
            self.launch(lock, "run", "--config", "caddy.json", "--pidfile", self.pid_file.name, env=env | own)
        self._read, deadline = 0, time.monotonic() + children.PATIENCE
        while self.running and time.monotonic() < deadline:
            if b"serving initial configuration" in self.log.read_bytes():
                return
            time.sleep(0.02)
        self.stop()
        if forbidden := re.search(r":(\d+): bind: permission denied", self.last_words):
            raise ChildError(
                f"Port {forbidden[1]} is reserved for the administrator: run `sudo scripts/install` instead, "
                f"or give a port above 1023, as in --domain {self.domain.name}:8443."
            )
        raise ChildError(f"{self.program} did not start (see {self.log}): {self.last_words}")

    def end_earlier(self) -> None:
        """The lock is held, and the file is deleted before each start, so the id is that Caddy's."""
        with contextlib.suppress(OSError, ValueError):
            os.kill(int(self.pid_file.read_text()), signal.SIGKILL)
            self.pid_file.unlink()

    def look(self) -> None:
        """Caddy tries again by itself, at a renewal too. The operator reads only the server's log."""
        with contextlib.suppress(OSError), self.log.open("rb") as lines:
            lines.seek(self._read)
            for line in lines:
                if not line.endswith(b"\n"):
                    break
                self._read += len(line)
                if b"could not get certificate from issuer" in line:
                    self.refusal = _explain(self.domain, json.loads(line)["error"])
                    log.error("%s", self.refusal)

    def _require_free_ports(self) -> None:
        """Caddy would share a port with another Caddy, and each would get half of the visitors."""
        for port in self.domain.ports:
            try:
                socket.create_server((self._bind, port)).close()
            except OSError as error:
                if error.errno == errno.EADDRINUSE:  # Caddy may have the right to a port that Python lacks
                    raise ChildError(
                        f"Port {port} is already in use: stop what uses it (`ss -ltnp` shows it), or "
                        "let that server pass requests on, and give --public-url instead of --domain."
                    ) from None

    @property
    def _bind(self) -> str:
        return LOOPBACK if self.domain.is_local else ""

    def _config(self) -> dict[str, Any]:
        domain = self.domain
        issuer: dict[str, Any] = {"module": "acme"}
        if domain.acme_directory:
            issuer["ca"] = domain.acme_directory
        if domain.is_local:
            issuer["challenges"] = {"bind_host": LOOPBACK, "http": {"disabled": True}}
        if domain.is_local and not domain.acme_directory:
            issuer = {"module": "internal"}
        proxy = {
            "handler": "reverse_proxy",
            "upstreams": [{"dial": self._upstream}],
            "load_balancing": {"try_duration": "2s"},
        }
        server = {
            "listen": [f"{self._bind}:{domain.port}"],
            "routes": [{"match": [{"host": [domain.name]}], "handle": [proxy]}],
            "automatic_https": {"disable_redirects": domain.port != HTTPS},
            "protocols": ["h1", "h2"],
            "read_header_timeout": "10s",
        }
        apps = {
            "http": {"https_port": domain.port, "grace_period": "1s", "servers": {"lucie": server}},
            "tls": {"automation": {"policies": [{"subjects": [domain.name], "issuers": [issuer]}]}},
        }
        if issuer["module"] == "internal":
            apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        return {
            "admin": {"disabled": True, "config": {"persist": False}},
            # The address of a race or a club lets anyone join it, and these logs quote requests.
            "logging": {"logs": {"default": {"exclude": ["http.log", "http.handlers", "http.stdlib"]}}},
            "storage": {"module": "file_system", "root": str(self.folder)},
            "apps": apps,
        }


def _explain(domain: Domain, error: str) -> str:
    kind, said = found.groups() if (found := re.search(r":acme:error:(\w+) - (.*)", error)) else ("", error)
    cure = CURES.get(kind, "Check that this machine can reach the authority")
    return f"No certificate for {domain.name}: {said.rstrip('. ')}. {cure}. Caddy keeps trying."
