"""The slowest frame while a huge pattern is opened, looked at, edited and left."""

import gc
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import pygame

from bench.endurance import ANSWER_SECONDS
from bench.headless import playing, press
from bench.measure import timed
from bench.table import BenchError, Table, duration
from game.app.app import App
from game.app.launch import prepare_for_workers
from game.app.replay import FRAME
from game.app.script import TEXT_VERBS
from game.engines.choose import make_world
from game.formats.writing import write_pattern
from game.life.cells import Cells
from game.life.geometry import Box
from game.life.matrix import SMALL, Matrix
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule
from game.sim.soup import soup

FRAMES_A_KEY = 4
# After the last key of each doing, long enough for a generation of the slowest pattern to arrive.
SETTLING_FRAMES = 60
LEAST_POPULATION = 100_000
DOINGS = {
    "Play": "l p n k k",
    "Fit, follow": "ctrl+f ctrl+f v l",
    "Zoom": "] ] ] ] ] ] left left [ [ [ [ [ [ [ [",
    "Rewind": "space backspace home end",
    "Edit": "e space right space ctrl+z ctrl+a ctrl+c x delete ctrl+z",
    "Census": "i",
    "Rule": "r",
    "Palette": "ctrl+k",
    "Export": "ctrl+shift+p",
    "Leave": "escape escape",
}


def subjects() -> Iterator[tuple[str, str, Pattern]]:
    cells = soup(Box.centered(4096, 4096), 1)
    yield "4096x4096 soup, torus", ".rle", Pattern(cells, matrix=Matrix(4096, 4096).wrapped(True))
    yield "4096x4096 soup, infinite", ".rle", Pattern(cells)
    yield "2048x2048 soup, macrocell", ".mc", Pattern(soup(Box.centered(2048, 2048), 1))
    yield "4096x4096 soup, Star Wars", ".rle", Pattern(cells, parse_rule("345/2/4"))
    largest = Matrix(16384, 16384)
    yield "16384x16384 soup", ".rle", Pattern(soup(Box.centered(16384, 16384), 1, 0.05), matrix=largest)
    grower = Pattern(Cells.from_picture("********.*****...***......*******.*****"))
    yield "Switch engines at 2^40", ".mc", make_world(grower).advanced(2**40).pattern()


def run() -> Iterator[Table]:
    prepare_for_workers()
    table = Table("The slowest frame, at 1920x1080", ["Pattern", "Open", *DOINGS, "Target"])
    for words, ending, pattern in subjects():
        with tempfile.TemporaryDirectory() as folder, playing(Box(0, 0, 1, 1), SMALL, blocking=False) as app:
            path = Path(folder, f"huge{ending}")
            path.write_bytes(write_pattern(pattern, ending))
            app.window.resize((1920, 1080))
            app.show()
            gc.collect()
            seconds = [_slowest(app, TEXT_VERBS["drop"](str(path)))]
            if app.state().get("population", 0) < LEAST_POPULATION:  # type: ignore[operator]
                raise BenchError(f"{words} did not open: {app.context.notice}")
            for keys in DOINGS.values():
                while app.stack.top.name != "play":
                    press(app, "escape")
                answers = [_slowest(app, TEXT_VERBS["key"](key)) for key in keys.split()]
                seconds.append(max(*answers, *(_frame(app, ()) for _ in range(SETTLING_FRAMES))))
        target = f"under {duration(ANSWER_SECONDS)}"
        table.add(words, *map(duration, seconds), target, met=max(seconds) < ANSWER_SECONDS)
    yield table


def _slowest(app: App, events: Iterable[pygame.Event]) -> float:
    """Of the frame that gets the events, those of any work that they start, and a few more."""
    seconds, left = [_frame(app, events)], FRAMES_A_KEY
    while left:
        seconds.append(_frame(app, ()))
        left -= app.stack.top.name != "working"
    return max(seconds)


def _frame(app: App, events: Iterable[pygame.Event]) -> float:
    def frame() -> None:
        app.frame(events, FRAME)
        app.show()

    seconds = timed(frame)
    time.sleep(max(FRAME - seconds.wall, 0))
    return seconds.wall
