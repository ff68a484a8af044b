"""A long run of the fault harness: `python -m tests.faults`."""

import argparse
import asyncio
import os
import sys
import tempfile
from pathlib import Path

from lucie.hosting.running import calm_collector
from tests.faults.harness import Harness
from tests.processes import ROOT


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Race through faults.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=100_000, help="play at least this many")
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--tables", type=int, default=16, help="races at a time")
    parser.add_argument("--clubs", type=int, default=3, help="clubs at a time, of each kind")
    parser.add_argument("--gap", type=float, default=0.3, help="least seconds between faults")
    parser.add_argument("--limit", type=int, default=900, help="seconds after which the run fails")
    parser.add_argument("--broken", action="store_true", help="use a Redis that forgets; the run must fail")
    parser.add_argument("--in-process", action="store_true", help="one node, and no Redis")
    options = vars(parser.parse_args())
    os.environ["PATH"] = f"{ROOT}/.tools/bin{os.pathsep}{os.environ['PATH']}"
    calm_collector()  # the witnesses keep millions of messages
    with tempfile.TemporaryDirectory(prefix="lucie-faults-") as folder:
        report = asyncio.run(Harness(Path(folder), **options).run())
    for name, count in sorted(report.faults.items()):
        print(f"{count:5} {name}")
    print(
        f"{report.moves:,} moves in {report.races} races, {report.series} series and {report.rounds} rounds, "
        f"{report.sprints} sprints, {report.circles} clubs with a schedule, a moved member and a bar, "
        f"{report.messages} messages and {report.repeated_messages} repeats, {report.backups} backups, "
        f"{report.webhooks} webhooks, {report.faults.total()} faults, {report.repairs} cut writes, "
        f"{report.reconnections:,} reconnections, {report.seconds:.0f} s"
    )
    print(
        "\n".join(report.findings)
        or "Every log agrees with what the clients were told, and with the standings."
    )
    return bool(report.findings)


if __name__ == "__main__":
    sys.exit(main())
