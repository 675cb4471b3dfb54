"""The cells that a player places, counted from 1 to 15 across and down."""

from game.formats.writing import write_pattern
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.pattern import Pattern

Organism = frozenset[Point]

SIDE = 15
BOX = Box(1, 1, SIDE, SIDE)
COUNTS = range(1, 15)


def pattern_of(organism: Organism) -> Pattern:
    return Pattern(Cells.from_points(organism))


def as_rle(organism: Organism) -> str:
    return write_pattern(pattern_of(organism), ".rle").decode()


def orientations(organism: Organism) -> list[tuple[Point, ...]]:
    """Its eight turns and flips, each with its cells in order and its bounds at the origin."""
    shapes = []
    for cells in (organism, {(y, x) for x, y in organism}):
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            flipped = [(x * across, y * down) for x, y in cells]
            left, top = (min((cell[axis] for cell in flipped), default=0) for axis in (0, 1))
            shapes.append(tuple(sorted((x - left, y - top) for x, y in flipped)))
    return shapes


def shape(organism: Organism) -> tuple[Point, ...]:
    """The same for an organism wherever it is placed and however it is turned."""
    return min(orientations(organism))


def loners(organism: Organism) -> Organism:
    """The cells too far from every other to share a neighbor. They die at once and help nothing."""
    return frozenset(
        (x, y) for x, y in organism if sum(abs(x - u) <= 2 and abs(y - v) <= 2 for u, v in organism) == 1
    )
