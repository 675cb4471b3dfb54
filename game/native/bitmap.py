"""Bindings for bits/: `Bitmap` holds cells as squares of bits, and `BitStore` steps them."""

from __future__ import annotations

import ctypes
import os
import weakref
from ctypes import c_float, c_int, c_int32, c_int64, c_uint8, c_uint32, c_void_p
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.life.cells import BLOCK, NO_CELLS, Cells, Coordinates, Edit, States, merged_keys
from game.life.geometry import Box
from game.life.matrix import Matrix, wrap_coordinates
from game.life.rules.birth_survival import GenerationsRule
from game.life.rules.lifelike import CASES, Neighborhood, as_masks
from game.life.rules.rule import Rule
from game.native.library import KERNELS, Kernel, declared

SIDE = 32
Squares = NDArray[np.uint32]
LARGEST_NUMBER = 1 << 62


class _Bitmap(ctypes.Structure):
    _fields_ = (("keys", c_void_p), ("squares", c_void_p), ("count", c_int64), ("layers", c_int64))


class _Window(ctypes.Structure):
    _fields_ = (
        ("pixels", c_void_p),
        *((name, c_int64) for name in ("stride", "left", "top", "width", "height", "zoom")),
        ("shade", c_float),
    )


@cache
def _core() -> ctypes.CDLL:
    return declared(
        bitmap_from_blocks=(c_int64, c_void_p, c_void_p, c_int64, c_void_p),
        bitmap_to_blocks=(c_int64, c_void_p, c_void_p, c_void_p, c_void_p),
        bitmap_population=(c_int64, c_void_p),
        bitmap_bounds=(None, c_void_p, c_void_p),
        bitmap_window=(c_int, c_void_p, c_void_p),
        matrix_open=(c_void_p, c_void_p, c_void_p, c_void_p),
        tiles_open=(c_void_p, c_void_p, c_void_p),
        store_run=(c_int64, c_void_p, c_int64, c_void_p),
        store_period=(c_int64, c_void_p),
        store_measure=(c_int64, c_void_p),
        store_save=(c_int64, c_void_p, c_void_p),
        store_is_spent=(c_int32, c_void_p),
        store_close=(None, c_void_p),
    )


def address(array: NDArray[Any]) -> int:
    return array.ctypes.data


class Bitmap:
    """An immutable value, laid out as bits/bitmap.h describes. It needs the C core."""

    def __init__(self, keys: Coordinates, squares: Squares) -> None:
        self.keys = keys
        self.squares = squares

    @classmethod
    def blank(cls, count: int, layers: int) -> Bitmap:
        """An uninitialized bitmap of that many squares, for the core to fill."""
        return cls(np.empty((count, 2), np.int64), np.empty((count, layers, SIDE), np.uint32))

    @classmethod
    def from_cells(cls, cells: Cells, layers: int) -> Bitmap:
        """What the layers have no digits for is lost, so with one layer every state but 0 becomes 1."""
        keys = np.ascontiguousarray(cells.keys, np.int64)
        blocks = np.ascontiguousarray(cells.blocks, np.uint8)
        given = address(keys), address(blocks), len(keys)
        bitmap = cls.blank(_core().bitmap_from_blocks(*given, ctypes.byref(_Bitmap())), layers)
        _core().bitmap_from_blocks(*given, bitmap.argument)
        return bitmap

    @classmethod
    def _without_empty(cls, keys: Coordinates, squares: Squares) -> Bitmap:
        used = squares[:, 0].any(axis=1)
        return cls(keys, squares) if used.all() else cls(keys[used], squares[used])

    @property
    def layers(self) -> int:
        return int(self.squares.shape[1])

    @property
    def argument(self) -> Any:
        """As the core takes it."""
        return ctypes.byref(_Bitmap(address(self.keys), address(self.squares), len(self.keys), self.layers))

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.squares.nbytes

    @cached_property
    def population(self) -> int:
        return int(_core().bitmap_population(self.argument))

    @cached_property
    def bounds(self) -> Box | None:
        if not len(self.keys):
            return None
        edges = (c_int64 * 4)()
        _core().bitmap_bounds(self.argument, edges)
        return Box.spanning((edges[0], edges[1]), (edges[2], edges[3]))

    def cells(self) -> Cells:
        if not len(self.keys):
            return NO_CELLS
        order = np.lexsort((self.keys[:, 1], self.keys[:, 0])).astype(np.int64, copy=False)
        given = self.argument, address(order)
        count = _core().bitmap_to_blocks(*given, None, None)
        keys, blocks = np.empty((count, 2), np.int64), np.empty((count, BLOCK, BLOCK), np.uint8)
        _core().bitmap_to_blocks(*given, address(keys), address(blocks))
        return Cells(keys, blocks)

    def window(self, box: Box, zoom: int) -> States:
        """As `Cells.window`."""
        pixels = np.zeros((box.height, box.width), np.uint8)
        # Cutting the box down to the cells also brings its coordinates within 64 bits.
        if part := self.bounds and box.overlap(self.bounds.in_squares(zoom)):
            window = _Window(address(pixels[part.slices_in(box)]), box.width, *part, zoom, 255 * 0.25**zoom)
            if not _core().bitmap_window(self.argument, ctypes.byref(window)):
                raise MemoryError
        return pixels

    def _inside(self, box: Box) -> tuple[NDArray[np.intp], Squares]:
        """Which squares reach into the box, and for each a mask of its cells that lie there."""
        part = self.bounds and box.overlap(self.bounds)
        if not part:
            return np.zeros(0, np.intp), self.squares[:0]
        grid, (rows, columns) = part.in_squares(SIDE.bit_length() - 1), self.keys.T
        (near,) = np.nonzero(
            (rows >= grid.top) & (rows < grid.bottom) & (columns >= grid.left) & (columns < grid.right)
        )
        ys, xs = (self.keys[near, axis, None] * SIDE + np.arange(SIDE) for axis in (0, 1))
        words = np.packbits((xs >= part.left) & (xs < part.right), axis=1, bitorder="little").view("<u4")
        return near, (words * ((ys >= part.top) & (ys < part.bottom)))[:, None]

    def within(self, box: Box) -> Bitmap:
        if self.bounds is None or box.covers(self.bounds):
            return self
        near, masks = self._inside(box)
        return self._without_empty(self.keys[near], self.squares[near] & masks)

    def edited(self, edit: Edit) -> Bitmap:
        erase, write = self.from_cells(edit.erase, 1), self.from_cells(edit.write, self.layers)
        keys, (old, erased, written) = merged_keys(self.keys, erase.keys, write.keys)
        squares = np.zeros((len(keys), self.layers, SIDE), np.uint32)
        squares[old] = self.squares
        if edit.clear:
            near, masks = self._inside(edit.clear)
            squares[old[near]] &= ~masks
        squares[erased] &= ~erase.squares
        squares[written] = squares[written] & ~write.squares[:, :1] | write.squares
        return self._without_empty(keys, squares)


