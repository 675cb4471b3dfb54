"""The engine for Wolfram's rules. It computes only the newest row of their history, not whole tiles."""

from typing import Self

import numpy as np

from game.base.jobs import Task
from game.engines.arrays.world import ArrayWorld
from game.life.cells import Cells, Edit, States
from game.life.geometry import Box
from game.life.matrix import Topology
from game.life.rules.wolfram import WolframRule

ROWS_AT_ONCE = 64


class WolframWorld(ArrayWorld):
    """An odd rule, which `fills_space`, acts only on the lowest row with life. An even one acts on all."""

    rule: WolframRule

    def advanced(self, generations: int, task: Task | None = None) -> Self:
        task = task or Task()
        if self.rule.fills_space:
            return self._with_rows_added(generations, task)
        line = self._last_row() if generations > ROWS_AT_ONCE else None
        ends_below = self.matrix.topology is Topology.PLANE or not self.matrix.height
        # A row that is mostly space between far-off cells is better left to the tiles.
        if line is None or not ends_below or line.width * ROWS_AT_ONCE > 4 * self.nbytes:
            return super().advanced(generations, task)
        # If one full step changes only the last row, the others can be skipped from then on.
        world = super().advanced(1, task)
        left = generations - (world.generation - self.generation)
        added = np.count_nonzero(world.window(line.grown(1))[-1])
        if added and world.population == self.population + added:
            return world._with_rows_added(left, task)
        return ArrayWorld.advanced(world, left, task)

    def _last_row(self) -> Box:
        """The lowest row with life in it, from edge to edge or else as far as life reaches."""
        bounds, width = self.bounds or Box(0, 0, 1, 1), self.matrix.width
        return Box(-(width // 2) if width else bounds.left, bounds.bottom - 1, width or bounds.width, 1)

    def _with_rows_added(self, generations: int, task: Task) -> Self:
        """Adds rows below the last until the matrix is full, or a row that has died out stays dead."""
        world, end, line = self, self.generation + generations, self._last_row()
        row = self.window(line)[0]
        while world.generation < end and not task.stopped:
            if self.matrix.clip(line.moved(0, 1)) is None or not (self.rule.fills_space or row.any()):
                return world._at(world._buffers, end)
            count = min(end - world.generation, ROWS_AT_ONCE)
            if not self.matrix.width:
                live = np.flatnonzero(row)
                row = np.pad(row[live[0] : live[-1] + 1], count)
                line = Box(line.left + int(live[0]) - count, line.top, len(row), 1)
            rows = [row]
            for generation in range(world.generation, world.generation + count):
                rows += self._next_rows(rows[-1], line.top + len(rows) - 1, generation)
            world = world.edited(Edit(write=Cells.from_array(rows, line.left, line.top)))
            world = world._at(world._buffers, world.generation + count)
            line, row = line.moved(0, len(rows) - 1), rows[-1]
            task.progress = (world.generation - self.generation) / generations
        return world

    def _next_rows(self, row: States, y: int, generation: int) -> list[States]:
        """The rows that this generation adds below row y.

        Under an odd rule, an empty row leaves no cell to tell that it has been added. But the row after it is
        never empty, so the empty one waits for a generation and is then added together with the next. The
        generation's parity tells which is due, and a world needs no more than its cells to be saved.
        """
        below = self._row_below(row)
        if not self.rule.fills_space or below.any():
            return [below]
        return [below, self._row_below(below)] if (generation - y) % 2 else []

    def _row_below(self, row: States) -> States:
        joined = self.matrix.wraps and self.matrix.width
        ends = (row[-1:], row[:1]) if joined else (np.zeros(1, np.uint8),) * 2
        return self.rule.next_row(np.concatenate([ends[0], row, ends[1]]))
