"""A run with checkpoints, so that the judge can go back to any generation cheaply."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress

from game.base.errors import InputError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.engines.options import EngineOptions
from game.engines.world import World
from game.judge.forecast import Forecast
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

    def for_listing(self, world: World) -> World:
        """The world in an engine that is quick to list every generation, which HashLife is not."""
        if world.traits.leaps:
            with suppress(InputError):
                return make_world(world.pattern(), self._options._replace(engine="tiles"))
        return world

    def skip(self, forecast: Forecast, generation: int) -> World:
        """Goes straight to a generation before which the objects do not meet."""
        self._skips.append((generation, forecast))
        self._add_checkpoint(world := self._world_from(forecast, generation))
        return world

    def first_when(self, holds: Callable[[int], bool], low: int, high: int) -> int:
        """Bisects for a generation that holds while the one before does not. `high` must hold."""
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if holds(middle) else (middle + 1, high)
        return low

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
