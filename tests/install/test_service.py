"""`scripts/install` and `lucie install`, on a copy of this machine that lasts as long as the test."""

import asyncio
import os
import re
import shlex
from pathlib import Path

import httpx
import pytest

from lucie.hosting import systemd
from lucie_protocol import create_player
from tests.processes import LUCIE, ROOT, Process, free_port, program, run
from tests.racing import whole_race

KEY = 'it\'s a "long" key with $HOME and 100%'
MANUAL = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)


async def test_print_shows_the_options_but_no_secret():
    secrets = "--admin-key", KEY, "--daily-secret", "hush-hush", "--redis", "redis://:hunter2@127.0.0.1"
    flags = "--domain", "cards.example", "--backups", "my 100% copies", "--no-limits"
    origins = "--allow-origin", "https://a.example", "--allow-origin", "https://b.example"
    unit = (await run(*LUCIE, "install", "--print", *secrets, *flags, *origins, cwd="/", check=True)).stdout
    assert not re.search("long|hush|hunter2", unit)
    assert {
        "Environment=LUCIE_DOMAIN=cards.example",
        'Environment="LUCIE_BACKUPS=/my 100%% copies"',
        "Environment=LUCIE_NO_LIMITS=True",
        "Environment=LUCIE_ALLOW_ORIGIN=https://a.example,https://b.example",
        'ReadWritePaths=-/var/lib/lucie "-/my 100%% copies"',
        "Restart=always",
        "StartLimitIntervalSec=0",
    } <= set(unit.splitlines())


@pytest.mark.parametrize("value", ["plain", "two  spaces", KEY, "back\\slash", "50%% é 🃏", "#;="])
def test_options_are_read_back_as_they_were_given(value, tmp_path, monkeypatch):
    variables = {"LUCIE_SITES": value, "LUCIE_ADMIN_KEY": value}
    for name, text in (
        ("UNIT", systemd.unit(["lucie"], variables, [])),
        ("SECRETS", systemd.secrets_file(variables)),
    ):
        (tmp_path / name).write_text(text)
        monkeypatch.setattr(systemd, name, tmp_path / name)
    assert systemd.installed_variables() == variables


def test_secrets_may_be_typed_loosely_before_there_is_a_unit(tmp_path, monkeypatch):
    monkeypatch.setattr(systemd, "UNIT", tmp_path / "no unit")
    monkeypatch.setattr(systemd, "SECRETS", file := tmp_path / "secrets.env")
    typed = (
        '# Ours\r\nexport LUCIE_ADMIN_KEY = grandma\'s key \r\nHTTPS_PROXY=x\r\nLUCIE_DAILY_SECRET="a b"\r\n'
    )
    file.write_bytes(typed.encode("utf-8-sig"))
    expected = {"LUCIE_ADMIN_KEY": "grandma's key", "LUCIE_DAILY_SECRET": "a b"}
    assert systemd.installed_variables() == expected
    file.write_text(systemd.secrets_file(expected))
    assert (systemd.installed_variables(), file.read_text()[:21]) == (expected, "# Ours\nHTTPS_PROXY=x\n")


@pytest.fixture
async def machine(tmp_path):
    """`await machine(line)` runs it as root. What it changes outside the test's folder goes into overlays."""
    assert os.geteuid() == 0, "this test needs root, for mounts of its own"
    mounts = []
    for name in ("etc", "opt", "usr", "var"):
        for part in ("upper", "work"):
            (tmp_path / name / part).mkdir(parents=True)
        layers = f"lowerdir=/{name},upperdir={tmp_path}/{name}/upper,workdir={tmp_path}/{name}/work"
        mounts.append(f"mount -t overlay overlay -o {layers} /{name}")
    stand_in = f'exec /usr/bin/python3 {Path(__file__).with_name("systemctl.py")} "$@"'
    (commands := tmp_path / "usr/upper/local/sbin").mkdir(parents=True)
    scripts = {"systemctl": stand_in, "journalctl": stand_in, "sudo": 'exec "$@"', "ssh": 'shift; exec "$@"'}
    for name, body in scripts.items():
        (commands / name).write_text(f"#!/bin/sh\n{body}\n")
        (commands / name).chmod(0o755)
    (home := tmp_path / "home").mkdir()
    holder = Process(
        ["unshare", "--mount", "sh", "-ec", "; ".join([*mounts, "echo up", "exec sleep 900"])], ready="up"
    )

    async def shell(line, check=True):
        inside = "nsenter", "--mount", "--target", holder.pid, f"--wdns={home}"
        path = f"/usr/local/sbin:/usr/local/bin:{os.environ['PATH']}"
        return await run(*inside, "sh", "-ec", line, env={"PATH": path}, check=check)

    async with holder:
        yield shell
        await shell("systemctl stop lucie")


