"""Writes a pattern in the format that an extension names."""

from collections.abc import Callable, Mapping

from game.base.errors import InputError
from game.base.numbers import MOST_DIGITS, too_long
from game.formats import coordinates, macrocell, plaintext, rle, rle3
from game.formats.limits import LARGEST_FILE
from game.life.pattern import Pattern

WRITERS: Mapping[str, Callable[[Pattern], bytes]] = {
    ".rle": rle.write,
    ".cells": plaintext.write_cells,
    ".lif": coordinates.write,
    ".life": coordinates.write,
    ".mc": macrocell.write,
    ".rle3": rle3.write,
    ".txt": plaintext.write_text,
}
WITH_GENERATION = (".rle", ".mc", ".rle3")


def write_pattern(pattern: Pattern, extension: str) -> bytes:
    """The extension has its dot, in either case. Raises InputError if the format cannot hold the pattern."""
    if extension.lower() not in WRITERS:
        raise InputError(f"Patterns cannot be written as {extension}. Use one of {' '.join(WRITERS)}.")
    if pattern.matrix.depth and extension.lower() != ".rle3":
        raise InputError(f"A {extension} file is flat and cannot hold a cube. Save it as .rle3 or .vga.")
    if extension.lower() in WITH_GENERATION and too_long(pattern.generation):
        raise InputError(
            f"A {extension} file cannot hold a generation of more than {MOST_DIGITS:,} digits. "
            "Save it as .vga."
        )
    data = WRITERS[extension.lower()](pattern)
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"As {extension} the pattern passes the limit of 256 MB, and could not be read again."
        )
    return data
