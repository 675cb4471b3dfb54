"""The native stores that step a bitmap in place: the bounded matrix and the tiles."""

import ctypes
import os
import weakref
from ctypes import c_int32, c_int64, c_uint32, c_void_p
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.life.geometry import Box
from game.life.matrix import Matrix, wrap_coordinates
from game.life.rules.lifelike import Neighborhood, as_masks
from game.life.rules.rule import Rule
from game.native.bitmap import SIDE, Bitmap, address
from game.native.library import Kernel, declared

LARGEST_NUMBER = 1 << 62


class Counting(NamedTuple):
    """A rule as the stores take it: masks of counts for one generation and the next."""

    birth: tuple[int, int]
    survival: tuple[int, int]
    neighbors: int


@lru_cache(16)
def counting(rule: Rule, parity: int) -> Counting | None:
    """From a generation of that parity on. None unless two states and a count of neighbors decide."""
    tables = rule.table(parity), rule.table(parity + 1)
    for neighborhood in Neighborhood:
        first, second = (None if table is None else as_masks(table, neighborhood) for table in tables)
        if first and second:
            return Counting((first[0], second[0]), (first[1], second[1]), neighborhood.size)
    return None


class _Settings(ctypes.Structure):
    _fields_ = (
        ("memory", c_int64),
        ("birth", c_uint32 * 2),
        ("survival", c_uint32 * 2),
        ("neighbors", c_int32),
        ("avx2", c_int32),
        ("cores", c_int32),
    )


class _Shape(ctypes.Structure):
    _fields_ = (
        ("width", c_int64),
        ("height", c_int64),
        ("wraps", c_int64),
        ("seams", c_void_p),
        ("seam_count", c_int64),
    )


@cache
def _core() -> ctypes.CDLL:
    return declared(
        matrix_open=(c_void_p, c_void_p, c_void_p, c_void_p, c_int64, c_void_p),
        tiles_open=(c_void_p, c_void_p, c_void_p, c_void_p, c_int64),
        store_run=(c_int64, c_void_p, c_int64, c_void_p),
        store_period=(c_int64, c_void_p),
        store_measure=(c_int64, c_void_p),
        store_save=(c_int64, c_void_p, c_void_p, c_void_p),
        store_is_spent=(c_int32, c_void_p),
        store_close=(None, c_void_p),
    )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class BitStore:
    """For one thread at a time. After a MemoryError, which the cap raises too, it is of no more use."""

    def __init__(self, bitmap: Bitmap, matrix: Matrix, rule: Counting, kernel: Kernel, memory: int) -> None:
        """A bounded matrix must hold the whole bitmap."""
        settings = _Settings(min(memory, LARGEST_NUMBER), *rule, kernel == "avx2", usable_cores())
        given = ctypes.byref(settings), *bitmap.arguments
        if matrix.infinite:
            self._handle = _core().tiles_open(*given)
        else:
            torus = matrix.plain_torus
            seams = _seams(matrix) if matrix.wraps and not torus else np.zeros((0, 4), np.int32)
            shape = _Shape(matrix.width, matrix.height, torus, address(seams), len(seams))
            self._handle = _core().matrix_open(*given, ctypes.byref(shape))
        if not self._handle:
            raise MemoryError
        # At exit a worker thread may still be running it.
        weakref.finalize(self, _core().store_close, self._handle).atexit = False

    def run(self, generations: int, task: Task | None) -> int:
        """Returns how many generations it went. The core comes back often, which lets Ctrl+C through."""
        left = generations
        while not (task and task.stopped):
            if period := _core().store_period(self._handle):
                left %= period
            if task:
                task.progress = (generations - left) / generations
            if not left:
                break
            flag = task.flag_address if task else None
            left -= _checked(_core().store_run(self._handle, min(left, LARGEST_NUMBER), flag))
        return generations - left

    @property
    def spent(self) -> bool:
        """Whether it gave up its memory to the last bitmap, and is of no more use."""
        return bool(_core().store_is_spent(self._handle))

    def bitmap(self) -> Bitmap:
        bitmap = Bitmap.blank(_checked(_core().store_measure(self._handle)))
        count = _core().store_save(self._handle, address(bitmap.keys), address(bitmap.squares))
        bitmap.keys.resize((count, 2), refcheck=False)
        bitmap.squares.resize((count, SIDE), refcheck=False)
        return bitmap


def _seams(matrix: Matrix) -> NDArray[np.int32]:
    """For each place just outside the matrix: its x and y, and those of the cell that it shows."""
    box = Box.centered(matrix.width, matrix.height)
    across, down = np.arange(box.left - 1, box.right + 1), np.arange(box.top, box.bottom)
    xs = np.concatenate([across, across, np.repeat([box.left - 1, box.right], len(down))])
    ys = np.concatenate([np.repeat([box.top - 1, box.bottom], len(across)), down, down])
    return np.stack([xs, ys, *wrap_coordinates(matrix, xs, ys)], axis=1).astype(np.int32)


def _checked(count: int) -> int:
    if count < 0:
        raise MemoryError
    return count
