"""Bindings for the C core's reader and writer of run-length text. rle/runs.h explains the layouts."""

import ctypes
import weakref
from collections.abc import Iterator
from ctypes import byref, c_int64, c_void_p
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.life.blocks import solid
from game.life.cells import BLOCK, NO_CELLS, Cells
from game.life.geometry import Box, Point
from game.life.quadtree import Quadtree

Codes = NDArray[np.int16]

DIGIT, PREFIX, ROW, SKIP, BAD = 256, 272, 288, 289, 290
PAUSED = 8
# A live run of this many cells is made as a quadtree, at a cost that does not depend on its length.
LONG_RUN = 1 << 18


class Fault(IntEnum):
    NONE = 0
    BAD_LETTER = 1
    BAD_STATE = 2
    COUNT_TOO_LARGE = 3
    TOO_FAR = 4
    TOO_MANY = 5


class Survey(NamedTuple):
    """The box of the live cells, or else the first fault, its offset in the text and its state."""

    bounds: Box | None = None
    fault: Fault = Fault.NONE
    offset: int = 0
    state: int = 0


class _Blocks(ctypes.Structure):
    _fields_ = (("keys", c_void_p), ("blocks", c_void_p), ("count", c_int64), ("capacity", c_int64))


class _Place(ctypes.Structure):
    _fields_ = tuple((name, c_int64) for name in ("offset", "x", "y", "long_count", "long_state"))


def survey(core: ctypes.CDLL, text: bytes, codes: Codes, states: int, most_cells: int, task: Task) -> Survey:
    found, stop = (c_int64 * 7)(), c_void_p(task.flag_address)
    fault = core.runs_survey(text, c_int64(len(text)), codes.ctypes, states, c_int64(most_cells), found, stop)
    task.check()
    population, left, top, right, bottom, offset, state = found
    if fault:
        return Survey(None, Fault(fault), offset, state)
    return Survey(Box(left, top, right - left, bottom - top) if population else None)


def decode(
    core: ctypes.CDLL, text: bytes, codes: Codes, corner: Point, sizes: tuple[int, int], task: Task
) -> Iterator[Cells | Quadtree]:
    """In pieces, which may overlap. `sizes` holds about the most blocks for the first and for the others."""
    place, stop, most = _Place(0, *corner), c_void_p(task.flag_address), sizes[0]
    while place.offset < len(text):
        found, limits = _Blocks(), map(c_int64, (corner[0], most, LONG_RUN))
        outcome = core.runs_decode(
            text, c_int64(len(text)), codes.ctypes, *limits, byref(place), byref(found), stop
        )
        if outcome not in (Fault.NONE, PAUSED):
            core.runs_free(byref(found))
            task.check()
            raise MemoryError
        yield _taken_over(core, found)
        if place.long_count:
            yield solid(Box(place.x - place.long_count, place.y, place.long_count, 1), place.long_state)
        most = sizes[1]


def _taken_over(core: ctypes.CDLL, found: _Blocks) -> Cells:
    if not found.count:
        core.runs_free(byref(found))
        return NO_CELLS
    # The cells may be most of the memory there is, so numpy takes them over with no copy.
    keys = (c_int64 * (2 * found.count)).from_address(found.keys)
    blocks = (ctypes.c_uint8 * (BLOCK * BLOCK * found.count)).from_address(found.blocks)
    for memory, part in ((keys, _Blocks(keys=found.keys)), (blocks, _Blocks(blocks=found.blocks))):
        weakref.finalize(memory, core.runs_free, byref(part)).atexit = False
    return Cells(
        np.frombuffer(keys, np.int64).reshape(-1, 2),
        np.frombuffer(blocks, np.uint8).reshape(-1, BLOCK, BLOCK),
    )


def encode(core: ctypes.CDLL, cells: Cells, corner: Point, letters: bytes, width: int) -> bytes:
    keys, blocks = np.ascontiguousarray(cells.keys, np.int64), np.ascontiguousarray(cells.blocks)
    arguments = byref(_Blocks(keys.ctypes.data, blocks.ctypes.data, len(keys))), *map(c_int64, corner)
    core.runs_encode.restype = c_int64
    text = ctypes.create_string_buffer(core.runs_encode(*arguments, letters, width, None))
    core.runs_encode(*arguments, letters, width, text)
    return text.raw
