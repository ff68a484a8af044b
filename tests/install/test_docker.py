"""The Docker files, without an engine: Compose reads its file, and their commands run here."""

import asyncio
import contextlib
import json
import re
import shutil
import socket
import sys
from pathlib import Path

import httpx
import pytest

from lucie.cli.serve import serve
from lucie_protocol import Client, create_race
from lucie_protocol.messages import Start
from tests.processes import ROOT, Process, eventually, free_port, program, run
from tests.racing import MERCI_WIN, Table, reach, whole_race

pytestmark = pytest.mark.release


def stages():
    """The Dockerfile's instructions as (word, argument), a list for each stage."""
    found = []
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines():
        if line and not line.startswith("#"):
            word, argument = line.split(maxsplit=1)
            if word == "FROM":
                found.append([])
            found[-1].append((word, argument))
    return found


def variables(stage):
    return dict(argument.split("=", 1) for word, argument in stage if word == "ENV")


async def configured(**env):
    plugin = shutil.which("docker") and (await run("docker", "compose", "version")).returncode == 0
    compose = ["docker", "compose"] if plugin else [program("docker-compose")]
    config = ("--env-file", "/dev/null", "config", "--format", "json")
    return json.loads((await run(*compose, *config, env=env, cwd=ROOT, check=True)).stdout)["services"]


@pytest.fixture(scope="module")
async def services():
    return await configured()


async def build(folder):
    """Follow the build stage, with `folder` for the image's root. Returns the folder of programs."""
    stage = stages()[0]
    source = folder / "src"
    source.mkdir()
    admitted = (ROOT / ".dockerignore").read_text().split()
    for *names, target in (argument.split() for word, argument in stage if word == "COPY"):
        for name in names:
            assert f"!{name}" in admitted
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
    home = folder / variables(stage)["UV_PROJECT_ENVIRONMENT"].lstrip("/")
    env = {"UV_PROJECT_ENVIRONMENT": home, "UV_PYTHON": sys.executable}
    await run("sh", "-c", dict(stage)["RUN"], cwd=source, env=env, check=True)
    shutil.rmtree(source)  # the last stage has no sources
    return folder / variables(stages()[-1])["PATH"].split(":")[0].lstrip("/")


def test_redis_is_unpublished_and_keeps_its_files_in_a_volume(services):
    assert "ports" not in services["redis"]
    written = [mount for mount in services["redis"]["volumes"] if not mount.get("read_only")]
    assert [(mount["type"], mount["target"]) for mount in written] == [("volume", "/data")]


def test_a_server_without_redis_keeps_its_data_in_a_volume():
    assert dict(stages()[-1])["VOLUME"] == variables(stages()[-1])["LUCIE_DATA"]


async def test_every_option_reaches_the_container_that_needs_it():
    fixed_by_compose = {"host", "port", "data", "trusted_proxy"}
    given = {
        f"LUCIE_{one.name.upper()}": one.name for one in serve.params if one.name not in fixed_by_compose
    }
    services = await configured(**given)
    server = services["lucie"]
    files = {mount["target"]: str(Path(mount["source"]).relative_to(ROOT)) for mount in server["volumes"]}
    of_proxy = {f"LUCIE_{name}": value for name, value in services["proxy"]["environment"].items()}
    seen = server["environment"] | services["redis"]["environment"] | of_proxy
    assert {name: files.get(seen.get(name), seen.get(name)) for name in given} == given
    assert not {"LUCIE_MAX_MEMORY", "LUCIE_DOMAIN", "LUCIE_ACME_DIRECTORY"} & set(server["environment"])


async def test_a_domain_opens_the_webs_ports_and_closes_plain_http():
    services = await configured(LUCIE_DOMAIN="cards.example")
    ports = [(port.get("host_ip"), port["published"]) for port in services["proxy"]["ports"]]
    assert ports == [(None, "80"), (None, "443"), ("127.0.0.1", "8000")]
    assert services["lucie"]["environment"]["LUCIE_PUBLIC_URL"] == "https://cards.example"


