"""An object at its place in a world, which can be looked for in any other generation of that world."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.clusters import Points, cells_of, sorted_points
from game.judge.objects import PeriodicObject, list_frames
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology, wrap_coordinates
from game.life.pattern import Pattern
from game.life.rules.rule import Rule

AROUND = np.array([(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])
# Cells that a seam has spread over more than this are read one by one.
LARGEST_WINDOW = 1 << 18


class Standing(NamedTuple):
    apgcode: str
    # Its first phase is that of this generation. Across a seam it goes on as if the matrix were repeated.
    shape: PeriodicObject
    generation: int

    @classmethod
    def alone(cls, apgcode: str, points: Points, rule: Rule, generation: int) -> Standing | None:
        """None unless the cells repeat in empty space, which those that lean on a matrix's edge do not."""
        world = make_world(Pattern(cells_of(points), rule))
        *phases, again = map(sorted_points, list_frames(world, period_of(apgcode), Task()))
        if not len(again) or len(again) != len(phases[0]) or np.ptp(again - phases[0], axis=0).any():
            return None
        dx, dy = (again[0] - phases[0][0]).tolist()
        return cls(apgcode, PeriodicObject(tuple(phases), (dx, dy)), generation)

    def cells_at(self, generation: int, matrix: Matrix) -> Points:
        """All in one piece, with the first of them inside the matrix."""
        points = self.shape.at(generation - self.generation)
        # The fold of a cell's right and lower neighbors tells which way the matrix lies there.
        first, right, below = folded(points[0] + np.array([(0, 0), (1, 0), (0, 1)]), matrix)
        flips = [-1 if step == -1 or step > 1 else 1 for step in (right[0] - first[0], below[1] - first[1])]
        whole: Points = first + (points - points[0]) * flips
        return whole

    def box_at(self, generation: int, matrix: Matrix) -> Box:
        return box_around(self.cells_at(generation, matrix))

    def stands_in(self, world: World) -> bool:
        """Whether all its cells are alive there, and none that touches them."""
        points = self.shape.at(world.generation - self.generation)
        if not _alive(world, points).all():
            return False
        near = np.unique((points[:, None] + AROUND).reshape(-1, 2), axis=0)
        return int(_alive(world, near).sum()) == len(points)

    def first_stands(self, world: World, latest: int, task: Task) -> World:
        """The generation at which it appears, after one that lacks it. It must stand at the latest."""
        stride = 1
        while (span := latest - world.generation) > 1:
            later = world.advanced(min(stride, span // 2), task)
            task.check()
            if self.stands_in(later):
                latest = later.generation
            else:
                world, stride = later, 2 * stride
        return world.advanced(latest - world.generation)


def period_of(apgcode: str) -> int:
    return 1 if apgcode[1] == "s" else int(apgcode.partition("_")[0][2:])


def box_around(points: Points) -> Box:
    return Box.spanning(points.min(axis=0).tolist(), points.max(axis=0).tolist())


def folded(points: Points, matrix: Matrix) -> Points:
    """The cells of the matrix that these stand for, where its edges join. It cannot fold a sphere."""
    if not matrix.wraps or matrix.topology is Topology.SPHERE:
        return points
    if matrix.topology is not Topology.TORUS:
        # Two laps undo a twist.
        sides = np.array([matrix.width, matrix.height])
        points = (points + sides // 2) % (2 * sides) - sides // 2
    return np.stack(wrap_coordinates(matrix, *points.T), axis=1)


def _alive(world: World, points: Points) -> NDArray[np.bool_]:
    points = folded(points, world.matrix)
    box = box_around(points)
    if box.area <= LARGEST_WINDOW:
        states = world.window(box)[points[:, 1] - box.top, points[:, 0] - box.left]
    else:
        states = np.array([world.window(Box(x, y, 1, 1))[0, 0] for x, y in points.tolist()])
    return np.array([state.alive for state in world.rule.legend])[states]
