"""Finds the repeating objects in a run of consecutive generations, called frames.

Cells more than two radii apart share no neighbor. So a region that stays that far from every other in all the
frames ran as if it were alone, and if it came back to its first shape it does so forever.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Task
from game.engines.world import World
from game.judge.clusters import Labels, Points, clusters, members, points_of, shifted, sorted_points
from game.life.geometry import Point
from game.life.rules.rule import Rule

Velocity = tuple[Fraction, Fraction]
# A few frames show the commonest periods, and many show nearly all that arise naturally.
FEW_FRAMES, MANY_FRAMES, MOST_FRAMES = 4, 30, 4096
MOST_LISTED_CELLS = 4_000_000
SMALLEST_EXPLOSION = 10_000
BOTH_AXES = (True, True)


def velocity_of(shift: Point, period: int) -> Velocity:
    return Fraction(shift[0], period), Fraction(shift[1], period)


@dataclass(frozen=True, eq=False)
class PeriodicObject:
    """A still life, an oscillator, a spaceship, or several that stay together.

    `phases` are its cells in each generation of one period, after which it has moved by `shift`.
    """

    phases: tuple[Points, ...]
    shift: Point = (0, 0)

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return self.shift != (0, 0)

    @cached_property
    def velocity(self) -> Velocity:
        return velocity_of(self.shift, self.period)

    def at(self, time: int) -> Points:
        """The cells that many generations after the first phase, or before it."""
        periods, phase = divmod(time, self.period)
        return shifted(self.phases[phase], (periods * self.shift[0], periods * self.shift[1]))

    @cached_property
    def bounds(self) -> Points:
        """The lowest and highest (x, y) of a box that holds every phase while moving at the velocity."""
        travel = np.arange(self.period)[:, None] * np.array(self.shift)
        low = np.array([phase.min(axis=0)[:2] for phase in self.phases]) * self.period - travel
        high = np.array([phase.max(axis=0)[:2] for phase in self.phases]) * self.period - travel
        return np.array([low.min(axis=0) // self.period, -(-high.max(axis=0) // self.period)])

    def with_least_period(self, step: int) -> PeriodicObject:
        """A part may repeat sooner than its region: a block split from a blinker has two equal phases."""
        first = sorted_points(self.phases[0])
        for period in range(step, self.period // 2 + 1, step):
            repeats, rest = divmod(self.period, period)
            shift = self.shift[0] // repeats, self.shift[1] // repeats
            if not rest and np.array_equal(sorted_points(self.phases[period]), shifted(first, shift)):
                return PeriodicObject(self.phases[:period], shift)
        return self


class ObjectGroup(NamedTuple):
    """Copies of one object. The region `labels[i]` is the example moved to `places[i]`."""

    example: PeriodicObject
    places: Points
    labels: Labels

    def at(self, time: int) -> Points:
        """The cells of all the copies, that many generations after the first phase."""
        cells = self.example.at(time)
        copies = cells[None].repeat(len(self.places), axis=0)
        copies[:, :, :2] += self.places[:, None]
        return copies.reshape(-1, cells.shape[1])

    @property
    def bounds(self) -> np.ndarray:
        """[copy, lowest or highest, axis]"""
        return self.places[:, None] + self.example.bounds


class Regions(NamedTuple):
    groups: list[ObjectGroup]
    # The region of each cell of the first frame.
    labels: Labels
    # How many regions did not repeat.
    changing: int


def list_frames(world: World, generations: int, task: Task, most_growth: float = inf) -> list[Points]:
    """The cells now and in each of the next generations, or in fewer if there are very many."""
    listed = 0
    frames = [points_of(world.cells(), world.rule.fades)]
    for _ in range(min(generations, MOST_FRAMES)):
        listed += len(frames[-1])
        if (listed > MOST_LISTED_CELLS and len(frames) > FEW_FRAMES) or exploded(frames, most_growth):
            break
        world = world.advanced(1, task)
        task.check()
        frames.append(points_of(world.cells(), world.rule.fades))
    return frames


def exploded(frames: list[Points], most_growth: float) -> bool:
    """Whether the last frame has many cells, and over that many times those of the first."""
    return len(frames[-1]) > max(SMALLEST_EXPLOSION, most_growth * len(frames[0]))


def find_regions(
    frames: list[Points], rule: Rule, free: tuple[bool, bool] = BOTH_AXES, lead: int = 0
) -> Regions:
    """Divides the cells into regions that never interact, and groups those that repeat.

    Along an axis that is not `free`, all cells count as near and nothing counts as moved. The first `lead`
    frames need not repeat: they only join a ship to the sparks far behind it.
    """
    if not len(frames[lead]):
        return Regions([], np.zeros(0, np.intp), 0)
    points = np.concatenate(frames)
    times = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
    projected = points[:, :2] * np.array(free)
    labels = clusters(projected[:, 0], projected[:, 1], 2 * rule.radius)
    if lead:
        frames, kept = frames[lead:], times >= lead
        points, projected, times = points[kept], projected[kept], times[kept] - lead
        labels = np.unique(labels[kept], return_inverse=True)[1]
    count = int(labels.max()) + 1
    slots = labels * len(frames) + times

    lowest = np.full((count * len(frames), 2), np.iinfo(np.int64).max)
    for axis in (0, 1):
        np.minimum.at(lowest[:, axis], slots, projected[:, axis])
    sums = np.zeros(count * len(frames), np.uint64)
    np.add.at(sums, slots, hashes(shifted(points, -lowest[slots])))
    shapes, corners = sums.reshape(count, -1), lowest.reshape(count, -1, 2)

    step = rule.phases
    returns = shapes[:, step::step] == shapes[:, :1]
    # Only a copy cut off at the edge of an unfolded matrix can vanish and come back.
    steady = np.flatnonzero(returns.any(axis=1) & shapes.all(axis=1))
    groups = []
    if len(steady):
        order = np.argsort(slots, kind="stable")
        starts = np.searchsorted(slots[order], np.arange(count * len(frames) + 1))
        for alike in members(np.unique(shapes[steady, 0], return_inverse=True)[1]):
            label = steady[alike[0]]
            period = step * (int(returns[label].argmax()) + 1)
            cuts = starts[label * len(frames) :][: period + 1]
            cells = shifted(points[order[cuts[0] : cuts[-1]]], -corners[label, 0])
            phases = np.split(cells, cuts[1:-1] - cuts[0])
            dx, dy = (corners[label, period] - corners[label, 0]).tolist()
            groups.append(
                ObjectGroup(PeriodicObject(tuple(phases), (dx, dy)), corners[steady[alike], 0], steady[alike])
            )
    return Regions(groups, labels[: len(frames[0])], count - len(steady))


def hashes(points: Points) -> NDArray[np.uint64]:
    """A 64-bit hash of each cell, so that a sum of them tells shapes apart."""
    mixed = np.full(len(points), 0x9E3779B97F4A7C15, np.uint64)
    for axis in (*range(points.shape[1]), 0):
        mixed += points[:, axis].astype(np.uint64)
        mixed ^= mixed >> np.uint64(30)
        mixed *= np.uint64(0xBF58476D1CE4E5B9)
        mixed ^= mixed >> np.uint64(27)
    return mixed
