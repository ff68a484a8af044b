"""`--domain`, with a real Caddy. Every name is this computer's, and no real authority is asked."""

import contextlib
import os
import signal
import socket
import ssl
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from lucie.cli import main
from lucie.hosting.children import ChildError
from lucie.hosting.domain import Domain
from lucie.hosting.managed_caddy import private_caddy
from lucie_protocol import create_race
from tests.install.authority import Authority
from tests.processes import LUCIE, eventually, free_port, program, run
from tests.racing import MERCI_WIN, Table, reach


def caddy_pid(server):
    with contextlib.suppress(OSError, ValueError):
        return int((server.data / "caddy/caddy.pid").read_text())
    return None


def listening(pid):
    """Each address and port, as the kernel writes them."""
    own = {path.readlink().name for path in Path(f"/proc/{pid}/fd").iterdir()}
    rows = [
        line.split()
        for kind in ("tcp", "tcp6")
        for line in Path(f"/proc/net/{kind}").read_text().splitlines()
    ]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


def is_taken(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Cards.Example/ ", "https://cards.example"),
        ("cards.example.:443", "https://cards.example"),
        ("cartes.bücher.example:8443", "https://cartes.xn--bcher-kva.example:8443"),
        ("localhost:8443", "https://localhost:8443"),
    ],
)
def test_a_name_may_be_typed_in_many_ways(typed, url):
    assert Domain.parse(typed, None).url == url


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        *(
            (["--domain", name], "takes a name")
            for name in ("192.0.2.1", "cards", "a.example/x", "*.a.example", "a b.c")
        ),
        (["--domain", "localhost:8443", "--port", "8443"], "Leave out --port"),
        (["--acme-directory", "https://127.0.0.1/dir"], "needs a --domain"),
        (["--domain", "localhost", "--acme-directory", "ftp://x"], "takes an https address"),
        (["--domain", "localhost", "--public-url", "https://other.example"], "can only add a path"),
        (["--domain", "localhost", "--moved-to", "https://LOCALHOST/"], "is this one's"),
    ],
)
def test_options_that_cannot_work_are_refused(flags, cause, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    refused = CliRunner().invoke(main, ["install", "--print", *flags])
    assert (refused.exit_code, cause in refused.output) == (2, True)


async def test_a_missing_caddy_gets_one_line(tmp_path):
    flags = "--port", free_port(), "--data", tmp_path, "--domain", "localhost"
    refused = await run(*LUCIE, "serve", *flags, env={"PATH": tmp_path})
    assert refused.stderr.splitlines() == [
        "Error: --domain needs caddy on PATH: start with scripts/run, or install it (apt install caddy)."
    ]


@pytest.mark.release
async def test_a_race_over_wss_outlasts_caddy_and_the_certificate_is_kept(launch, tmp_path, monkeypatch):
    program("caddy")
    url = f"https://localhost:{(port := free_port())}"
    async with Authority(tmp_path, port) as authority:
        flags = "--domain", f"localhost:{port}", "--acme-directory", authority.directory
        server = await launch(*flags, "--trusted-proxy", "none", env=authority.trusted)
        monkeypatch.setenv("SSL_CERT_FILE", str(await authority.root()))
    assert f"Public     {url}\n" in server.output
    assert listening(caddy_pid(server)) == [f"0100007F:{port:04X}"]
    assert (await create_race(url)).url.startswith(f"{url}/r/")
    async with httpx.AsyncClient(base_url=url) as http:
        assert (await http.get("/metrics")).status_code == 404

    async with Table(url) as table:
        (ada,) = await table.start("Ada")
        await ada.play(*MERCI_WIN[:20])
        os.kill(caddy_pid(server), signal.SIGKILL)
        await ada.play(*MERCI_WIN[20:40])
        await server.says("Caddy is back.")

        await server.kill()  # which leaves its Caddy behind
        async with httpx.AsyncClient(base_url=url) as http:
            assert (await http.get("/club/secret-key")).status_code == 502
        assert "secret-key" not in (server.data / "caddy/caddy.log").read_text()
        await server.start()
        await ada.play(*MERCI_WIN[40:])
        await reach("finished", ada)
    assert (ada.race.players[0].status, ada.connections > 2) == ("won", True)
    assert await server.stop() == 0
    assert not is_taken(port)


@pytest.mark.release
async def test_a_refused_certificate_gets_its_cause_and_cure_and_the_server_stays(launch, tmp_path):
    program("caddy")
    async with Authority(tmp_path, https_port=free_port()) as authority:
        flags = "--domain", f"localhost:{free_port()}", "--acme-directory", authority.directory
        server = await launch(*flags, env=authority.trusted)
    (line,) = [line for line in server.output.splitlines() if '"error"' in line]
    assert "No certificate for localhost: " in line
    assert "open ports 80 and 443 in its firewall" in line
    assert "(not confirmed" in server.output
    await create_race(server.url)


@pytest.mark.release
async def test_localhost_has_its_own_certificate_and_a_second_server_is_refused(launch, tmp_path):
    program("caddy")
    home, port = tmp_path / "home", free_port()
    server = await launch("--domain", f"localhost:{port}", "--workers", 2, env={"HOME": home})
    root = ssl.create_default_context(cafile=server.data / "caddy/pki/authorities/local/root.crt")
    async with httpx.AsyncClient(verify=root) as http:
        assert (await http.get(f"https://localhost:{port}/readyz")).status_code == 200
    assert not home.exists()
    assert "trust store installation disabled" in (server.data / "caddy/caddy.log").read_text()

    for data, cause in (
        (server.data, "Another Lucie runs the Caddy"),
        (tmp_path, f"Port {port} is already in use"),
    ):
        refused = await run(
            *LUCIE, "serve", "--port", free_port(), "--data", data, "--domain", f"localhost:{port}"
        )
        (line,) = refused.stderr.splitlines()
        assert cause in line
    await server.stop()
    await eventually(lambda: not is_taken(port))


@pytest.mark.release
def test_a_name_that_does_not_resolve_is_refused_before_caddy_starts(tmp_path, monkeypatch):
    def unknown(*_):
        raise socket.gaierror

    program("caddy")
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with (
        pytest.raises(ChildError, match="does not resolve: give it a DNS A record"),
        private_caddy(Domain.parse("cards.invalid", None), tmp_path, "127.0.0.1:1"),
    ):
        pass
    assert not list(tmp_path.iterdir())


@pytest.mark.release
async def test_a_forbidden_port_gets_one_line(tmp_path):
    program("caddy")
    # A network of its own has the usual rule for low ports, whatever this machine's is.
    powerless = (
        "unshare",
        "--net",
        "sh",
        "-c",
        'ip link set lo up; exec setpriv --bounding-set -all "$@"',
        "-",
    )
    refused = await run(*powerless, *LUCIE, "serve", "--data", tmp_path, "--domain", "localhost")
    (line,) = refused.stderr.splitlines()
    assert "is reserved for the administrator: run `sudo scripts/install`" in line
