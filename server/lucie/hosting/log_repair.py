"""Mending the private Redis's log after a crash or a power cut in the middle of a write.

Left to itself, Redis keeps the first half of a script's writes and applies it at a later start.
"""

import mmap
import os
import re
import shutil
from pathlib import Path

ORIGINAL = "before-repair.aof"

_COUNT, _LENGTH = re.compile(rb"\*(\d+)\r\n"), re.compile(rb"\$(\d+)\r\n")
_CUT_HEADER = re.compile(rb"([*$]\d*\r?)?")


def repair(folder: Path) -> bool:
    """Drop an unfinished write from the log's end, and keep the original. Other damage is left as it is."""
    logs = [log for log in folder.glob("appendonlydir/*.incr.aof") if log.stat().st_size]
    if not logs:
        return False
    last = max(logs, key=lambda log: int(log.name.split(".")[-3]))
    with last.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0) as content:
            length = _length_of_whole_writes(content)
            # A script that ends after that point was acknowledged, so the damage is in a length before it.
            if length is None or length == len(content) or content.find(b"\r\nEXEC\r\n", length) >= 0:
                return False
        shutil.copy(last, folder / ORIGINAL)
        file.truncate(length)
        os.fsync(file.fileno())
    return True


def _length_of_whole_writes(content: mmap.mmap) -> int | None:
    """None if more follows them than one unfinished write, and the zeros that a power cut leaves."""
    end = len(content)
    while end and content[end - 1] == 0:
        end -= 1
    whole = place = 0
    in_script = False
    while count := _COUNT.match(content, place, end):
        place, words = count.end(), []
        for _ in range(int(count[1])):
            if not (length := _LENGTH.match(content, place, end)):
                return whole if _CUT_HEADER.fullmatch(content, place, end) else None
            place = length.end() + int(length[1]) + 2
            if place > end:
                return whole
            words.append(slice(length.end(), place - 2))
        name = content[words[0]].upper() if words else b""
        in_script = name == b"MULTI" or (in_script and name != b"EXEC")
        if not in_script:
            whole = place
    return whole if _CUT_HEADER.fullmatch(content, place, end) else None
