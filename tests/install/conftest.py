import shutil

import pytest

from tests.processes import ROOT, run


@pytest.fixture(scope="session")
async def repository(tmp_path_factory):
    """The work tree as a commit of it would be, without what git ignores."""
    copy = tmp_path_factory.mktemp("repository")
    listed = await run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT, check=True
    )
    for name in listed.stdout.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    own = {"GIT_CONFIG_GLOBAL": "/dev/null"}
    author = ("-c", "user.name=Test", "-c", "user.email=test@lucie.invalid")
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
        await run("git", *command, cwd=copy, env=own, check=True)
    return copy
