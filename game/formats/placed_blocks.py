"""The cells of a picture. In Life 1.05, each `#P x y` starts a block of rows at that corner."""

import re
from collections.abc import Iterator

import numpy as np

from game.base.jobs import Task
from game.formats import limits
from game.formats.assembly import Piece, assembled
from game.formats.errors import FormatError
from game.formats.pieces import in_reading_order, spelled_pieces
from game.formats.runs.decoding import Body
from game.formats.text.lines import chunks, substituted
from game.formats.text.notes import point_in
from game.life.cells import Cells, Coordinates
from game.life.geometry import Point
from game.native.runs import DIGIT, Codes

_MARK = rb"(?m)(?:^|(?<=\r))#P(.*)\n"
_COMMENT = rb"(?m)(?:^|(?<=\r))[#!].*\n"
_PLAIN_CORNERS = rb"(?: ++-?\d{1,18}+ ++-?\d{1,18}+ *+\n)*+"


def placed_cells(text: bytes, codes: Codes, task: Task, memory_mb: int) -> Piece:
    """A CR in the text stands for a line end that is not the end of a row."""
    if b"#" not in text or b"#P" not in text:
        rows = substituted(_COMMENT, b"\r", text, task, b"#!")
        return Body(rows, 1, codes, 2, task).cells((0, 0), memory_mb)
    if len(text) > limits.MOST_CELLS and _population(text, codes, task) > limits.MOST_CELLS:
        raise FormatError(limits.TOO_MANY_CELLS)
    return assembled(_pieces(text, codes, task, memory_mb), task, memory_mb)


def _population(text: bytes, codes: Codes, task: Task) -> int:
    others = bytes(np.flatnonzero((codes <= 0) | (codes >= DIGIT)).tolist())
    return sum(len(_without_comments(chunk).translate(None, others)) for chunk in chunks(text, task))


def _without_comments(rows: bytes) -> bytes:
    return re.sub(_COMMENT, b"\r", rows) if b"#" in rows or b"!" in rows else rows


def _pieces(text: bytes, codes: Codes, task: Task, memory_mb: int) -> Iterator[Piece]:
    line, (x, y) = 1, (0, 0)
    for chunk in chunks(text, task):
        parts = re.split(_MARK, chunk) if b"#P" in chunk else [chunk]
        *blocks, last = map(_without_comments, parts[::2])
        if blocks:
            corners = np.concatenate([[(x, y)], _corners(parts[1::2], blocks, line)])
            yield from _small_blocks(blocks, corners[:-1], line, codes, task)
            x, y = corners[-1].tolist()
        line += _line_count(chunk)
        # The last block may have rows of any length, and may go on in the next chunk.
        yield from Body(last, line - _line_count(last), codes, 2, task).pieces((x, y), memory_mb)
        y += last.count(b"\n")


def _line_count(rows: bytes) -> int:
    return rows.count(b"\n") + rows.count(b"\r")


def _corners(marks: list[bytes], blocks: list[bytes], line: int) -> Coordinates:
    """What follows each `#P`, which stands below the block of the same index."""
    numbers = b"\n".join([*marks, b""])
    if re.fullmatch(_PLAIN_CORNERS, numbers):
        return np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 2)
    corners: list[Point] = []
    for mark, above in zip(marks, blocks, strict=True):
        line += _line_count(above)
        point = point_in(mark, line)
        if point is None and mark.strip():
            raise FormatError("#P must be followed by two numbers", line)
        corners.append(point or (0, 0))
        line += 1
    return np.array(corners, np.int64)


def _small_blocks(
    blocks: list[bytes], corners: Coordinates, line: int, codes: Codes, task: Task
) -> Iterator[Cells]:
    """Decodes them as one picture, since a call for each would cost far more than its cells."""
    stacked = Body(b"\r".join(blocks), line, codes, 2, task).cells()
    tops = np.cumsum([0, *(block.count(b"\n") for block in blocks)])
    for piece in spelled_pieces(stacked):
        for xs, ys, _ in in_reading_order(piece):
            index = np.searchsorted(tops, ys, "right") - 1
            cells = Cells.from_coordinates(xs + corners[index, 0], ys - tops[index] + corners[index, 1])
            if cells.bounds and not limits.REACH.covers(cells.bounds):
                raise FormatError(limits.TOO_FAR)
            yield cells
