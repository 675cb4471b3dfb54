"""Computes any generation of a world of repeating objects without stepping, and when the objects meet."""

from fractions import Fraction
from itertools import combinations
from math import ceil, floor, inf, lcm

import numpy as np

from game.base.jobs import Task
from game.judge.clusters import cells_of
from game.judge.objects import ObjectGroup
from game.life.cells import Cells


class Forecast:
    """Moves every object as if it were alone, which is exact until two of them meet."""

    def __init__(
        self, groups: list[ObjectGroup], generation: int, reach: int, free: tuple[bool, bool]
    ) -> None:
        self.groups = groups
        self.generation = generation
        self._reach = reach
        self._axes = [axis for axis in (0, 1) if free[axis]]

    @property
    def period(self) -> int:
        return lcm(*(group.example.period for group in self.groups))

    def cells(self, generation: int) -> Cells:
        parts = [group.at(generation - self.generation) for group in self.groups]
        return cells_of(np.concatenate([np.zeros((0, 2), np.int64), *parts]))

    def covers_parallel_ships(self, generations: int) -> bool:
        """Whether that many frames show every combination of phases of ships that fly side by side."""
        for one, other in combinations([group for group in self.groups if group.example.moves], 2):
            if (
                one.example.velocity == other.example.velocity
                and lcm(one.example.period, other.example.period) > generations
            ):
                ones, others = one.bounds[:, None, :, self._axes], other.bounds[None, :, :, self._axes]
                gaps = np.maximum(ones[:, :, 0] - others[:, :, 1], others[:, :, 0] - ones[:, :, 1])
                if (gaps <= self._reach).all(axis=2).any():
                    return False
        return True

    def encounters(self, first: int, last: int | None, task: Task) -> list[tuple[int, int]]:
        """The spans of generations, in order, in which two objects are near enough to affect each other."""
        if not self.groups:
            return []
        boxes = np.concatenate([group.bounds for group in self.groups])
        velocities = sorted({group.example.velocity for group in self.groups})
        counts = [len(group.places) for group in self.groups]
        velocity_of = np.repeat([velocities.index(group.example.velocity) for group in self.groups], counts)
        start, end = first - self.generation, inf if last is None else last - self.generation
        spans = set()
        for one, velocity in enumerate(velocities):
            for other in range(one):
                closing = [velocity[axis] - velocities[other][axis] for axis in self._axes]
                few, many = (boxes[velocity_of == index][:, :, self._axes] for index in (one, other))
                if len(few) > len(many):
                    few, many, closing = many, few, [-speed for speed in closing]
                for box in few:
                    task.check()
                    lows, highs = many[:, 0] - box[1] - self._reach, many[:, 1] - box[0] + self._reach
                    spans |= _crossings(lows, highs, closing, start, end)
        return sorted((self.generation + since, self.generation + until) for since, until in spans)


def _crossings(
    lows: np.ndarray, highs: np.ndarray, closing: list[Fraction], start: int, end: float
) -> set[tuple[int, int]]:
    """For each row, the times from start to end at which low <= closing * time <= high on every axis."""
    likely = np.ones(len(lows), bool)
    since, until = np.full(len(lows), float(start)), np.full(len(lows), float(end))
    for axis, speed in enumerate(closing):
        if speed:
            edges = np.array([lows[:, axis], highs[:, axis]]) / float(speed)
            since, until = np.maximum(since, edges.min(axis=0)), np.minimum(until, edges.max(axis=0))
        else:
            likely &= (lows[:, axis] <= 0) & (highs[:, axis] >= 0)
    # Floats only rule out the clear misses. Far apart, they are too coarse to decide.
    likely &= since <= until + 1 + 1e-9 * np.abs(since)
    spans = set()
    for low, high in zip(lows[likely].tolist(), highs[likely].tolist(), strict=True):
        ends = [
            sorted((a / speed, b / speed)) for a, b, speed in zip(low, high, closing, strict=True) if speed
        ]
        first = max(start, *(ceil(pair[0]) for pair in ends))
        last = min(end, *(floor(pair[1]) for pair in ends))
        if first <= last:
            spans.add((first, int(last)))
    return spans
