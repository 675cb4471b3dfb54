"""A world of repeating objects, which can be told forward or backward without stepping it."""

from fractions import Fraction
from itertools import combinations
from math import ceil, floor, inf, lcm

import numpy as np

from game.base.jobs import Task
from game.judge.clusters import cells_of
from game.judge.film import Herd
from game.life.cells import Cells


class Drift:
    """Every object goes on as if it were alone. That is the truth until the next encounter."""

    def __init__(self, herds: list[Herd], generation: int, reach: int, free: tuple[bool, bool]) -> None:
        self.herds = herds
        self.generation = generation
        self._reach = reach
        self._axes = [axis for axis in (0, 1) if free[axis]]

    @property
    def period(self) -> int:
        return lcm(*(herd.orbit.period for herd in self.herds))

    def cells(self, generation: int) -> Cells:
        time = generation - self.generation
        parts = [(herd.places[:, None] + herd.orbit.at(time)).reshape(-1, 2) for herd in self.herds]
        return cells_of(np.concatenate([np.zeros((0, 2), np.int64), *parts]))

    def convoys_agree_within(self, generations: int) -> bool:
        """Whether a film that long has shown every mix of phases of ships that fly side by side."""
        for one, other in combinations([herd for herd in self.herds if herd.orbit.moves], 2):
            if (
                one.orbit.velocity == other.orbit.velocity
                and lcm(one.orbit.period, other.orbit.period) > generations
            ):
                ones, others = _hulls(one)[:, None, :, self._axes], _hulls(other)[None, :, :, self._axes]
                gaps = np.maximum(ones[:, :, 0] - others[:, :, 1], others[:, :, 0] - ones[:, :, 1])
                if (gaps <= self._reach).all(axis=2).any():
                    return False
        return True

    def encounters(self, first: int, last: int | None, task: Task) -> list[tuple[int, int]]:
        """The spans of generations, in order, in which two objects are near enough to affect each other."""
        if not self.herds:
            return []
        hulls = np.concatenate([_hulls(herd) for herd in self.herds])
        kinds = sorted({herd.orbit.velocity for herd in self.herds})
        counts = [len(herd.places) for herd in self.herds]
        kind_of = np.repeat([kinds.index(herd.orbit.velocity) for herd in self.herds], counts)
        start, end = first - self.generation, inf if last is None else last - self.generation
        spans = set()
        for one, velocity in enumerate(kinds):
            for other in range(one):
                closing = [velocity[axis] - kinds[other][axis] for axis in self._axes]
                few, many = (hulls[kind_of == kind][:, :, self._axes] for kind in (one, other))
                if len(few) > len(many):
                    few, many, closing = many, few, [-speed for speed in closing]
                for hull in few:
                    task.check()
                    lows, highs = many[:, 0] - hull[1] - self._reach, many[:, 1] - hull[0] + self._reach
                    spans |= _crossings(lows, highs, closing, start, end)
        return sorted((self.generation + since, self.generation + until) for since, until in spans)


def _hulls(herd: Herd) -> np.ndarray:
    """[object, lowest or highest, axis]"""
    return herd.places[:, None] + herd.orbit.hull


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
