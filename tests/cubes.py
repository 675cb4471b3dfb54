"""The oracle for Life in a wrapping cube, and the files of two gliders."""

from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from game.life.cells import Cells
from game.life.cube import cube_matrix, stack_box, unstacked
from game.life.pattern import Pattern
from game.life.rules.notation import parse_rule

GLIDERS = {
    rule: Path(__file__).parent / "data" / "cubes" / f"glider-{rule}.rle3" for rule in ("4555", "5766")
}


def stepped(places, side, survival, birth, distances=(1, 2, 3)):
    around = [step for step in product((-1, 0, 1), repeat=3) if sum(map(abs, step)) in distances]
    counts = Counter(
        ((x + dx) % side, (y + dy) % side, (z + dz) % side) for x, y, z in places for dx, dy, dz in around
    )
    return {at for at in {*counts, *places} if counts[at] in (survival if at in places else birth)}


def cube(places, side, rule="4555", **more):
    return Pattern(cells_at(places, side), parse_rule(rule), cube_matrix(side), **more)


def places_of(pattern):
    found = np.argwhere(unstacked(pattern.cells, pattern.matrix.depth)).tolist()
    return {(x, y, z) for z, y, x in found}


def cells_at(places, side):
    """Places beyond a wall come in at the opposite one."""
    left, top = stack_box(side)[:2]
    return Cells.from_points((left + x % side, top + z % side * side + y % side) for x, y, z in places)
