"""Bindings for soups/: a `Searcher` runs soups until they settle, and counts the shapes that they leave."""

import ctypes
from ctypes import byref, c_int32, c_int64, c_void_p
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.life.cells import States
from game.life.rules.rule import Rule
from game.native.bitmap import Settings, address, bit_rule
from game.native.library import KERNELS, Kernel, declared

# As in soups/shapes.h and soups/search.c.
MOST_SAMPLES = 3
IN_DOUBT = -1
ROW_BYTES = 8
COLLECTED_AT_ONCE = 256


class _Batch(ctypes.Structure):
    _fields_ = (("words", c_void_p), *((name, c_int32) for name in ("count", "height", "width")))


class _Found(ctypes.Structure):
    _fields_ = (
        ("rows", c_void_p),
        *((name, c_int32) for name in ("height", "period", "count", "sample_count")),
        ("samples", c_int32 * MOST_SAMPLES),
    )


@cache
def _core() -> ctypes.CDLL:
    return declared(
        search_size=(c_int64,),
        search_open=(c_void_p, c_void_p, c_void_p),
        search_run=(c_int32, c_void_p, c_void_p, c_void_p, c_void_p),
        search_collect=(c_int32, c_void_p, c_void_p, c_int32),
    )


class LeftShape(NamedTuple):
    """One phase of something that repeats alone. It may be several objects that lie close together."""

    # For `unpacked`.
    rows: bytes
    period: int
    number: int
    # The first few soups that left it, counted from the first of the run.
    samples: list[int]


def unpacked(rows: bytes) -> States:
    """A shape's cells as [y, x]. They touch the top and left edges."""
    return np.unpackbits(np.frombuffer(rows, np.uint8).reshape(-1, ROW_BYTES), axis=1, bitorder="little")


def packed(cells: States) -> bytes:
    """The reverse of `unpacked`, for at most 64 columns."""
    return _in_words(cells, ROW_BYTES).tobytes()


def _in_words(cells: States, word_bytes: int) -> States:
    bits = np.packbits(cells, axis=-1, bitorder="little")
    words = np.zeros((*bits.shape[:-1], bits.shape[-1] + -bits.shape[-1] % word_bytes), np.uint8)
    words[..., : bits.shape[-1]] = bits
    return words


class Searcher:
    """For a two-state 3x3 rule without B0. One thread may use it at a time."""

    def __init__(self, rule: Rule, kernel: Kernel) -> None:
        bits = bit_rule(rule, 0)
        assert bits
        self._memory = np.zeros(_core().search_size(), np.uint8)
        settings = Settings(0, *bits, KERNELS.index(kernel), 1)
        self._handle = _core().search_open(address(self._memory), byref(settings))

    def run(self, soups: States, task: Task) -> tuple[NDArray[np.int32], list[LeftShape]]:
        """For [soup, y, x]: a generation by which each had settled, or IN_DOUBT; and their shapes."""
        words, settled = _in_words(soups, 4).view(np.uint32), np.empty(len(soups), np.int32)
        done, shapes = 0, []
        while done < len(soups):
            batch = _Batch(address(words[done:]), *words[done:].shape)
            count = _core().search_run(self._handle, byref(batch), address(settled[done:]), task.flag_address)
            shapes += self._collect(done)
            done += count
            task.check()
        return settled, shapes

    def _collect(self, first: int) -> list[LeftShape]:
        found, shapes = (_Found * COLLECTED_AT_ONCE)(), []
        while count := _core().search_collect(self._handle, found, COLLECTED_AT_ONCE):
            for one in found[:count]:
                rows = ctypes.string_at(one.rows, one.height * ROW_BYTES)
                samples = [first + soup for soup in one.samples[: one.sample_count]]
                shapes.append(LeftShape(rows, one.period, one.count, samples))
        return shapes
