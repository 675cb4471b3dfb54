"""HashLife under ever tighter caps, and how long anyone waits while it works on a huge pattern."""

import threading
import time
from collections.abc import Iterator
from functools import partial

from bench.measure import RUNS, peak_memory, timed
from bench.race import golly_file
from bench.table import BenchError, Table, duration, megabytes
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.formats.reading import read_pattern
from game.life.cells import Cells, Edit
from game.life.geometry import Box
from game.life.pattern import Pattern

CAPS_MB = (1000, 50, 30, 20)
GENERATIONS = 1 << 30
SCREEN = Box.centered(1920, 1080)
LONGEST_WAIT = 0.1


def _under_caps(name: str, pattern: Pattern) -> Table:
    table = Table(f"{name} to 2^30 under --memory", ("Cap", "Time", "Peak memory"))
    expected = make_world(pattern).advanced(GENERATIONS).pattern()
    for cap in CAPS_MB:
        seconds, peak, end = _capped(pattern, cap)
        if end != expected:
            raise BenchError(f"{name} ends on other cells in {cap} MB.")
        table.add(f"{cap:,} MB", duration(seconds), megabytes(peak), met=peak is None or peak <= cap << 20)
    return table


def _capped(pattern: Pattern, cap: int) -> tuple[float, int | None, Pattern]:
    start, ends, times = make_world(pattern, EngineOptions("auto", cap)), [], []
    peak = peak_memory(lambda: times.append(timed(lambda: ends.append(start.advanced(GENERATIONS)))))
    return times[0].taken, peak, ends[0].pattern()


def _waits(world: World) -> dict[str, float]:
    """Beside a worker that steps the same world on and on."""
    task = Task()
    worker = threading.Thread(target=world.advanced, args=(1 << 60, task))
    worker.start()
    time.sleep(0.5)
    waits = {"population and bounds": timed(lambda: (world.population, world.bounds)).wall}
    for zoom in 0, 2, 10, 20:
        waits[f"1920x1080 window, zoom {zoom}"] = timed(partial(world.window, SCREEN, zoom)).wall
    waits["set one cell"] = timed(partial(world.edited, Edit(write=Cells.from_picture("*")))).wall
    asked = time.perf_counter()
    task.stop()
    worker.join()
    return {**waits, "answer a stop": time.perf_counter() - asked}


def _while_working(name: str, pattern: Pattern) -> Table:
    table = Table(f"Other work on {name} at 2^30, while a worker steps it", ("Work", "Best", "Worst"))
    runs = [_waits(make_world(pattern).advanced(GENERATIONS)) for _ in range(RUNS)]
    for work in runs[0]:
        waits = [waits[work] for waits in runs]
        table.add(work, duration(min(waits)), duration(max(waits)), met=max(waits) <= LONGEST_WAIT)
    return table


def run() -> Iterator[Table]:
    name = "gotts-dots"
    pattern = read_pattern(golly_file(f"Patterns/HashLife/{name}.mc").read_bytes())
    yield _under_caps(name, pattern)
    yield _while_working(name, pattern)
