"""An object at its place in a world, which can be looked for in any other generation of that world."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.world import World
from game.judge.apgcode import period_in
from game.judge.clusters import Points, box_of, cells_of, sorted_points
from game.judge.objects import PeriodicObject, list_frames
from game.life.cells import States
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology, wrap_coordinates
from game.life.pattern import Pattern
from game.life.rules.rule import Rule, state_table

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
        *phases, again = map(sorted_points, list_frames(world, period_in(apgcode), Task()))
        if not len(again) or len(again) != len(phases[0]) or np.ptp(again - phases[0], axis=0).any():
            return None
        dx, dy = (again[0] - phases[0][0])[:2].tolist()
        return cls(apgcode, PeriodicObject(tuple(phases), (dx, dy)), generation)

    def cells_at(self, generation: int, matrix: Matrix) -> Points:
        """All in one piece, with the first of them inside the matrix, and without their states."""
        points = self.shape.at(generation - self.generation)[:, :2]
        # The fold of a cell's right and lower neighbors tells which way the matrix lies there.
        first, right, below = folded(points[0] + np.array([(0, 0), (1, 0), (0, 1)]), matrix)
        flips = [-1 if step == -1 or step > 1 else 1 for step in (right[0] - first[0], below[1] - first[1])]
        whole: Points = first + (points - points[0]) * flips
        return whole

    def box_at(self, generation: int, matrix: Matrix) -> Box:
        return box_of(self.cells_at(generation, matrix))

    def stands_in(self, world: World) -> bool:
        """Whether all its cells are there, and none that touches them."""
        points = self.shape.at(world.generation - self.generation)
        # A change of rule may have come between.
        if world.rule.fades != (points.shape[1] > 2):
            return False
        if (states_at(world, points[:, :2]) != (points[:, 2] if world.rule.fades else 1)).any():
            return False
        near = np.unique((points[:, None, :2] + AROUND).reshape(-1, 2), axis=0)
        return int(np.count_nonzero(states_at(world, near))) == len(points)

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


def folded(points: Points, matrix: Matrix) -> Points:
    """The cells of the matrix that these stand for, where its edges join. It cannot fold a sphere."""
    if not matrix.wraps or matrix.topology is Topology.SPHERE:
        return points
    if matrix.topology is not Topology.TORUS:
        # Two laps undo a twist.
        sides = np.array([matrix.width, matrix.height])
        points = (points + sides // 2) % (2 * sides) - sides // 2
    return np.stack(wrap_coordinates(matrix, *points.T), axis=1)


def states_at(world: World, points: Points) -> States:
    """Only cells that fade keep their own. Otherwise it is 1 for a live cell, whatever its marks."""
    points = folded(points, world.matrix)
    box = box_of(points)
    if box.area <= LARGEST_WINDOW:
        states = world.window(box)[points[:, 1] - box.top, points[:, 0] - box.left]
    else:
        states = np.array([world.window(Box(x, y, 1, 1))[0, 0] for x, y in points.tolist()])
    return states if world.rule.fades else state_table([state.alive for state in world.rule.legend])[states]
