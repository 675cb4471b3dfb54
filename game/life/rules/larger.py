"""Larger than Life: rules that count the live cells up to 500 cells away."""

from collections.abc import Iterable
from enum import Enum
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix, Topology
from game.life.rules.generations import aged
from game.life.rules.rule import Legend, Rule, fading_legend
from game.life.rules.summed import Counts, neighborhood_sums

LARGEST_RADIUS = 500

# The least and the greatest of a run of counts.
Span = tuple[int, int]


class Outline(Enum):
    """The neighborhood's shape. The values are the letters after N."""

    SQUARE = "M"
    DIAMOND = "N"
    CIRCLE = "C"

    def reaches(self, radius: int) -> list[int]:
        """For each row from the top, how far the neighborhood goes to either side."""
        rows = range(-radius, radius + 1)
        if self is Outline.CIRCLE:
            return [isqrt(radius * radius + radius - row * row) for row in rows]
        return [radius - abs(row) if self is Outline.DIAMOND else radius for row in rows]

    def area(self, radius: int) -> int:
        return sum(2 * reach + 1 for reach in self.reaches(radius))


class LargerRule(Rule):
    """With `counts_middle`, a live cell is among its own neighbors."""

    def __init__(
        self,
        radius: int,
        birth: Iterable[Span],
        survival: Iterable[Span],
        states: int = 2,
        outline: Outline = Outline.SQUARE,
        counts_middle: bool = True,
    ) -> None:
        self._radius = radius
        self._states = states
        self.birth = _merged(birth)
        self.survival = _merged(survival)
        self.outline = outline
        self.counts_middle = counts_middle

    @property
    def notation(self) -> str:
        if len(self.birth) == len(self.survival) == 1:
            limits = "S{}..{},B{}..{}".format(*self.survival[0], *self.birth[0])
            states = self.states if self.states > 2 else 0
            return f"R{self.radius},C{states},M{self.counts_middle:d},{limits},N{self.outline.value}"
        # Only newer versions of Golly read lists, and those never count the middle.
        own = self.counts_middle
        survival = [(max(low - own, 0), high - own) for low, high in self.survival if high >= own]
        outline = "" if self.outline is Outline.SQUARE else f",N{self.outline.value}"
        return f"R{self.radius},C{self.states},S{_listed(survival)},B{_listed(self.birth)}{outline}"

    @property
    def legend(self) -> Legend:
        return fading_legend(self._states)

    @property
    def radius(self) -> int:
        return self._radius

    @property
    def fills_space(self) -> bool:
        return bool(self.birth) and self.birth[0][0] == 0

    def varied(self, states: int, outline: Outline) -> "LargerRule":
        """The limits keep their share of the neighborhood."""
        share = outline.area(self.radius) / self.outline.area(self.radius)
        birth, survival = (
            [
                (max(round(low * share), min(low, 1)), max(round(high * share), min(high, 1)))
                for low, high in spans
            ]
            for spans in (self.birth, self.survival)
        )
        return LargerRule(self.radius, birth, survival, states, outline, self.counts_middle)

    def check_matrix(self, matrix: Matrix) -> None:
        super().check_matrix(matrix)
        if self.fills_space and matrix.box is None:
            raise InputError(
                f"The rule {self.notation} gives birth with no neighbors, so it needs a bounded matrix."
            )
        if self.radius > 1 and matrix.topology not in (Topology.PLANE, Topology.TORUS):
            raise InputError(f"The rule {self.notation} runs only on a plane or a torus.")

    def step(self, blocks: States, generation: int) -> States:
        inner = slice(self.radius, -self.radius)
        live = np.equal(blocks, 1)
        counts = neighborhood_sums(live, self.outline.reaches(self.radius))
        middle = live[..., inner, inner]
        if not self.counts_middle:
            counts -= middle
        lives: NDArray[np.bool_] = (_among(counts, self.survival) & middle) | (
            _among(counts, self.birth) & ~middle
        )
        if self.states == 2:
            return lives.view(np.uint8)
        return aged(blocks[..., inner, inner], lives.view(np.uint8), self.states)


def _among(counts: Counts, spans: Iterable[Span]) -> NDArray[np.bool_]:
    found = np.zeros(counts.shape, bool)
    for low, high in spans:
        found |= (counts >= low) & (counts <= high)
    return found


def _merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def _listed(spans: Iterable[Span]) -> str:
    return ",".join(str(low) if low == high else f"{low}-{high}" for low, high in spans)
