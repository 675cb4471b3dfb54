"""Lays copies of a wrapping matrix around it, so that an object across joined edges is seen whole."""

import numpy as np

from game.judge.clusters import Labels, Points
from game.life.matrix import Matrix, Topology

MARGIN = 96


def unfolded(points: Points, matrix: Matrix) -> tuple[Points, Labels]:
    """The cells and their copies within a margin around the matrix, and which cell each one copies."""
    sources = np.arange(len(points))
    if not matrix.wraps:
        return points, sources
    corner = np.array([matrix.width // 2, matrix.height // 2])
    local = points + corner
    if matrix.topology is Topology.SPHERE:
        xs, ys, far = local[:, 0], local[:, 1], 2 * matrix.width - 1
        turns = [(xs, ys), (ys, -1 - xs), (-1 - ys, xs), (ys, far - xs), (far - ys, xs)]
        local, sources = np.concatenate([np.stack(turn, axis=1) for turn in turns]), np.tile(sources, 5)
    else:
        # The seam that twists or slips goes first, and the plain one then repeats the result.
        for axis in (1, 0) if matrix.shift_x or matrix.twisted_top else (0, 1):
            local, sources = _repeated(local, sources, matrix, axis)
    shown = _depth(local, matrix) >= 0
    return local[shown] - corner, sources[shown]


def near_edge(points: Points, matrix: Matrix, reach: int) -> np.ndarray:
    """Which unfolded cells may have lost neighbors where the copies end."""
    if not matrix.wraps:
        return np.zeros(len(points), bool)
    local = points + np.array([matrix.width // 2, matrix.height // 2])
    near: np.ndarray = _depth(local, matrix) < reach
    if matrix.topology is Topology.SPHERE:
        # A sphere has no copies at its corners.
        inset = np.minimum(local, matrix.width - 1 - local)
        near |= (inset.min(axis=1) < 0) & (inset.max(axis=1) < reach)
    return near


def _repeated(points: Points, sources: Labels, matrix: Matrix, axis: int) -> tuple[Points, Labels]:
    sides = matrix.width, matrix.height
    if not sides[axis]:
        return points, sources
    slip = matrix.shift_x if axis else matrix.shift_y
    twisted = matrix.topology is Topology.CROSS or (
        matrix.topology is Topology.KLEIN and matrix.twisted_top == bool(axis)
    )
    copies = [points]
    for way in (1, -1):
        copy = points.copy()
        copy[:, axis] += way * sides[axis]
        across = copy[:, 1 - axis]
        across = sides[1 - axis] - 1 - across - slip if twisted else across - way * slip
        copy[:, 1 - axis] = across % sides[1 - axis] if slip and sides[1 - axis] else across
        copies.append(copy)
    return np.concatenate(copies), np.tile(sources, 3)


def _depth(local: Points, matrix: Matrix) -> np.ndarray:
    """How far each cell lies inside the margin's outer edge."""
    depth = np.full(len(local), MARGIN)
    for axis, side in enumerate((matrix.width, matrix.height)):
        if side:
            margin = min(MARGIN, side)
            depth = np.minimum(depth, np.minimum(local[:, axis], side - 1 - local[:, axis]) + margin)
    return depth
