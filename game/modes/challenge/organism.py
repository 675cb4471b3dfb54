"""The cells that a player places, counted from 1 to 15, and the famous and best such organisms."""

from collections.abc import Mapping
from functools import cache

from game.formats.reading import read_pattern
from game.formats.writing import write_pattern
from game.life.cells import Cells
from game.life.geometry import Box, Point
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE

Organism = frozenset[Point]

SIDE = 15
BOX = Box(1, 1, SIDE, SIDE)
COUNTS = range(1, 15)
# Cells that are farther apart share no neighbor.
REACH = 2
FAMOUS = {
    "blinker": "3o!",
    "block": "2o$2o!",
    "tub": "bo$obo$bo!",
    "T-tetromino": "3o$bo!",
    "boat": "2o$obo$bo!",
    "glider": "bo$2bo$3o!",
    "R-pentomino": "b2o$2o$bo!",
    "R-pentomino grandparent": "3bo$3bo$3o!",
    "beehive": "b2o$o2bo$b2o!",
    "ship": "2o$obo$b2o!",
    "toad": "b3o$3o!",
    "beacon": "2o$o$3bo$2b2o!",
    "century": "2b2o$3o$bo!",
    "stairstep hexomino": "2b2o$b2o$2o!",
    "thunderbird": "3o2$bo$bo$bo!",
    "loaf": "b2o$o2bo$bobo$2bo!",
    "eater 1": "2o$obo$2bo$2b2o!",
    "B-heptomino": "ob2o$3o$bo!",
    "Herschel": "o$3o$obo$2bo!",
    "pi": "3o$obo$obo!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "pond": "b2o$o2bo$o2bo$b2o!",
    "switch engine": "bobo$o$bo2bo$3b3o!",
    "7468M": "4bo$4b2o$2ob2o$o!",
    "lightweight spaceship": "bo2bo$o$o3bo$4o!",
    "rabbits": "o3b3o$3o2bo$bo!",
    "bunnies": "o5bo$2bo3bo$2bo2bobo$bobo!",
    "bunnies 9": "bo$2o5bo$6bo$6bo$5bo$4bo$4bo!",
    "bunnies 10b": "o$bo$2bo$3bo$2b2obo$6b3o!",
    "ten-cell infinite growth": "6bo$4bob2o$4bobo$4bo$2bo$obo!",
    "bunnies 11": "ob3o$o4bo$obobo$bo2bo!",
    "23334M": "4b3o$3bo$o5bo$b2o2bobo$bobo!",
    "Blom": "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!",
    "five-by-five infinite growth": "3obo$o$3b2o$b2obo$obobo!",
    "Lidka predecessor": "6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!",
}

# The longest lifespans known to us within the box. They are not verified as world records.
# For 14 cells we know nothing better than the best 13 with one more that dies alone.
PAR = {3: 2, 4: 11, 5: 1105, 6: 1108, 7: 5206, 8: 8562, 9: 17410, 10: 17431, 11: 17465, 12: 23334, 13: 29126}
PAR[14] = PAR[13]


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


def within_reach(cell: Point, organism: Organism) -> int:
    """How many of its cells share a neighbor with that place, or are on it."""
    return sum(max(abs(cell[0] - x), abs(cell[1] - y)) <= REACH for x, y in organism)


def loners(organism: Organism) -> Organism:
    """The cells too far from every other to share a neighbor. They die at once and help nothing."""
    return frozenset(cell for cell in organism if within_reach(cell, organism) == 1)


def body_of(organism: Organism) -> Organism:
    """Without its lone cells, if it has others. Those are often far away, and would shrink a picture."""
    return organism - loners(organism) or organism


def next_generation(organism: Organism) -> Organism:
    """As far as it lies in the box."""
    after = LIFE.step(Cells.from_points(organism).window(BOX.grown(1)), 0)
    return frozenset(Cells.from_array(after, BOX.left, BOX.top).points())


@cache
def famous_shapes() -> Mapping[tuple[Point, ...], str]:
    organisms = {name: read_pattern(rle.encode()).to_cells().points() for name, rle in FAMOUS.items()}
    known = {shape(frozenset(cells)): name for name, cells in organisms.items()}
    # The glider's other phase.
    return known | {shape(frozenset({(0, 0), (2, 0), (1, 1), (2, 1), (1, 2)})): "glider"}


def famous_name(organism: Organism) -> str | None:
    """In any place and orientation. Lone cells added to make up the number do not disguise it."""
    known = famous_shapes()
    return known.get(shape(organism)) or known.get(shape(body_of(organism)))
