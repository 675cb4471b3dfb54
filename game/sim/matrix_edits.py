"""Where a pattern goes in another matrix, and what would be cut off."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from game.life.geometry import Box, Point
from game.life.matrix import Matrix
from game.life.pattern import Pattern
from game.sim.editing import clipped


class MatrixChange(NamedTuple):
    pattern: Pattern
    matrix: Matrix
    # The cell that becomes the middle of the new matrix, and how many cells then lie outside it.
    middle: Point
    lost: int

    @classmethod
    def around(cls, pattern: Pattern, matrix: Matrix, middle: Point) -> MatrixChange:
        change, cells = cls(pattern, matrix, middle, 0), pattern.cells
        if cells.bounds is None or change.frame.covers(cells.bounds):
            return change
        return change._replace(lost=cells.population - clipped(cells, change.frame).population)

    @property
    def lost_ground(self) -> int:
        """How many painted places lie outside the new matrix."""
        ground = self.pattern.environment.ground
        return ground.population - ground.within(self.frame).population

    @property
    def losses(self) -> int:
        return self.lost + self.lost_ground

    @property
    def offset(self) -> Point:
        return -self.middle[0], -self.middle[1]

    @property
    def frame(self) -> Box:
        """The new matrix over the old. An endless side reaches past all the cells."""
        reach = (self.pattern.extent or Box(0, 0, 1, 1)).moved(*self.offset)
        endless = 2 * max(map(abs, (reach.left, reach.top, reach.right, reach.bottom))) + 4
        return Box.centered(self.matrix.width or endless, self.matrix.height or endless).moved(*self.middle)

    def result(self) -> Pattern:
        cells = clipped(self.pattern.cells, self.frame) if self.lost else self.pattern.cells
        environment = self.pattern.environment.within(self.frame)
        kept = replace(self.pattern, cells=cells, matrix=self.matrix, environment=environment)
        return kept.moved(*self.offset)


def best_matrix_change(pattern: Pattern, matrix: Matrix, looked_at: Point) -> MatrixChange:
    """The cells stay where they are, unless centering them, or the place looked at, loses fewer."""
    best, bounds = MatrixChange.around(pattern, matrix, (0, 0)), pattern.extent
    for middle in (bounds.center, looked_at) if bounds else ():
        if best.losses:
            best = min(best, MatrixChange.around(pattern, matrix, middle), key=lambda change: change.losses)
    return best