async def test_backups_are_outside_the_volumes_and_only_a_new_folder_changes_hands(services, tmp_path):
    (mount,), user = services["backups-folder"]["volumes"], int(dict(stages()[-1])["USER"])
    assert (mount["type"], mount["target"]) == ("bind", services["lucie"]["environment"]["LUCIE_BACKUPS"])
    assert mount in services["lucie"]["volumes"]
    (new := tmp_path / "new").mkdir()
    for folder in (new, tmp_path):
        await run(*(word.replace("/backups", str(folder)) for word in services["backups-folder"]["command"]))
    assert (new.stat().st_uid, new.stat().st_mode & 0o777, tmp_path.stat().st_uid) == (user, 0o700, 0)


async def test_any_number_of_servers_wait_for_redis_and_only_the_proxy_is_published():
    services = await configured(LUCIE_SERVERS=3, LUCIE_PORT="127.0.0.1:9000")
    assert services["lucie"]["deploy"]["replicas"] == 3
    assert services["lucie"]["depends_on"]["redis"]["condition"] == "service_healthy"
    assert "ports" not in services["lucie"]
    (port,) = services["proxy"]["ports"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "9000", 8000)


def test_the_server_does_not_run_as_root(services):
    assert int(dict(stages()[-1])["USER"]) > 0
    assert "user" not in services["lucie"]


async def test_the_containers_commands_run_a_race_that_survives_them_and_report_health(services, tmp_path):
    programs, image = await build(tmp_path), dict(stages()[-1])
    port, redis_port = free_port(), free_port()
    url = f"http://127.0.0.1:{port}"

    # Containers have their own ports and names; here they share loopback.
    env = variables(stages()[-1]) | services["lucie"]["environment"] | {"PATH": programs, "LUCIE_PORT": port}
    env["LUCIE_BACKUPS"] = tmp_path / "backups"
    assert env["LUCIE_REDIS"] == "redis://redis:6379"
    env["LUCIE_REDIS"] = f"redis://127.0.0.1:{redis_port}"
    here = ("--bind", "127.0.0.1", "--port", redis_port)
    mounted = {mount["target"]: mount["source"] for mount in services["redis"]["volumes"]}
    start = [mounted.get(word, word) for word in services["redis"]["command"]]
    redis = Process([*start, *here], ready="Ready to accept", cwd=tmp_path)
    command = json.loads(image["ENTRYPOINT"]) + json.loads(image["CMD"])
    server = Process(command, ready="Ctrl+C", env=env, cwd=tmp_path)

    async def health():
        _, ping = services["redis"]["healthcheck"]["test"]
        checks = (
            await run("sh", "-c", ping.replace("redis-cli", f"redis-cli -p {redis_port}")),
            await run(*json.loads(image["HEALTHCHECK"].partition("CMD")[2]), env=env),
        )
        return [check.returncode == 0 for check in checks]

    async with redis, server:
        assert await health() == [True, True]
        await whole_race(url)
        race = await create_race(url)
        assert race.url.startswith(url), "a link must not carry the container's own address"
        await redis.kill()
    assert await health() == [False, False]
    async with redis, server, Client(url, race.code) as spectator:
        assert spectator.race.phase == "lobby"
        await eventually(lambda: any(env["LUCIE_BACKUPS"].glob("*.backup")))


class NameServer(asyncio.DatagramProtocol):
    """Stands in for Docker's: every name has these addresses."""

    def __init__(self, addresses):
        self.addresses = addresses

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, asker):
        question = query[12 : query.index(0, 12) + 5]
        counts = bytes([0, 1, 0, len(self.addresses), 0, 0, 0, 0])
        same_name_type_a = bytes.fromhex("c00c 0001 0001 0000003c 0004")
        answers = b"".join(same_name_type_a + socket.inet_aton(address) for address in self.addresses)
        self.transport.sendto(query[:2] + b"\x81\x80" + counts + question + answers, asker)


