"""A classroom generation is a set of (column, row), from 0. Beyond the edges everything is dead."""

from enum import Enum
from typing import NamedTuple

from game.life.geometry import Box, Point

SIDE = 15
BOX = Box(0, 0, SIDE, SIDE)
PLACES = tuple((x, y) for y in range(SIDE) for x in range(SIDE))

Grid = frozenset[Point]


class CellFate(Enum):
    """The value ends the sentence that explains it."""

    BORN = "so a new cell is born here."
    STAYS_EMPTY = "so it stays empty. A birth needs exactly 3."
    SURVIVES = "so it lives on."
    LONELY = "so it dies: it needs at least 2."
    CROWDED = "so it dies: more than 3 is too crowded."


def neighbors(grid: Grid, cell: Point) -> int:
    x, y = cell
    return sum((x + dx, y + dy) in grid for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def fate(grid: Grid, cell: Point) -> CellFate:
    count = neighbors(grid, cell)
    if cell not in grid:
        return CellFate.BORN if count == 3 else CellFate.STAYS_EMPTY
    return CellFate.LONELY if count < 2 else CellFate.CROWDED if count > 3 else CellFate.SURVIVES


def next_grid(grid: Grid) -> Grid:
    """Made from the very fates that `explain` gives, so the two cannot disagree."""
    return frozenset(cell for cell in PLACES if fate(grid, cell) in (CellFate.BORN, CellFate.SURVIVES))


def explain(grid: Grid, cell: Point) -> str:
    count = neighbors(grid, cell)
    company = f"{count or 'no'} neighbor{'s' * (count != 1)}"
    return f"This {'live' if cell in grid else 'empty'} cell has {company}, {fate(grid, cell).value}"


class Marking(NamedTuple):
    """A pupil's prediction beside the real next generation."""

    right: Grid
    missed: Grid
    extra: Grid

    @classmethod
    def of(cls, grid: Grid, answer: Grid) -> "Marking":
        truth = next_grid(grid)
        return cls(truth & answer, truth - answer, answer - truth)

    @property
    def perfect(self) -> bool:
        return not self.missed and not self.extra