class BitRule(NamedTuple):
    """A rule as the core takes it. Each pair is for one generation and the next."""

    # Masks of the counts of neighbors.
    birth: tuple[int, int]
    survival: tuple[int, int]
    tables: tuple[tuple[int, ...], ...]
    # How many are counted, or 0 if no count decides the tables.
    neighbors: int
    states: int

    @property
    def layers(self) -> int:
        return 1 + (self.states - 2).bit_length()


@lru_cache(16)
def bit_rule(rule: Rule, parity: int) -> BitRule | None:
    """The rule, starting at an even (0) or odd (1) generation. None unless a 3x3 of bits decides it."""
    base = rule.base if isinstance(rule, GenerationsRule) else rule
    first, second = base.table(parity), base.table(parity + 1)
    if first is None or second is None:
        return None
    for neighborhood in Neighborhood:
        now, then = as_masks(first, neighborhood), as_masks(second, neighborhood)
        if now and then:
            return BitRule((now[0], then[0]), (now[1], then[1]), (), neighborhood.size, rule.states)
    return BitRule((0, 0), (0, 0), (tuple(first.tolist()), tuple(second.tolist())), 0, rule.states)


class Settings(ctypes.Structure):
    _fields_ = (
        ("memory", c_int64),
        ("birth", c_uint32 * 2),
        ("survival", c_uint32 * 2),
        ("tables", c_uint8 * CASES * 2),
        *((name, c_int32) for name in ("neighbors", "states", "kernel", "cores")),
    )


class _Shape(ctypes.Structure):
    _fields_ = (
        ("width", c_int64),
        ("height", c_int64),
        ("wraps", c_int64),
        ("seams", c_void_p),
        ("seam_count", c_int64),
    )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class BitStore:
    """A working copy of a bitmap that the C core steps in place. One thread may use it at a time.

    It raises MemoryError past its cap of `memory` bytes, and cannot be used after that.
    """

    def __init__(
        self,
        bitmap: Bitmap,
        matrix: Matrix,
        rule: BitRule,
        kernel: Kernel,
        memory: int,
        cores: int | None,
    ) -> None:
        """A bounded matrix must hold the whole bitmap. With `cores` of 1 it never starts a thread."""
        cores = usable_cores() if cores is None else min(cores, usable_cores())
        settings = Settings(min(memory, LARGEST_NUMBER), *rule, KERNELS.index(kernel), cores)
        given = ctypes.byref(settings), bitmap.argument
        self._layers = rule.layers
        if matrix.infinite:
            self._handle = _core().tiles_open(*given)
        else:
            torus = matrix.plain_torus
            seams = seams_of(matrix) if matrix.wraps and not torus else np.zeros((0, 4), np.int32)
            shape = _Shape(matrix.width, matrix.height, torus, address(seams), len(seams))
            self._handle = _core().matrix_open(*given, ctypes.byref(shape))
        if not self._handle:
            raise MemoryError
        # At exit a worker thread may still be running it.
        weakref.finalize(self, _core().store_close, self._handle).atexit = False

    def run(self, generations: int, task: Task | None) -> int:
        """Returns how many generations it went. Each call of the core is short, so Ctrl+C works."""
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
        """Whether it gave up its memory to the last bitmap, and cannot be used again."""
        return bool(_core().store_is_spent(self._handle))

    def bitmap(self) -> Bitmap:
        bitmap = Bitmap.blank(_checked(_core().store_measure(self._handle)), self._layers)
        count = _core().store_save(self._handle, bitmap.argument)
        bitmap.keys.resize((count, 2), refcheck=False)
        bitmap.squares.resize((count, self._layers, SIDE), refcheck=False)
        return bitmap


def seams_of(matrix: Matrix) -> NDArray[np.int32]:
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
