"""The library's ships, turned to fly in a given direction."""

from functools import cache

import numpy as np

from game.base.jobs import Task
from game.engines.choose import make_world
from game.judge.apgcode import SYMMETRIES, oriented
from game.judge.clusters import cells_of, points_of
from game.judge.objects import find_regions, list_frames
from game.library import catalog
from game.life.cells import Cells
from game.life.geometry import Point
from game.life.pattern import Pattern
from game.life.rules.lifelike import LIFE
from game.life.rules.rule import Rule

# Enough for every ship that the Sandbox uses.
LONGEST_PERIOD = 16


def heading_of(cells: Cells, rule: Rule = LIFE) -> Point | None:
    """Which of the eight ways the cells fly, if they are one ship under this rule."""
    frames = list_frames(make_world(Pattern(cells, rule)), LONGEST_PERIOD, Task())
    found = find_regions(frames, rule)
    if found.changing or len(found.groups) != 1 or not found.groups[0].example.moves:
        return None
    dx, dy = np.sign(found.groups[0].example.shift).tolist()
    return dx, dy


@cache
def ship(name: str, heading: Point) -> Cells:
    """Centered. A diagonal ship needs a diagonal heading, and any other a straight one."""
    cells = catalog.named(name).pattern.to_cells()
    own = np.array([heading_of(cells)])
    turn = next(symmetry for symmetry in SYMMETRIES if (oriented(own, symmetry) == heading).all())
    return cells_of(oriented(points_of(cells), turn)).centered()
