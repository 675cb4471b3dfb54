"""Any generation of a judged run, cheaply: from checkpoints, or forecast from its repeating objects."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from math import ceil, floor, inf, lcm

import numpy as np

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineName, EngineOptions
from game.engines.world import World
from game.judge.clusters import cells_of
from game.judge.objects import ObjectGroup
from game.life.cells import NO_CELLS, Cells
from game.life.pattern import Pattern

MOST_CHECKPOINTS = 48
MOST_BYTES = 200 << 20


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
        return cells_of(np.concatenate(parts)) if parts else NO_CELLS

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


class Recording:
    """A run with checkpoints, so that the judge can go back to any generation."""

    def __init__(self, start: Pattern, options: EngineOptions, task: Task) -> None:
        self._options = options
        self._task = task
        self.first = make_world(start, options)
        self._newest = self.first
        self._worlds = {start.generation: self.first}
        # Spans that were skipped, because nothing met in them: the last generation, and the objects.
        self._skips: list[tuple[int, Forecast]] = []

    def at(self, generation: int) -> World:
        for last, forecast in self._skips:
            if forecast.generation < generation <= last:
                return self._world_from(forecast, generation)
        known = sorted(self._worlds)
        world = self._worlds[known[bisect_right(known, generation) - 1]]
        if world.generation < generation:
            if world is not self._newest:
                self._newest.free_working_memory()
            world = self._newest = world.advanced(generation - world.generation, self._task)
            self._task.check()
            self._add_checkpoint(world)
        return world

    def on_engine(self, world: World, engine: EngineName) -> World:
        """The same generation on that engine, or the world itself if the engine cannot run it."""
        try:
            return make_world(world.pattern(), self._options._replace(engine=engine))
        except InputError:
            return world

    def skip(self, forecast: Forecast, generation: int) -> World:
        """Goes straight to a generation before which the objects do not meet."""
        self._skips.append((generation, forecast))
        self._add_checkpoint(world := self._world_from(forecast, generation))
        return world

    def _world_from(self, forecast: Forecast, generation: int) -> World:
        pattern = Pattern(forecast.cells(generation), self.first.rule, self.first.matrix, generation)
        return make_world(pattern, self._options)

    def _add_checkpoint(self, world: World) -> None:
        self._worlds[world.generation] = world
        pinned = {world.generation, *(last for last, _ in self._skips)}
        while len(self._worlds) - len(pinned) > min(MOST_CHECKPOINTS, MOST_BYTES // (world.nbytes + 1) + 2):
            known = sorted(self._worlds)
            # Drop the checkpoint whose loss leaves the smallest gap.
            gaps = zip(known, known[1:], known[2:], strict=False)
            del self._worlds[min((c - a, b) for a, b, c in gaps if b not in pinned)[1]]


def first_when(holds: Callable[[int], bool], low: int, high: int) -> int:
    """Bisects for a generation that holds while the one before does not. `high` must hold."""
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low
