"""Worlds of Wolfram's rules, which step the last row of their history instead of whole tiles."""

from typing import Self

import numpy as np

from game.base.jobs import Task
from game.engines.arrays.world import ArrayWorld
from game.life.cells import Cells, Edit, States
from game.life.geometry import Box
from game.life.matrix import Topology
from game.life.rules.wolfram import WolframRule

ROWS_AT_ONCE = 64


class LineWorld(ArrayWorld):
    rule: WolframRule

    def _last_row(self) -> Box:
        """The lowest row with life in it, from edge to edge or else as far as life reaches."""
        bounds, width = self.bounds or Box(0, 0, 1, 1), self.matrix.width
        return Box(-(width // 2) if width else bounds.left, bounds.bottom - 1, width or bounds.width, 1)

    def _grown(self, generations: int, task: Task) -> Self:
        """Adds rows below the last until the matrix is full, or a row that has died out stays dead."""
        world, end, line = self, self.generation + generations, self._last_row()
        row = self.window(line)[0]
        while world.generation < end and not task.stopped:
            if self.matrix.clip(line.moved(0, 1)) is None or not (self.rule.fills_space or row.any()):
                return world._at(world._moment, end)
            count = min(end - world.generation, ROWS_AT_ONCE)
            if not self.matrix.width:
                live = np.flatnonzero(row)
                row = np.pad(row[live[0] : live[-1] + 1], count)
                line = Box(line.left + int(live[0]) - count, line.top, len(row), 1)
            rows = [row]
            for generation in range(world.generation, world.generation + count):
                rows += self._following(rows[-1], line.top + len(rows) - 1, generation)
            world = world.edited(Edit(write=Cells.from_array(rows, line.left, line.top)))
            world = world._at(world._moment, world.generation + count)
            line, row = line.moved(0, len(rows) - 1), rows[-1]
            task.progress = (world.generation - self.generation) / generations
        return world

    def _following(self, row: States, y: int, generation: int) -> list[States]:
        """The rows that this generation adds below row y."""
        joined = self.matrix.wraps and self.matrix.width
        ends = (row[-1:], row[:1]) if joined else (np.zeros(1, np.uint8),) * 2
        return [self.rule.next_row(np.concatenate([ends[0], row, ends[1]]))]


class EvenLineWorld(LineWorld):
    """Every row has a future. Mostly, though, all but the last have had theirs, which one step shows."""

    def advanced(self, generations: int, task: Task | None = None) -> Self:
        task, line = task or Task(), self._last_row() if generations > ROWS_AT_ONCE else None
        ends_below = self.matrix.topology is Topology.PLANE or not self.matrix.height
        # A row that is mostly space between far-off cells is better left to the tiles.
        if line is None or not ends_below or line.width * ROWS_AT_ONCE > 4 * self.nbytes:
            return super().advanced(generations, task)
        world = super().advanced(1, task)
        left = generations - (world.generation - self.generation)
        added = np.count_nonzero(world.window(line.grown(1))[-1])
        if added and world.population == self.population + added:
            return world._grown(left, task)
        return ArrayWorld.advanced(world, left, task)


class OddLineWorld(LineWorld):
    """Only the lowest row with life in it has a future.

    An empty row leaves no cell to tell that it has been added. But the row after it is never empty, so the
    generation's parity tells, and a world needs no more than its cells to be saved.
    """

    def advanced(self, generations: int, task: Task | None = None) -> Self:
        return self._grown(generations, task or Task())

    def _following(self, row: States, y: int, generation: int) -> list[States]:
        """An empty row waits for a generation, and is then added together with the next."""
        rows = super()._following(row, y, generation)
        if rows[0].any():
            return rows
        return rows + super()._following(rows[0], y + 1, generation) if (generation - y) % 2 else []
