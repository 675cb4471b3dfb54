"""Turns cells into a body of runs, in the C core if there is one."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.formats.pieces import Piece, in_reading_order, split_cells
from game.formats.runs.decoding import state_letters
from game.life.cells import Cells, Coordinates
from game.life.geometry import Point
from game.native import runs
from game.native.library import core

LINE_WIDTH = 70
_ROW, _END = 256, 257
_RUN = rb"(\d*+)(o|[p-y]?[A-X])"


def encode(cells: Piece, corner: Point, states: int) -> bytes:
    """As Golly writes it: from the corner to `!`, with no dead cells at the end of a row."""
    if isinstance(cells, Cells):
        return _encoded(cells, corner, states)
    parts, (x, y) = [b""], corner
    for piece in split_cells(cells):
        box = piece.bounds
        assert box
        # Only the parts of a single row go on in the row where the piece before them ended.
        text = _encoded(piece, (x if box.top == y else corner[0], y), states)
        parts[-1:] = _join_runs(parts[-1], text[:-1].rstrip())
        x, y = box.right, box.bottom - 1
    last_line = parts[-1][-LINE_WIDTH:].rpartition(b"\n")[2]
    return b"\n".join(parts) + b"\n" * (len(last_line) == LINE_WIDTH) + b"!"


def _join_runs(before: bytes, after: bytes) -> list[bytes]:
    """Two texts as the lines that they make together. A run that the cut went through is one again."""
    last, first = re.search(_RUN + rb"\Z", before[-LINE_WIDTH:]), re.match(_RUN, after)
    parts = [before, after]
    if last and first and last[2] == first[2]:
        run = b"%d%s" % (int(last[1] or 1) + int(first[1] or 1), last[2])
        parts = [before[: -len(last[0])].rstrip(), run, after[first.end() :].lstrip()]
    return [part for part in parts if part]


def _encoded(cells: Cells, corner: Point, states: int) -> bytes:
    names = [state_letters(state) if states > 2 else "bo"[state > 0] for state in range(256)]
    letters = "".join(name.rjust(2, "\0") for name in [*names, "$", "!"]).encode()
    if library := core():
        return runs.encode(library, cells, corner, letters, LINE_WIDTH)
    pairs = np.frombuffer(letters, np.uint8).reshape(-1, 2)
    parts, column = [], 0
    for counts, symbols in _runs(cells, corner):
        text, ends = _run_text(counts, pairs[symbols])
        breaks = _line_breaks(ends, column)
        parts.append(np.insert(text, breaks, ord("\n")).tobytes())
        column = len(text) - breaks[-1] if breaks else column + len(text)
    return b"".join(parts)


def _runs(cells: Cells, corner: Point) -> Iterator[tuple[Coordinates, Coordinates]]:
    """Counts and symbols. Each live run comes after the ends of rows and the dead cells that lead to it."""
    left, y = corner
    for xs, ys, states in in_reading_order(cells):
        rows = np.diff(ys, prepend=y)
        gaps = np.where(rows, xs - left, np.diff(xs, prepend=left - 1) - 1)
        starts = np.flatnonzero((rows != 0) | (gaps != 0) | (np.diff(states, prepend=0) != 0))
        counts = np.stack([rows[starts], gaps[starts], np.diff(starts, append=len(xs))], axis=1)
        symbols = np.zeros_like(counts)
        symbols[:, 0], symbols[:, 2] = _ROW, states[starts]
        yield counts[counts > 0], symbols[counts > 0]
        y = int(ys[-1])
    yield np.array([1]), np.array([_END])


def _run_text(counts: Coordinates, letters: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Coordinates]:
    """The runs' text, and where each of them ends."""
    places = len(str(counts.max()))
    table = np.zeros((len(counts), places + 2), np.uint8)
    table[:, places:] = letters
    for place in range(places):
        shown = np.flatnonzero(counts >= max(10**place, 2))
        table[shown, places - 1 - place] = counts[shown] // 10**place % 10 + ord("0")
    return table[table > 0], np.cumsum(np.count_nonzero(table, axis=1))


def _line_breaks(ends: Coordinates, column: int) -> list[int]:
    last_end = np.zeros(ends[-1] + 1, np.int64)
    last_end[ends] = ends
    np.maximum.accumulate(last_end, out=last_end)
    breaks, line_start = [], -column
    while line_start + LINE_WIDTH < ends[-1]:
        line_start = int(last_end[line_start + LINE_WIDTH])
        breaks.append(line_start)
    return breaks
