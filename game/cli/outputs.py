"""`vgalife run -o OUT`: which files can be written, and the options of a PNG, a GIF or a PDF."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.errors import InputError, WorkError
from game.base.jobs import Task
from game.base.numbers import parse_count
from game.base.text import safe_line
from game.cli.options import Parser
from game.formats.registry import writable_formats
from game.formats.writing import write_pattern
from game.life.cells import NO_CELLS
from game.life.pattern import Pattern
from game.storage.settings import FASTEST_GIF, LARGEST_GIF_CELL

if TYPE_CHECKING:
    from game.render.palette import Palette
    from game.sim.simulation import Simulation

# Each option, and the files that it is for.
PICTURE_OPTIONS = {
    "palette": (".png", ".gif"),
    "frames": (".gif",),
    "speed": (".gif",),
    "cell_size": (".gif",),
    "paper": (".pdf",),
    "worksheet": (".pdf",),
}
PICTURE_EXTENSIONS = (".png", ".gif", ".pdf")
MOST_FRAMES = 10_000
SAVE_EXTENSION = ".vga"

# Makes a picture's file, and a note on it.
Drawing = Callable[["Simulation", Task], tuple[bytes, str]]


def add_picture_options(parser: Parser) -> None:
    group = parser.add_argument_group("pictures")
    group.add_argument("--palette", metavar="NAME", help="the colors of a PNG or a GIF (default: EGA)")
    group.add_argument("--frames", metavar="N", help="the generations in a GIF (default: one period, or 120)")
    group.add_argument("--speed", metavar="N", help=f"a GIF's generations a second, from 1 to {FASTEST_GIF}")
    group.add_argument(
        "--cell-size", metavar="N", help=f"a GIF's pixels a cell, from 1 to {LARGEST_GIF_CELL}"
    )
    group.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: by the locale")
    group.add_argument("--worksheet", action="store_const", const=True, help="a PDF with a grid to fill in")


def asked_drawing(arguments: Namespace, extension: str) -> Drawing | None:
    """None if no picture is to be written. Raises InputError for an option that would do nothing."""
    for option, extensions in PICTURE_OPTIONS.items():
        if getattr(arguments, option) is not None and extension not in extensions:
            raise InputError(f"{_flag(option)} needs -o with a name that ends in {' or '.join(extensions)}.")
    if extension not in PICTURE_EXTENSIONS:
        return None
    frames = _number(arguments, "frames", MOST_FRAMES)
    speed, cell_size = (
        _number(arguments, "speed", FASTEST_GIF),
        _number(arguments, "cell_size", LARGEST_GIF_CELL),
    )
    from game.export.kinds import WORKSHEET, make_picture
    from game.export.pdf.paper import paper_named
    from game.export.subject import Subject

    palette, paper = _palette(arguments.palette), paper_named(arguments.paper or "")
    ending = WORKSHEET if arguments.worksheet else extension

    def draw(sim: Simulation, task: Task) -> tuple[bytes, str]:
        subject = Subject.of(sim, palette)._replace(speed=speed, cell_size=cell_size)
        return make_picture(subject, ending, task, paper, frames)

    return draw


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _number(arguments: Namespace, option: str, most: int) -> int:
    """0 if the option was not given."""
    if (typed := getattr(arguments, option)) is None:
        return 0
    if not 1 <= (number := parse_count(typed, _flag(option))) <= most:
        raise InputError(f"{_flag(option)} must be from 1 to {most:,}.")
    return number


def _palette(typed: str | None) -> Palette:
    """By its name or the start of it, whatever the case and the punctuation."""
    from game.render.palette import DEFAULT_PALETTE, builtin_palettes, read_palettes
    from game.storage.paths import user_folders

    if typed is None:
        return builtin_palettes()[DEFAULT_PALETTE]
    palettes = builtin_palettes() | read_palettes(user_folders().home).value
    exact = [name for name in palettes if name.casefold() == typed.casefold()]
    fitting = exact or [name for name in palettes if _letters(name).startswith(_letters(typed))]
    if len(fitting) != 1:
        raise InputError(f'"{safe_line(typed, 40)}" is not the name of a palette. Use {", ".join(palettes)}.')
    return palettes[fitting[0]]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def output_extensions() -> list[str]:
    return [SAVE_EXTENSION, *writable_formats(), *PICTURE_EXTENSIONS]


def check_output_path(path: Path) -> None:
    """Refuses, before any work is done, a name or a place that cannot be written."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Give a file's name, such as out.rle.")
    if path.suffix.lower() not in output_extensions():
        cause = f"the extension {path.suffix} is unknown" if path.suffix else "it has no extension"
        raise InputError(f"Cannot write {path}: {cause}. Use one of {' '.join(output_extensions())}.")
    folder = next(parent for parent in Path(os.path.realpath(path)).parents if os.path.lexists(parent))
    if not folder.is_dir():
        raise WorkError(f"Cannot write {path}: part of its path is a file, not a folder.")
    if not os.access(folder, os.W_OK):
        raise WorkError(f"Cannot write {path}: its folder is read-only.")


def check_capacity(extension: str, pattern: Pattern) -> None:
    """Refuses, before the stepping, a format that cannot hold the rule or the matrix."""
    if extension in writable_formats():
        write_pattern(replace(pattern, cells=NO_CELLS), extension)
