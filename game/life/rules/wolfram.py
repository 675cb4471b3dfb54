"""Wolfram's rules for a single row of cells, whose history grows down the matrix."""

import re

import numpy as np

from game.base.errors import InputError
from game.life.cells import States
from game.life.matrix import Matrix
from game.life.rules.family import Family
from game.life.rules.lifelike import CENTER, LookupRule

RULE_COUNT = 256


class WolframRule(LookupRule):
    """Bit n of the number is the next state of a cell when the three cells above it are n in binary.

    An even rule is also a rule of the plane, as in Golly: no cell dies, and the three above decide on birth.
    An odd one would fill every empty row at once, so only `next_row` steps it.
    """

    dimensions = 1

    def __init__(self, number: int) -> None:
        self.number = number
        self.notation = f"W{number}"
        self.fills_space = number % 2 == 1

    def check_matrix(self, matrix: Matrix) -> None:
        super().check_matrix(matrix)
        if not self.fills_space:
            return
        if not matrix.width:
            raise InputError(
                f"The rule {self.notation} is odd, so it would bring an endless empty row to life at once: "
                f"give it a matrix of bounded width, as in {self.notation}:T200,0."
            )
        if matrix.wraps and not matrix.plain_torus:
            raise InputError(f"The rule {self.notation} is odd, and runs only on a plane or a plain torus.")

    def outcome(self, case: int) -> bool:
        return bool(case & CENTER or self.number >> (case >> 6) & 1)

    def table(self, generation: int) -> States | None:
        return None if self.fills_space else super().table(generation)

    def next_row(self, row: States) -> States:
        """The row that follows, without the first and last cell."""
        cases = row[..., :-2] * 4 + row[..., 1:-1] * 2 + row[..., 2:]
        return np.asarray(np.uint8(self.number) >> cases & 1, np.uint8)

    def step(self, blocks: States, generation: int) -> States:
        return blocks[..., 1:-1, 1:-1] | self.next_row(blocks[..., :-2, :])


def _parse(text: str) -> WolframRule | None:
    if not re.fullmatch(r"[Ww][0-9]+", text):
        return None
    if int(text[1:]) >= RULE_COUNT:
        raise InputError(f"Wolfram's rules go from W0 to W{RULE_COUNT - 1}")
    return WolframRule(int(text[1:]))


FAMILY = Family(_parse, ("W30",))
