"""Knows a pattern of the library by its cells, in any place and orientation."""

from collections.abc import Sequence

import numpy as np

from game.library import catalog
from game.life.cells import Cells
from game.life.rules.rule import Rule


def name_by_shape(shapes: Sequence[Cells], rule: Rule) -> str | None:
    """That of the first pattern which is made for the rule and starts as one of these shapes."""
    for classic in catalog.classics():
        own = classic.pattern.to_cells()
        if classic.pattern.rule == rule and any(_congruent(own, shape) for shape in shapes):
            return classic.name
    return None


def _congruent(one: Cells, other: Cells) -> bool:
    if one.population != other.population or not (one.bounds and other.bounds):
        return False
    if sorted(one.bounds[2:]) != sorted(other.bounds[2:]):
        return False
    picture, wanted = one.window(one.bounds), other.window(other.bounds)
    turned = (np.rot90(side, turns) for side in (picture, picture.T) for turns in range(4))
    return any(np.array_equal(each, wanted) for each in turned)
