"""Runs the suites named, or all, and prints Markdown. Exits with 1 if a target is missed."""

import os
import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from bench.measure import KERNEL
from bench.table import BenchError
from game.native.library import kernels

SUITES = [
    "matrix",
    "tiles",
    "rules",
    "judge",
    "search",
    "hash",
    "memory",
    "reading",
    "outputs",
    "startup",
    "browser",
    "endurance",
    "cube",
    "duel",
    "game",
    "stalls",
]


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor, kernel = model[1] if model else platform.machine(), KERNEL or (*kernels(), "numpy")[0]
    return f"{processor}, {os.cpu_count()} cores, {kernel} kernel, Python {platform.python_version()}"


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in SUITES]:
        print(f"There is no suite {unknown[0]}. The suites are {', '.join(SUITES)}.", file=sys.stderr)
        return 2
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print(machine())
    missed: list[str] = []
    for name in names or SUITES:
        try:
            for table in import_module(f"bench.{name}").run():
                print(f"\n{table.markdown()}", flush=True)
                missed += table.missed
        except BenchError as error:
            missed.append(f"{name}: {error}")
    if missed:
        print("\nMissed:", *missed, sep="\n- ")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
