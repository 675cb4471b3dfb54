"""The judge's memory of a run: enough checkpoints to go back to any generation cheaply."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.drift import Drift
from game.life.pattern import Pattern

MOST_CHECKPOINTS = 48
MOST_BYTES = 200 << 20


class Recording:
    def __init__(self, start: Pattern, options: EngineOptions, task: Task) -> None:
        self._options = options
        self._task = task
        self.first = make_world(start, options)
        self._newest = self.first
        self._worlds = {start.generation: self.first}
        # Spans that were skipped, because nothing met in them: the last generation, and the objects.
        self._skips: list[tuple[int, Drift]] = []

    def at(self, generation: int) -> World:
        for last, drift in self._skips:
            if drift.generation < generation <= last:
                return self._made(drift, generation)
        known = sorted(self._worlds)
        world = self._worlds[known[bisect_right(known, generation) - 1]]
        if world.generation < generation:
            if world is not self._newest:
                self._newest.rest()
            world = self._newest = world.advanced(generation - world.generation, self._task)
            self._task.check()
            self._keep(world)
        return world

    def for_filming(self, world: World) -> World:
        """HashLife is slow to list one generation after another."""
        if world.traits.leaps:
            with suppress(InputError):
                return make_world(world.pattern(), self._options._replace(engine="tiles"))
        return world

    def skip(self, drift: Drift, generation: int) -> World:
        """Goes straight to a generation before which the objects do not meet."""
        self._skips.append((generation, drift))
        self._keep(world := self._made(drift, generation))
        return world

    def first_when(self, holds: Callable[[int], bool], low: int, high: int) -> int:
        """By halving: a generation from low to high that holds while the one before does not. High holds."""
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if holds(middle) else (middle + 1, high)
        return low

    def _made(self, drift: Drift, generation: int) -> World:
        pattern = Pattern(drift.cells(generation), self.first.rule, self.first.matrix, generation)
        return make_world(pattern, self._options)

    def _keep(self, world: World) -> None:
        self._worlds[world.generation] = world
        pinned = {world.generation, *(last for last, _ in self._skips)}
        while len(self._worlds) - len(pinned) > min(MOST_CHECKPOINTS, MOST_BYTES // (world.nbytes + 1) + 2):
            known = sorted(self._worlds)
            # The one to go is the one whose loss leaves the smallest gap.
            gaps = zip(known, known[1:], known[2:], strict=False)
            del self._worlds[min((c - a, b) for a, b, c in gaps if b not in pinned)[1]]
