"""Turns the shapes that the C core finds into apgcodes, by the judge's own way of splitting and naming."""

from functools import lru_cache

import numpy as np

from game.judge.apgcode import apgcode, oriented, symmetries
from game.judge.clusters import Points, clusters
from game.judge.names import run_alone
from game.judge.split import split
from game.life.cells import Cells
from game.life.rules.rule import Rule
from game.native.searcher import LeftShape, packed, unpacked

# Past this many shapes all are forgotten, which keeps memory flat.
MOST_KNOWN = 1 << 16


class Namer:
    """Several threads may share it."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._known: dict[bytes, tuple[str, ...]] = {}

    def codes(self, shape: LeftShape) -> tuple[str, ...]:
        """One for each object in the shape."""
        if codes := self._known.get(shape.rows):
            return codes
        if len(self._known) > MOST_KNOWN:
            self._known = {}
        whole = run_alone(Cells.from_array(unpacked(shape.rows)), self._rule, shape.period)
        # What hangs together in some phase is one object, however it is met.
        if any(not clusters(phase[:, 0], phase[:, 1], self._rule.radius).any() for phase in whole.phases):
            codes = (apgcode(whole, whole.phases, self._rule),)
            views = [_rows(oriented(phase, way)) for phase in whole.phases for way in symmetries(self._rule)]
        else:
            codes = tuple(apgcode(part, part.phases, self._rule) for part in split(whole, self._rule, 0))
            views = [shape.rows]
        self._known.update(dict.fromkeys(views, codes))
        return codes


@lru_cache(2)
def namer_for(rule: Rule) -> Namer:
    return Namer(rule)


def _rows(points: Points) -> bytes:
    xs, ys = (points - points.min(axis=0)).T
    cells = np.zeros((ys.max() + 1, xs.max() + 1), np.uint8)
    cells[ys, xs] = 1
    return packed(cells)
