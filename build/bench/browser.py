"""The browser on a folder of 5,000 patterns, some of them bad or enormous, on the real clock."""

import gzip
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pygame

from bench.headless import at_title
from bench.measure import RUNS, timed
from bench.table import Table, duration, times
from game.app.app import App
from game.app.replay import FRAME
from game.app.script import TEXT_VERBS
from game.library.catalog import classics
from game.scenes.browser.browser import BrowserScene
from game.storage.games import load_game

FILES = 5000
# In seconds: what still feels like at once.
AT_ONCE = 0.25


def _patterns() -> dict[str, bytes]:
    texts = [f"x = 0, y = 0, rule = {classic.rule}\n{classic.cells}".encode() for classic in classics()]
    return {f"pattern {number}.rle": texts[number % len(texts)] for number in range(FILES)}


def _troublemakers() -> dict[str, bytes]:
    """Their names put them on the first page."""
    return {
        "a bad file.rle": bytes(range(256)) * 64,
        "a bomb.rle.gz": gzip.compress(b"b" * (200 << 20), 1),
        "a huge run.rle": b"9000o$" * 9000 + b"!",
        "a large file.rle": b"obo$" * (10 << 20),
    }


def _write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _play(app: App, events: Sequence[pygame.Event]) -> tuple[float, float, float]:
    """The seconds until the names are drawn and until every picture is, and the longest frame."""
    start, names, longest = time.perf_counter(), 0.0, 0.0
    while True:
        began = time.perf_counter()
        app.frame(events, FRAME)
        app.show()
        now, events, scene = time.perf_counter(), (), app.stack.top
        longest = max(longest, now - began)
        if isinstance(scene, BrowserScene) and scene.items:
            names = names or now - start
            if all(scene.items[index] in scene.details.known for index in scene.grid.visible):
                return names, now - start, longest
        time.sleep(max(0.0, began + FRAME - now))


def _visit(place: Path) -> dict[str, tuple[float, float, float]]:
    with at_title(blocking=False) as app:
        app.frame([*TEXT_VERBS["key"]("ctrl+o"), *TEXT_VERBS["type"](str(place))], 0)
        keys = {"open": "return", "last page": "end", "search": "7"}
        return {step: _play(app, TEXT_VERBS["key"](key)) for step, key in keys.items()}


def run() -> Iterator[Table]:
    columns = ("Step", "Names", "Pictures", "Longest frame", "Sooner than reading every file")
    table = Table(f"The browser on {FILES:,} patterns, at 1280x720", columns)
    with tempfile.TemporaryDirectory() as scratch:
        root, patterns = Path(scratch), _patterns()
        _write(root / "folder", patterns)
        _write(root / "troubled folder", patterns | _troublemakers())
        with zipfile.ZipFile(root / "archive.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in patterns.items():
                archive.writestr(name, data)
        reading_all = timed(lambda: [load_game(root / "folder" / name) for name in patterns]).wall
        for place in ("folder", "troubled folder", "archive.zip"):
            visits = [_visit(root / place) for _ in range(RUNS)]
            for step in visits[0]:
                best = [min(seconds) for seconds in zip(*(visit[step] for visit in visits), strict=True)]
                ratio = times(reading_all / best[0]) if step == "open" else ""
                table.add(
                    f"{place}: {step}", *map(duration, best), ratio, met=max(best[0], best[2]) < AT_ONCE
                )
    yield table
