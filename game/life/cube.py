"""A wrapping cube of cells, stored as a flat matrix so that edits, colors, rewind and saves work on it.

The planes of a cube of side N lie one below the other in a matrix N wide and N * N high.
Places in the cube count from 0: x to the right, y down, and z away from the viewer.
"""

from typing import NamedTuple

import numpy as np

from game.base.errors import InputError
from game.life.cells import Cells, States
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology

LARGEST_CUBE = 128

Place = tuple[int, int, int]


class Extent(NamedTuple):
    """The box around a cube's live cells."""

    corner: Place = (0, 0, 0)
    size: Place = (0, 0, 0)

    def cut(self, states: States) -> States:
        (x, y, z), (width, height, depth) = self
        return states[z : z + depth, y : y + height, x : x + width]


def cube_matrix(side: int) -> Matrix:
    """Raises InputError."""
    if not 1 <= side <= LARGEST_CUBE:
        raise InputError(f"A cube's side must be from 1 to the limit of {LARGEST_CUBE} cells.")
    return Matrix(side, side * side, Topology.TORUS, depth=side)


def stack_box(side: int) -> Box:
    return Box.centered(side, side * side)


def plane_box(side: int, z: int) -> Box:
    stack = stack_box(side)
    return Box(stack.left, stack.top + z * side, side, side)


def stacked(states: States) -> Cells:
    """From a whole cube as [z, y, x]."""
    side = len(states)
    return Cells.from_array(states.reshape(-1, side), *stack_box(side)[:2])


def unstacked(cells: Cells, side: int) -> States:
    """The whole cube as [z, y, x]."""
    return cells.window(stack_box(side)).reshape(side, side, side)


def extent_of(states: States) -> Extent:
    flat = np.asarray(states.any(axis=0))
    xs, ys, zs = map(np.flatnonzero, (flat.any(axis=0), flat.any(axis=1), states.any(axis=(1, 2))))
    if not len(xs):
        return Extent()
    x, y, z = int(xs[0]), int(ys[0]), int(zs[0])
    return Extent((x, y, z), (int(xs[-1]) + 1 - x, int(ys[-1]) + 1 - y, int(zs[-1]) + 1 - z))


def centered_in(block: States, side: int, subject: str = "The pattern") -> States:
    """A cube with the block's live cells in its middle. Raises InputError, never clips."""
    live = extent_of(block)
    if max(live.size) > side:
        size = " x ".join(map(str, live.size))
        raise InputError(f"{subject} is {size} cells and does not fit in a cube of side {side}.")
    states = np.zeros((side, side, side), np.uint8)
    x, y, z = (side // 2 - length // 2 for length in live.size)
    Extent((x, y, z), live.size).cut(states)[...] = live.cut(block)
    return states
