"""The soup search beside apgsearch, which is not run itself: Golly's time for one soup stands in for it."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.measure import KERNEL, RUNS, resident_memory, timed
from bench.race import Golly, soup
from bench.table import BenchError, Table, duration, megabytes, times
from game.base.jobs import Task
from game.formats.writing import write_pattern
from game.life.rules.notation import parse_rule
from game.search.findings import Findings
from game.search.hunt import ExplodingRuleError, hunt
from game.search.naming import namer_for
from game.search.soups import Soups

# apgsearch 5.2 does this many soups on one AVX2 core while QuickLife does 1,000 generations of 1024x1024.
YARDSTICK_SOUPS, YARDSTICK_SIDE, YARDSTICK_GENERATIONS = 900, 1024, 1000
SOUPS = 200_000
TARGET, GOAL, TARGET_ON_TWO = 0.5, 1.5, 1.7
LIFE = Soups("bench")
OTHERS = (
    ("B3/S23", "D2_+1"),
    ("B3/S23", "D8_1"),
    ("B3678/S34678", "C1"),
    ("B3/S2-i34q", "C1"),
    ("B36/S23", "C1"),
)
OTHER_SECONDS = 5
MILLION, MOST_RISE = 1_000_000, 1.1
EXPLODING, LONGEST_REFUSAL = ("B2/S", "B34/S34", "B3/S45678", "B37/S23"), 5
LONGEST_STOP = 0.1


@contextmanager
def _only(cores: int) -> Iterator[None]:
    """Keeps the whole process to so many cores, so that the thread which adds up gets none of its own."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _soups_a_second(cores: int) -> float:
    """Of a whole search that starts with nothing known."""
    namer_for.cache_clear()
    with _only(cores):
        return SOUPS / timed(lambda: hunt(LIFE, 0, SOUPS, Task(), cores, kernel=KERNEL)).wall


def _speed() -> Table:
    if not hasattr(os, "sched_setaffinity") or len(os.sched_getaffinity(0)) < 2:
        raise BenchError("The search is timed on Linux, with at least two cores.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soup.rle")
        path.write_bytes(write_pattern(soup(YARDSTICK_SIDE, YARDSTICK_SIDE), ".rle"))
        golly = Golly(path, "QuickLife", bounded=False)
        turns = [
            (golly.seconds(YARDSTICK_GENERATIONS), golly.seconds(0), _soups_a_second(1), _soups_a_second(2))
            for _ in range(RUNS)
        ]
    whole, reading, on_one, on_two = zip(*turns, strict=True)
    theirs, one, two = YARDSTICK_SOUPS / (min(whole) - min(reading)), max(on_one), max(on_two)
    table = Table(f"{SOUPS:,} soups of Life", ("Who", "Soups a second", "Target", "Goal", "Ratio"))
    table.add("apgsearch, by the yardstick", f"{theirs:,.0f}", "", "", "")
    table.add(
        "one core, against that",
        f"{one:,.0f}",
        *map(times, (TARGET, GOAL, one / theirs)),
        met=one >= TARGET * theirs,
    )
    table.add(
        "two cores, against one",
        f"{two:,.0f}",
        times(TARGET_ON_TWO),
        "",
        times(two / one),
        met=two >= TARGET_ON_TWO * one,
    )
    return table


def _stopped(soups: Soups, after: float, cores: int | None) -> tuple[Findings, float]:
    """What a search had after that many seconds, and how long it took to stop."""
    task, results = Task(), []
    worker = threading.Thread(target=lambda: results.append(hunt(soups, 0, None, task, cores, kernel=KERNEL)))
    worker.start()
    time.sleep(after)
    task.stop()
    delay = timed(worker.join).wall
    return results[0], delay


def _others() -> Table:
    table = Table(
        f"The first {OTHER_SECONDS} seconds on one core", ("Soups", "Soups a second", "Undecided", "Stop")
    )
    for rule, symmetry in (("B3/S23", "C1"), *OTHERS):
        with _only(1):
            found, delay = _stopped(Soups("bench", parse_rule(rule), symmetry), OTHER_SECONDS, 1)
        rate, undecided = f"{found.count / OTHER_SECONDS:,.0f}", f"{len(found.undecided):,}"
        table.add(f"{rule}, {symmetry}", rate, undecided, duration(delay), met=delay <= LONGEST_STOP)
    return table


def _memory() -> Table:
    sizes: dict[int, int | None] = {}
    hunt(
        LIFE,
        0,
        MILLION,
        Task(),
        report=lambda found: sizes.update({found.count: resident_memory()}),
        kernel=KERNEL,
    )
    table = Table("Memory over a million soups", ("After", "Resident"))
    marks = [min(count for count in sizes if count >= MILLION // part) for part in (4, 2, 1)]
    for count in marks:
        size, first = sizes[count], sizes[marks[0]]
        table.add(f"{count:,}", megabytes(size), met=not size or not first or size <= MOST_RISE * first)
    return table


def _refusals() -> Table:
    table = Table("Until an exploding rule is refused", ("Rule", "Time"))
    for rule in EXPLODING:
        start = time.perf_counter()
        try:
            hunt(Soups("bench", parse_rule(rule)), 0, 1, Task(), kernel=KERNEL)
        except ExplodingRuleError:
            seconds = time.perf_counter() - start
            table.add(rule, duration(seconds), met=seconds <= LONGEST_REFUSAL)
        else:
            raise BenchError(f"{rule} was searched.")
    return table


def run() -> Iterator[Table]:
    yield from (measure() for measure in (_memory, _speed, _others, _refusals))
