"""A long game: memory over a million generations, rewinding, and keys during a huge step."""

import multiprocessing
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from bench.headless import playing, press
from bench.measure import resident_memory
from bench.table import Table, duration, megabytes
from game.app.app import App
from game.app.launch import prepare_for_workers
from game.app.replay import FRAME
from game.app.script import typing_events
from game.engines.options import DEFAULT_OPTIONS, EngineOptions
from game.life.geometry import Box
from game.life.matrix import INFINITE, LARGE, Matrix
from game.ui.keyboard import key_events

# Played one generation a frame, with exact colors. The rest of the million is played at 64 a frame.
SLOW_GENERATIONS = 100_000
MILESTONES = (250_000, 500_000, 750_000, 1_000_000)
DRAWN_EVERY = 100
FLAT_GROWTH = 5 << 20
CLASSIC_MEMORY = 150 << 20
ANSWER_SECONDS = 0.1
BUSY_FRAMES = 60


def run() -> Iterator[Table]:
    # A process of its own, so that the memory is this game's and not what other suites left.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield from pool.submit(measure).result()


def measure() -> list[Table]:
    prepare_for_workers()
    return [*long_game(), keys_while_busy()]


def play_until(app: App, generation: int) -> None:
    while app.state()["generation"] < generation:  # type: ignore[operator]
        for _ in range(DRAWN_EVERY):
            app.frame((), FRAME)
        app.show()


def long_game() -> Iterator[Table]:
    memory = Table("Memory in play: a soup on the Large torus", ["Generation", "Resident", "Target"])
    with playing(Box.centered(LARGE.width, LARGE.height), LARGE.wrapped(True)) as app:
        for milestone in 10_000, SLOW_GENERATIONS:
            play_until(app, milestone)
            size = resident_memory()
            memory.add(f"{milestone:,}", megabytes(size), "")
        yield rewinding(app)
        for key in "end", *"ffffff", "return":
            press(app, key)
        limit = min((resident_memory() or 0) + FLAT_GROWTH, CLASSIC_MEMORY)
        for milestone in MILESTONES:
            play_until(app, milestone)
            size = resident_memory()
            memory.add(
                f"{milestone:,}", megabytes(size), f"under {megabytes(limit)}", met=(size or 0) < limit
            )
    yield memory


def rewinding(app: App) -> Table:
    table = Table(f"Rewinding after {SLOW_GENERATIONS:,} generations", ["Key", "Median", "Slowest", "Target"])
    for words, keys in (
        ("Backspace, 2,000 times", ["backspace"] * 2000),
        ("Back along the timeline", [","] * 45),
        ("Backspace, 500 times from there", ["backspace"] * 500),
        ("Home and End", ["home", "end"] * 5),
    ):
        seconds = [press(app, key) for key in keys]
        median, slowest = statistics.median(seconds), max(seconds)
        target = f"slowest under {duration(ANSWER_SECONDS)}"
        table.add(words, duration(median), duration(slowest), target, met=slowest < ANSWER_SECONDS)
    return table


def keys_while_busy() -> Table:
    table = Table(
        "While going to generation 2^40", ["Soup", "Median frame", "Slowest frame", "ESC", "Target"]
    )
    for words, side, matrix, options in (
        ("4096x4096 torus", 4096, Matrix(4096, 4096).wrapped(True), DEFAULT_OPTIONS),
        ("2048x2048, infinite", 2048, INFINITE, DEFAULT_OPTIONS),
        ("1024x1024, infinite, numpy", 1024, INFINITE, EngineOptions("numpy")),
    ):
        with playing(Box.centered(side, side), matrix, options, blocking=False) as app:
            press(app, "g")
            app.frame([*typing_events("2^40"), *key_events("return")], 0)
            frames = []
            for _ in range(BUSY_FRAMES):
                frames.append(press(app, "l"))
                time.sleep(max(FRAME - frames[-1], 0))
            escape = press(app, "escape")
        times = statistics.median(frames), max(frames), escape
        table.add(
            words, *map(duration, times), f"under {duration(ANSWER_SECONDS)}", met=max(times) < ANSWER_SECONDS
        )
    return table