@contextlib.asynccontextmanager
async def proxy(service, folder, addresses, servers_port):
    """The proxy's own file under a real Caddy, with loopback for Docker's network."""
    names, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: NameServer(addresses), local_addr=("127.0.0.1", 0)
    )
    port, https_port, config = free_port(), free_port(), Path(service["volumes"][0]["source"]).read_text()
    for there, here in {
        "admin off": f"admin off\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {https_port}",
        "refresh 2s": f"refresh 2s\nresolvers 127.0.0.1:{names.get_extra_info('sockname')[1]}",
        f"http://:{service['ports'][-1]['target']}": f"http://:{port}",
        f"a lucie {variables(stages()[-1])['LUCIE_PORT']}": f"a lucie {servers_port}",
    }.items():
        assert there in config
        config = config.replace(there, here)
    (folder / "Caddyfile").write_text(config)
    env = service["environment"] | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder)
    with contextlib.closing(names):
        async with Process([program("caddy"), "run"], ready="serving initial", env=env, cwd=folder) as caddy:
            caddy.url, caddy.https_port = f"http://127.0.0.1:{port}", https_port
            yield caddy


async def test_the_proxy_serves_the_domain(launch, tmp_path, monkeypatch):
    server, service = await launch(), (await configured(LUCIE_DOMAIN="localhost"))["proxy"]
    service["environment"]["ACME_DIRECTORY"] = f"https://127.0.0.1:{free_port()}"  # localhost needs none
    async with proxy(service, tmp_path, ["127.0.0.1"], server.port) as caddy:
        await caddy.says("certificate obtained successfully")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "caddy/pki/authorities/local/root.crt"))
        await whole_race(url := f"https://localhost:{caddy.https_port}")
        assert (await create_race(url)).url.startswith(url)
        assert (await create_race(caddy.url)).url.startswith(caddy.url)


async def test_the_proxy_spreads_a_race_over_two_servers_and_outlasts_either(services, launch, tmp_path):
    addresses, port = ["127.0.0.1", "127.0.0.2"], free_port()
    one, other = [await launch("--host", address, "--no-limits", port=port) for address in addresses]
    async with (
        proxy(services["proxy"], tmp_path, addresses, port) as caddy,
        httpx.AsyncClient(verify=False) as http,
        Table(url := caddy.url) as table,
    ):

        async def connections(address):
            metrics = (await http.get(f"http://{address}:{port}/metrics")).text
            return re.search("^lucie_connections [1-9]", metrics, re.MULTILINE)

        ada = await table.join("Ada")
        for _ in range(40):
            await table.join(None, watch=True)
            if spread := all([await connections(address) for address in addresses]):
                break
        assert spread
        await ada.send(Start())
        await reach("running", ada)
        await ada.play(*MERCI_WIN[:10])
        assert (await create_race(url)).url.startswith(url)
        assert (await http.get(f"{url}/metrics")).status_code == 404

        await one.kill()
        assert [(await http.get(f"{url}/readyz")).status_code for _ in range(6)] == [200] * 6
        await ada.play(*MERCI_WIN[10:20])
        await one.start()
        await other.kill()
        await ada.play(*MERCI_WIN[20:])
        await reach("finished", ada)
        await one.kill()
        assert (await http.get(f"{url}/club/secret-key")).status_code == 502
    assert "secret-key" not in caddy.output


@pytest.mark.parametrize(("outer", "believed"), [("192.0.2.1", "127.0.0.1"), ("127.0.0.1", "203.0.113.9")])
async def test_the_proxy_takes_a_players_address_from_the_outer_proxy_alone(outer, believed, tmp_path):
    heard = []

    async def listen(reader, writer):
        heard.extend((await reader.readuntil(b"\r\n\r\n")).decode().splitlines())
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()

    service = (await configured(LUCIE_OUTER_PROXY=outer))["proxy"]
    async with (
        await asyncio.start_server(listen, "127.0.0.1", 0) as server,
        proxy(service, tmp_path, ["127.0.0.1"], server.sockets[0].getsockname()[1]) as caddy,
        httpx.AsyncClient(verify=False) as http,
    ):
        await http.get(
            caddy.url, headers={"X-Forwarded-For": "198.51.100.7, 203.0.113.9", "X-Forwarded-Proto": "https"}
        )
    assert "X-Forwarded-Proto: https" in heard
    assert [line for line in heard if line.startswith("X-Forwarded-For")] == [f"X-Forwarded-For: {believed}"]
