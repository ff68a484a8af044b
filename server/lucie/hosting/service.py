"""Setting the service up, and acting on its data as its user. Both need root, and Linux."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import click

from lucie.hosting import systemd
from lucie.hosting.children import ChildError
from lucie.hosting.managed_caddy import find_caddy
from lucie.hosting.managed_redis import find_redis
from lucie.hosting.options import Options
from lucie.hosting.systemd import NAME, SECRETS, UNIT, USER
from lucie.store.folder import Folder

COMMAND = (sys.executable, "-I", "-m", "lucie", "serve")
SYSTEM_PATH = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin")
HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
"""From the service, by its unit."""


def unit_for(options: Options, variables: Mapping[str, str]) -> str:
    own = {str(program.parent) for program in _programs()} - set(SYSTEM_PATH)
    folders = [*sorted(own), *SYSTEM_PATH]
    return systemd.unit(COMMAND, {**variables, "PATH": ":".join(folders)}, _written(options))


def install(options: Options, variables: Mapping[str, str]) -> str | None:
    """Returns once the service answers, with what is wrong with its https, if anything."""
    _refuse_unfit_machine(options)
    if _run("id", USER, check=False).returncode:
        _run(
            "useradd",
            "--system",
            "--user-group",
            "--home-dir",
            str(systemd.DATA),
            "--shell",
            "/bin/false",
            USER,
        )
    _refuse_unreachable(options)
    for folder in _written(options):
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(mode=0o700)
            shutil.chown(folder, USER, USER)
        if not _user_may("-w", folder):
            raise click.ClickException(
                f"The service cannot write to {folder}: run `chown -R {USER}: {folder}`."
            )
    earlier = (UNIT.read_text(), SECRETS.read_text() if SECRETS.exists() else "") if UNIT.exists() else None
    click.echo("Starting the service…", err=True)
    wanted = unit_for(options, variables), systemd.secrets_file(variables)
    try:
        return _start_with(*wanted)
    except click.ClickException:
        click.echo(_recover(earlier, wanted), err=True)
        raise


def _recover(earlier: tuple[str, str] | None, wanted: tuple[str, str]) -> str:
    """After a failed start. An earlier release refuses a store whose upgrade has begun."""
    with contextlib.suppress(click.ClickException):
        if earlier:
            _start_with(*earlier)
            return "The change failed, and the service is running again as it was."
    _write_files(*wanted)
    _run("systemctl", "disable", "--now", "--quiet", NAME)  # each try would count with the authority
    return "The service is off. Mend the cause, and run `sudo lucie install`."


def _write_files(unit: str, secrets: str) -> None:
    _write(SECRETS, secrets, 0o600)
    _write(UNIT, unit, 0o644)
    _run("systemctl", "daemon-reload")


def _start_with(unit: str, secrets: str) -> str | None:
    _write_files(unit, secrets)
    _run("systemctl", "enable", "--quiet", NAME)
    return _start("restart")


def use_its_programs() -> None:
    """Its Redis and its Caddy need not be on the operator's PATH."""
    if path := systemd.installed_variables().get("PATH"):
        os.environ["PATH"] = os.pathsep.join([path, os.environ.get("PATH", os.defpath)])


@contextlib.contextmanager
def as_its_user() -> Iterator[None]:
    """A file that root made in the data folder would stop the service."""
    if sys.platform == "linux":
        import pwd

        account, (group, groups) = pwd.getpwnam(USER), (os.getgid(), os.getgroups())
        with contextlib.ExitStack() as stack:
            stack.callback(os.setgroups, groups)
            stack.callback(os.setresgid, group, group, group)
            os.setgroups([])
            os.setresgid(account.pw_gid, account.pw_gid, group)
            stack.callback(os.setresuid, 0, 0, 0)
            os.setresuid(account.pw_uid, account.pw_uid, 0)
            yield


@contextlib.contextmanager
def stopped() -> Iterator[None]:
    """Afterwards it runs again, unless it was stopped before. One that keeps failing counts as running."""
    was_on = _run("systemctl", "is-active", NAME, check=False).stdout.strip() != "inactive"
    _run("systemctl", "stop", NAME)
    try:
        yield
    finally:
        if was_on:
            _start("start")
            click.echo("The service is running again.", err=True)


def _start(verb: str) -> str | None:
    if _run("systemctl", verb, NAME, check=False).returncode:
        log = _run("journalctl", "--unit", NAME, "--lines", "20", "--output", "cat", check=False).stdout
        errors = [line.removeprefix("Error: ") for line in log.splitlines() if line.startswith("Error: ")]
        cause = errors[-1] if errors else "It gave no reason."
        raise click.ClickException(f"The service did not start. {cause} Its log: journalctl -u {NAME}")
    return _run("systemctl", "show", "--property", "StatusText", "--value", NAME).stdout.strip() or None


def _refuse_unfit_machine(options: Options) -> None:
    if sys.platform != "linux" or not shutil.which("systemctl"):
        raise click.ClickException("`lucie install` needs systemd. Here, use `lucie serve` or Compose.")
    if os.geteuid():
        raise click.ClickException("`lucie install` needs root: run it with sudo. --print shows the unit.")
    if not systemd.is_installed():
        found = _run("systemctl", "show", "--property", "FragmentPath", "--value", NAME).stdout.strip()
        if other := found or (os.path.lexists(UNIT) and UNIT):
            raise click.ClickException(
                f"`lucie install` did not write {other}, and leaves it alone. To replace it, run "
                f"`systemctl disable --now {NAME}`, move the file away, and run `systemctl daemon-reload`."
            )
    before, after = (
        Folder(systemd.installed_variables().get("LUCIE_DATA", options.data)),
        Folder(options.data),
    )
    if (before.has_redis or before.has_in_process) and not (after.has_redis or after.has_in_process):
        raise click.ClickException(f"The data is in {before.path}. Stop the service, and move it first.")
    if domain := options.https():
        try:
            find_caddy()
        except ChildError as error:
            raise click.ClickException(str(error)) from None
        if domain.is_public and (problem := domain.dns_problem()):
            raise click.ClickException(problem)


def _refuse_unreachable(options: Options) -> None:
    program = [Path(sys.executable), Path(__file__), *_programs()]
    given = [path for path in (options.sites, options.blocked_words) if path]
    for path in (*program, *given, *_written(options)):
        is_hidden = any(one.is_relative_to(folder) for one in (path, path.resolve()) for folder in HIDDEN)
        if is_hidden or (path.is_file() and not _user_may("-r", path)):
            cure = "install with scripts/install" if path in program else "move it under /etc or /srv"
            raise click.ClickException(f"The service's user {USER} cannot reach {path}: {cure}.")


def _programs() -> list[Path]:
    return [Path(program).absolute() for program in (find_redis(), shutil.which("caddy")) if program]


def _written(options: Options) -> list[Path]:
    data, backups = Folder(options.data).path, options.settings().backup_folder
    return [data, backups] if backups and not backups.is_relative_to(data) else [data]


def _user_may(test: str, path: Path) -> bool:
    return not subprocess.run(["test", test, path], user=USER, group=USER, extra_groups=[]).returncode


def _write(path: Path, text: str, mode: int) -> None:
    path.parent.mkdir(mode=0o755, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.chmod(mode)
    draft.replace(path)


def _run(*command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
    program = shutil.which(command[0]) or f"/usr/sbin/{command[0]}"
    try:
        done = subprocess.run([program, *command[1:]], capture_output=True, text=True, errors="replace")
    except OSError as error:
        done = subprocess.CompletedProcess(command, 127, "", str(error))
    if check and done.returncode:
        raise click.ClickException(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")
    return done
