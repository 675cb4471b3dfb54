"""Recognizes the library's guns and puffers. They never repeat as a whole, so the judge cannot name them.

All the frames are the bits of one int, so that a shift and an AND test one cell of a machine at every place
and time.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.clusters import Points, points_of, sorted_points
from game.library import catalog
from game.library.catalog import Classic
from game.life.geometry import Box, cells_around

KINDS = ("Guns", "Puffers")
MOST_CANDIDATES = 50


def machines_in(frames: list[Points], box: Box) -> Iterator[tuple[Classic, int, Points]]:
    """Each that stands in the box as the library has it, untouched, with its frame and its cells."""
    grid = np.zeros((len(frames), box.height, box.width), bool)
    for time, frame in enumerate(frames):
        xs, ys = (frame - box[:2]).T
        inside = (xs >= 0) & (xs < box.width) & (ys >= 0) & (ys < box.height)
        grid[time, ys[inside], xs[inside]] = True
    live = int.from_bytes(np.packbits(grid, bitorder="little").tobytes(), "little")
    for classic, points in _shapes():
        corners = -1
        for offset in (points @ (1, box.width)).tolist():
            if not (corners := corners & live >> offset):
                break
        while corners:
            bit = corners.bit_length() - 1
            corners ^= 1 << bit
            time, y, x = (int(index) for index in np.unravel_index(bit, grid.shape))
            placed = points + np.array([box.left + x, box.top + y])
            if _stands_alone(placed, frames[time]):
                yield classic, time, placed
            # A solid block holds every shape at every place.
            if corners.bit_count() > MOST_CANDIDATES:
                break


def _stands_alone(points: Points, frame: Points) -> bool:
    own, live = set(map(tuple, points.tolist())), set(map(tuple, frame.tolist()))
    return live & own.union(*map(cells_around, own)) == own


@cache
def _shapes() -> list[tuple[Classic, Points]]:
    """Each in all its turns and flips. Cells far apart come first, since they rule out the most."""
    shapes = {}
    for classic in (classic for kind in KINDS for classic in catalog.of_kind(kind)):
        for symmetry in SYMMETRIES:
            points = oriented(points_of(classic.pattern.to_cells()), symmetry)
            points = sorted_points(points - points.min(axis=0))
            shapes[points.tobytes()] = classic, points[np.argsort(np.arange(len(points)) % 7, kind="stable")]
    return list(shapes.values())