@pytest.mark.release
@pytest.mark.timeout(600)
async def test_the_manuals_commands_install_upgrade_and_restore(machine, repository):
    first, upgrade, restore = MANUAL[:3]
    assert [len(re.findall("\n|&&", block)) for block in MANUAL[:3]] == [4, 2, 2]
    url, https = f"http://127.0.0.1:{(port := free_port())}", f"localhost:{free_port()}"
    here = first.partition("\n")[2].replace("REPOSITORY", str(repository)).replace("cards.example", https)

    await machine(f"echo '[Service]' > {systemd.UNIT}")
    refused = await machine(f"{here.strip()} --port {port}", check=False)
    assert f"did not write {systemd.UNIT}, and leaves it alone" in refused.stderr
    assert (
        await machine(f"cat {systemd.UNIT}; ls /opt/lucie/releases; rm -r {systemd.UNIT} lucie")
    ).stdout == "[Service]\n"

    failed = await machine(
        f"{here.strip()} --port {port} --redis redis://127.0.0.1:{free_port()}", check=False
    )
    assert "The service is off" in failed.stderr
    await machine(f"test ! -e /var/lib/lucie/caddy; rm -r lucie {systemd.SECRETS}")

    assert f"Lucie is running at https://{https}\n" in (await machine(f"{here.strip()} --port {port}")).stdout
    checked = await machine(f"{program('systemd-analyze')} verify {systemd.UNIT}")
    assert "lucie" not in checked.stdout + checked.stderr
    assert (await machine("stat -c %U /proc/$(cat /var/lib/stand-in/pid)")).stdout == "lucie\n"
    await whole_race(url)

    await machine(f"LUCIE_ADMIN_KEY={shlex.quote(KEY)} lucie install --keep-days 30")
    assert (await machine(f"stat -c '%U %a' {systemd.SECRETS}")).stdout == "root 600\n"
    assert f"https://{https}" in (await machine(upgrade)).stdout
    assert len((await machine("ls /opt/lucie/releases")).stdout.split()) == 1
    assert "LUCIE_KEEP_DAYS=30" in (await machine("lucie install --print")).stdout
    assert "LUCIE_KEEP_DAYS" not in (await machine("lucie install --print --unset keep-days")).stdout
    async with httpx.AsyncClient(base_url=url, headers={"authorization": f"Bearer {KEY}"}) as http:
        while not (await http.get("/api/admin/overview")).json()["backups"]["taken_at"]:
            await asyncio.sleep(0.1)

    await create_player(url, "Later")
    assert "Later" in (await machine("lucie remove find Later")).stdout
    newest = (await machine("ls /var/lib/lucie/backups")).stdout.split()[-1]
    await machine(restore.replace("lucie-2027-01-31.backup", newest))
    found = (await machine("lucie remove find a")).stdout
    assert ("Ada" in found, "Later" in found) == (True, False)
    await whole_race(url)
    (copy_off,) = (block for block in MANUAL if "ssh cards.example" in block)
    assert f"backups/{newest}" in (await machine(f"{copy_off}tar -tf lucie-backups.tar")).stdout

    for flags, cause in {
        "--data /srv/other": "The data is in /var/lib/lucie",
        f"--blocked-words {repository}/.dockerignore": "cannot reach",
        "--host 192.0.2.1": "The service did not start. 192.0.2.1 is not an address of this computer",
    }.items():
        assert cause in (await machine(f"lucie install {flags}", check=False)).stderr
    await whole_race(url)
    await machine("systemctl stop lucie")
    assert "3 races" in (await machine("lucie backup stopped.backup")).stdout
    assert (await machine("find /var/lib/lucie ! -user lucie; stat -c %U stopped.backup")).stdout == "root\n"
