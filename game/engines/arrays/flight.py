"""The infinite matrix in numpy, where a pattern that repeats as a whole is moved instead of stepped."""

from typing import NamedTuple, Self

import numpy as np

from game.base.errors import WorkError
from game.base.jobs import Task, TaskPart
from game.engines.arrays.world import ArrayWorld
from game.life.cells import BLOCK, NO_CELLS, Cells, Edit
from game.life.memory import check_memory
from game.life.pattern import Pattern
from game.life.quadtree import SPELLED_RANGE
from game.life.rules.rule import MOST_STATES

# After each of these legs of plain stepping, a small share as many generations are searched for a period.
LEGS = tuple(1 << power for power in range(9, 25, 2))
SEARCH_SHARE, LONGEST_SEARCH = 16, 4096
# LifeHistory's state for a cell that was once alive. The higher ones are marks and walls.
TRAIL = 2
_STATES = np.arange(MOST_STATES, dtype=np.uint8)


class Flight(NamedTuple):
    """After `period` generations the live cells are back in their shape, moved by (dx, dy)."""

    period: int
    dx: int
    dy: int


class FlyingWorld(ArrayWorld):
    def advanced(self, generations: int, task: Task | None = None) -> Self:
        task, world, end = task or Task(), self, self.generation + generations
        for leg in LEGS:
            if end - world.generation < 2 * leg or task.stopped:
                break
            share = (world.generation - self.generation) / generations, leg / generations
            world = ArrayWorld.advanced(world, leg, TaskPart(task, *share))
            world, flight = world._searched(min(leg // SEARCH_SHARE, LONGEST_SEARCH), task)
            if flight:
                world = world._flown(flight, (end - world.generation) // (BLOCK * flight.period), task)
        done = (world.generation - self.generation) / max(generations, 1)
        return ArrayWorld.advanced(world, end - world.generation, TaskPart(task, done, 1 - done))

    def _searched(self, generations: int, task: Task) -> tuple[Self, Flight | None]:
        world, start = self, self.bounds
        for period in range(1, generations + 1):
            world = ArrayWorld.advanced(world, 1, TaskPart(task, task.progress, 0))
            if task.stopped or start is None:
                break
            if period % self.rule.phases or world.population != self.population:
                continue
            if (now := world.bounds) and (now.width, now.height) == (start.width, start.height):
                dx, dy = now.left - start.left, now.top - start.top
                if self._alive().moved(dx, dy) == world._alive():
                    return world, Flight(period, dx, dy) if dx or dy else None
        return world, None

    def _alive(self) -> Cells:
        return self.rule.alive(self.cells())

    def _flown(self, flight: Flight, laps: int, task: Task) -> Self:
        """A lap is eight periods, which move the cells by whole blocks."""
        ship, dx, dy = self._alive(), BLOCK * flight.dx, BLOCK * flight.dy
        assert ship.bounds
        lap = BLOCK * flight.period
        cells = NO_CELLS
        if self.rule.has_marks:
            swept = ArrayWorld.advanced(self._holding(ship, 0), lap, TaskPart(task, task.progress, 0)).cells()
            flies_alone = self.rule.alive(swept) == ship.moved(dx, dy)
            if not laps or not flies_alone or not self._way_is_clear(swept, laps * dx, laps * dy):
                return self
            # On a slant, the trail crosses a tile's edge for each side's length both across and down.
            tiles = laps * (abs(dx) + abs(dy)) // self._tiling.side
            check_memory(2 * tiles * self._tiling.tile_bytes, self._memory_mb)
            trail = _repeated(swept.mapped(np.minimum(_STATES, 1) * np.uint8(TRAIL)), dx, dy, laps)
            cells = self.cells().edited(Edit(write=trail))
        if not SPELLED_RANGE.covers(ship.bounds.moved(laps * dx, laps * dy)):
            raise WorkError(
                "The pattern flies more than 2^62 cells away. Only HashLife can follow it there, "
                "which needs the C core, --engine auto or hash, and a two-state rule."
            )
        cells = cells.edited(Edit(write=ship.moved(laps * dx, laps * dy)))
        return self._holding(cells, self.generation + laps * lap)

    def _way_is_clear(self, swept: Cells, dx: int, dy: int) -> bool:
        """Whether no mark or wall lies where these cells pass as they move that far."""
        assert swept.bounds
        way = swept.bounds.union(swept.bounds.moved(dx, dy)).grown(1)
        return bool(self.cells(way).blocks.max(initial=0) <= TRAIL)

    def _holding(self, cells: Cells, generation: int) -> Self:
        return self.of(Pattern(cells, self.rule, self.matrix, generation), self._memory_mb)


def _repeated(cells: Cells, dx: int, dy: int, copies: int) -> Cells:
    """Each copy lies (dx, dy) from the last."""
    done = 1
    while done < copies:
        more = min(done, copies - done)
        cells = cells.edited(Edit(write=cells.moved(more * dx, more * dy)))
        done += more
    return cells
