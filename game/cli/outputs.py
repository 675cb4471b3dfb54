"""`-o OUT`: what `run` can write, by extension."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.cli import pictures
from game.engines.options import EngineOptions
from game.engines.world import World
from game.formats.writing import WRITERS, write_pattern
from game.life.cells import NO_CELLS
from game.life.pattern import Pattern
from game.life.saved_game import SavedGame
from game.storage.games import game_to_bytes


class Result(NamedTuple):
    """A finished run. `saved` gives its end, with cell colors if the output asked for them."""

    start: SavedGame
    options: EngineOptions
    world: World
    saved: Callable[[], SavedGame]


class Output(NamedTuple):
    """`make` imports what it needs when it is called."""

    make: Callable[[Result, Task], bytes]
    # Whether to step through the simulation, which follows the cells' colors and the game's history.
    colored: bool = False


def _pattern_file(extension: str) -> Output:
    return Output(lambda result, _: write_pattern(result.saved().pattern, extension))


OUTPUTS: Mapping[str, Output] = {
    ".vga": Output(lambda result, _: game_to_bytes(result.saved()), colored=True),
    **{extension: _pattern_file(extension) for extension in WRITERS},
}
EXTENSIONS = (*OUTPUTS, *pictures.EXTENSIONS)


def output_for(path: Path) -> Output | None:
    """None for a picture. Refuses, before any work is done, a name or a place that cannot be written."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Give a file's name, such as out.rle.")
    if _extension(path) not in EXTENSIONS:
        cause = f"the extension {path.suffix} is unknown" if path.suffix else "it has no extension"
        raise InputError(f"Cannot write {path}: {cause}. Use one of {' '.join(EXTENSIONS)}.")
    folder = next(parent for parent in Path(os.path.realpath(path)).parents if os.path.lexists(parent))
    if not folder.is_dir():
        raise WorkError(f"Cannot write {path}: part of its path is a file, not a folder.")
    if not os.access(folder, os.W_OK):
        raise WorkError(f"Cannot write {path}: its folder is read-only.")
    return OUTPUTS.get(_extension(path))


def check_capacity(path: Path, pattern: Pattern) -> None:
    """Refuses, before the stepping, a format that cannot hold the rule or the matrix."""
    if _extension(path) in WRITERS:
        write_pattern(replace(pattern, cells=NO_CELLS), _extension(path))


def _extension(path: Path) -> str:
    return path.suffix.lower()
