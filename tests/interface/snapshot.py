"""The public interface as it was released. `python -m tests.interface.snapshot` adds today's names."""

import json
import sys
from pathlib import Path

from tests.interface.describe import describe

FILE = Path(__file__).with_name("released.json")


def read():
    return json.loads(FILE.read_text("utf-8"))


def breaks(released, today):
    """A line for each change that could break someone who uses the release."""
    lines = set()
    for rule, names in released.items():
        for name, facts in names.items():
            if name not in today[rule]:
                lines.add(f"{name} is gone")
                continue
            then, now = set(facts), set(today[rule][name])
            if rule != "may_shrink":
                lines |= {f"{name} has lost {fact}" for fact in then - now}
            if rule != "may_grow":
                verb = "now needs" if rule == "may_shrink" else "may now be"
                lines |= {f"{name} {verb} {fact}" for fact in now - then}
    return sorted(lines)


def write(today):
    """A name to a line, so that a release's additions can be read in its diff."""
    sections = []
    for rule, names in today.items():
        lines = [json.dumps({name: sorted(names[name])}, ensure_ascii=False)[1:-1] for name in sorted(names)]
        sections.append(f'"{rule}": {{\n  ' + ",\n  ".join(lines) + "\n}")
    FILE.write_text("{" + ",\n".join(sections) + "}\n", "utf-8")


if __name__ == "__main__":
    today = describe()
    if broken := breaks(read(), today):
        sys.exit(
            "\n".join(["The snapshot is unchanged, because the release's interface is broken:", *broken])
        )
    write(today)
