"""How much memory this process may take: the computer's, or less in a container or a limited service."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

_GROUPS, _OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def half_of_memory() -> int:
    """In MB. Redis can need as much again while it rewrites its files."""
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min([physical, *_limits()]) // 2 // 1_000_000


def _limits() -> Iterator[int]:
    """Those of this process's control groups and of their parents, in either version of Linux's layout."""
    lines = _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else []
    for _, controllers, path in (line.split(":", 2) for line in lines):
        group = Path(path.lstrip("/"))
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        for level in (group, *group.parents):
            with contextlib.suppress(OSError, ValueError):  # no such file, or "max"
                yield int((_GROUPS / controllers / level / name).read_text())
